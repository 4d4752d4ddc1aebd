//! Defines the named sets in Python. A list of their members could take megabytes, and would be taken on trust.

use std::collections::BTreeSet;

use crate::support::Named;

/// The sets that a program asks about.
#[derive(Default)]
pub(super) struct Sets(BTreeSet<Named>);

const PRIMES: &str = "\
    # Miller and Rabin's test, whose first twelve bases decide every number below 2^64.
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    if x <= 37:
        return x in bases
    twos = ((x - 1) & (1 - x)).bit_length() - 1
    chains = ([pow(base, (x - 1) >> shift, x) for shift in range(twos + 1)] for base in bases)
    return x % 2 == 1 and all(chain[-1] == 1 or x - 1 in chain[1:] for chain in chains)";

const PRIME_POWERS: &str = "\
    roots = ((round(math.pow(x, 1 / e)), e) for e in range(2, x.bit_length()))
    return x > 1 and (in_primes(x) or any(root**e == x and in_primes(root) for root, e in roots))";

impl Sets {
    /// The name of the function that tells the members of a set.
    pub(super) fn test(&mut self, set: Named) -> String {
        self.0.insert(set);
        self.0.extend((set == Named::PrimePowers).then_some(Named::Primes));
        format!("in_{set}")
    }

    /// The lines that import what the functions need.
    pub(super) fn imports(&self) -> String {
        let needs_math = self.0.iter().any(|&set| body(set).contains("math."));
        let lines = [(!self.0.is_empty(), "import functools\n"), (needs_math, "import math\n")];
        lines.into_iter().filter_map(|(is_needed, line)| is_needed.then_some(line)).collect()
    }

    /// The functions, each between blank lines.
    pub(super) fn definitions(&self) -> String {
        let function = |&set: &Named| {
            format!("\n\n@functools.cache\ndef in_{set}(x: int) -> bool:\n    {}\n", body(set))
        };
        let functions = String::from_iter(self.0.iter().map(function));
        if functions.is_empty() { functions } else { functions + "\n\n" }
    }
}

/// It is right for any x below 2^63 in size.
fn body(set: Named) -> String {
    let test = match set {
        Named::Primes => return PRIMES.into(),
        Named::PrimePowers => return PRIME_POWERS.into(),
        Named::Odd => "x % 2 == 1",
        Named::Even => "x % 2 == 0",
        Named::Squares => "x >= 0 and math.isqrt(x) ** 2 == x",
        Named::Cubes => "x >= 0 and round(math.pow(x, 1 / 3)) ** 3 == x",
        Named::Triangular => "x >= 0 and math.isqrt(8 * x + 1) ** 2 == 8 * x + 1",
        Named::Fibonacci => {
            "x >= 0 and any(math.isqrt(abs(y)) ** 2 == y for y in [5 * x * x + 4, 5 * x * x - 4])"
        }
        Named::Factorials => "x in map(math.factorial, range(21))",
        Named::PowersOf(base) => &format!("x in ({base}**e for e in range(63))"),
    };
    format!("return {test}")
}
