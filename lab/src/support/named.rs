//! The infinite sets that have names.

use std::fmt;

use super::{Limit, Meter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Named {
    Odd,
    Even,
    Squares,
    Cubes,
    Triangular,
    Fibonacci,
    Primes,
    PrimePowers,
    Factorials,
    PowersOf(u64),
}

/// Each set, its name, and a member in a sentence.
const NAMES: [(Named, &str, &str); 9] = [
    (Named::Odd, "odd", "an odd number"),
    (Named::Even, "even", "an even number"),
    (Named::Squares, "squares", "a square"),
    (Named::Cubes, "cubes", "a cube"),
    (Named::Triangular, "triangular", "a triangular number"),
    (Named::Fibonacci, "fibonacci", "a Fibonacci number"),
    (Named::Primes, "primes", "a prime"),
    (Named::PrimePowers, "prime_powers", "a power of a prime"),
    (Named::Factorials, "factorials", "a factorial"),
];

impl Named {
    pub(crate) const ALL: &str = "odd, even, squares, cubes, triangular, fibonacci, primes, \
                                  prime_powers, factorials, powers_of_B";

    pub(crate) fn parse(name: &str) -> Option<Self> {
        match name.strip_prefix("powers_of_") {
            Some(base) => base.parse().ok().filter(|&base| base >= 2).map(Self::PowersOf),
            None => NAMES.iter().find(|(_, known, _)| *known == name).map(|&(set, ..)| set),
        }
    }

    /// The member with this index, in a set that has a formula. It is none from 2^64 on.
    fn term(self, index: u64) -> Option<u64> {
        let count = index.checked_add(1)?;
        match self {
            Self::Odd => index.checked_add(count),
            Self::Even => count.checked_mul(2),
            Self::Squares => count.checked_pow(2),
            Self::Cubes => count.checked_pow(3),
            Self::Triangular => (count | 1).checked_mul(count.div_ceil(2)),
            Self::Fibonacci => (0..index)
                .try_fold((1, 1_u64), |(a, b), _| Some((b, b.checked_add(a)?)))
                .map(|it| it.1),
            Self::Factorials => (1..=count).try_fold(1, u64::checked_mul),
            Self::PowersOf(base) => base.checked_pow(index.try_into().ok()?),
            Self::Primes | Self::PrimePowers => None,
        }
    }

    /// The least member above `number`.
    pub(crate) fn next_after(self, number: u64) -> Option<u64> {
        if matches!(self, Self::Primes | Self::PrimePowers) {
            return (number.checked_add(1)?..=u64::MAX).find(|&next| self.contains(next));
        }
        self.term(first_failing(|index| self.term(index).is_some_and(|term| term <= number)))
    }

    /// Like the books, this counts 0 as even, a square, a cube, triangular and a Fibonacci number.
    pub(crate) fn contains(self, number: u64) -> bool {
        let is_power = |exponent: u32| {
            let root =
                first_failing(|root| root.checked_pow(exponent).is_some_and(|it| it < number));
            root.checked_pow(exponent) == Some(number) && is_prime(root)
        };
        match self {
            Self::Odd | Self::Even => (number % 2 == 1) == (self == Self::Odd),
            Self::Primes => is_prime(number),
            Self::PrimePowers => {
                is_prime(number) || number > 3 && (2..=number.ilog2()).any(is_power)
            }
            Self::Factorials | Self::PowersOf(_) if number == 0 => false,
            _ => number == 0 || self.next_after(number - 1) == Some(number),
        }
    }

    /// The members from 1 to `limit`, in any order.
    pub(crate) fn members(self, limit: u64, meter: &mut Meter) -> Result<Vec<u64>, Limit> {
        let mut members = Vec::new();
        if !matches!(self, Self::Primes | Self::PrimePowers) {
            let count = first_failing(|index| self.term(index).is_some_and(|term| term <= limit));
            meter.reserve(&mut members, count.try_into().map_err(|_| Limit::Size)?)?;
            members.extend((0..count).filter_map(|index| self.term(index)));
            return Ok(members);
        }
        // The members take less room than the sieve, and keep its share of the budget.
        let mut is_composite = meter.filled(false, limit.saturating_add(1))?;
        for number in 2..=limit as usize {
            if !is_composite[number] {
                meter.spend(1 + limit / number as u64)?;
                is_composite.iter_mut().step_by(number).for_each(|multiple| *multiple = true);
                let powers = (0..).map_while(|index| Self::PowersOf(number as u64).term(index + 1));
                let most = if self == Self::Primes { 1 } else { 64 };
                members.extend(powers.take(most).take_while(|&power| power <= limit));
            }
        }
        Ok(members)
    }
}

/// The first number that fails a test which all smaller ones pass, and all larger ones fail.
fn first_failing(passes: impl Fn(u64) -> bool) -> u64 {
    let bits = (0..64).find(|&bits| !passes((1 << bits) - 1)).unwrap_or(64);
    (0..bits).rev().fold(0, |count, bit| count + (u64::from(passes(count + (1 << bit) - 1)) << bit))
}

/// Miller and Rabin's test, whose first twelve bases decide every number below 2^64.
fn is_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < 41 * 41 || BASES.iter().any(|&base| number.is_multiple_of(base)) {
        return number > 1
            && BASES.iter().all(|&base| number == base || !number.is_multiple_of(base));
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let passes = |&base: &u64| {
        // The power is built up to number - 1 by squaring, and no square may reach 1 by surprise.
        let square = |power: u64, bit: u32| {
            let square = times(power, power);
            let is_fair = square != 1 || power == 1 || power == number - 1;
            is_fair.then(|| if (number - 1) >> bit & 1 == 1 { times(square, base) } else { square })
        };
        (0..=number.ilog2()).rev().try_fold(1, square) == Some(1)
    };
    // Four bases are enough below 3.2 * 10^9.
    BASES[..if number < 1 << 31 { 4 } else { 12 }].iter().all(passes)
}

/// With `{:#}` it is one member, in words.
impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::PowersOf(base) = self {
            return write!(f, "{}{base}", if f.alternate() { "a power of " } else { "powers_of_" });
        }
        let mut names = NAMES.iter().filter(|(set, ..)| set == self);
        names.try_for_each(|(_, name, words)| f.write_str(if f.alternate() { words } else { name }))
    }
}
