//! The rules that `guess` has found on up to six stacks. `prove` has proven each from this data.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::expression::Expr;
use crate::families::stacks::parse_claim;
use crate::support::Set;

/// The number of stacks, the sets of sizes that have the rule, and its cases.
type Rule = (usize, &'static [&'static [u64]], &'static [&'static str]);

#[rustfmt::skip]
const RULES: &[Rule] = &[
    (4, &[&[1, 2, 4]], &["a % 2 == 0 and b % 2 == c % 2 == d % 2"]),
    (4, &[&[1, 3, 4]], &["a % 2 == 0 and a % 2 == total % 2"]),
    (4, &[&[2]], &[
        "a % 2 == b % 2 == c % 2 == d % 2",
        "total % 4 == 1 and a + d <= b + c",
        "a % 2 == b % 2 == c % 2 and b + c <= a + d",
    ]),
    (4, &[&[2, 4]], &[
        "a % 2 == 0 and a % 2 == b % 2 == c % 2 == d % 2",
        "a % 2 == 0 and a % 2 == b % 2 == c % 2 and a + b + c <= d",
        "a % 2 == 0 and total % 4 == 1 and a + d <= b + c",
        "a % 2 == 0 and a % 2 == d % 2 and total % 4 == 1 and d <= a + b + c",
        "b % 2 == 0 and b % 2 == c % 2 and total % 4 == 1 and b + c <= a + d and d <= a + b + c",
    ]),
    (5, &[&[1, 2, 3, 5]], &["a % 2 == 0 and a % 2 == total % 2 and b % 2 == c % 2 == d % 2"]),
    (5, &[&[1, 2, 4]], &[
        "a % 2 == 0 and a % 2 == b % 2 == c % 2 == d % 2 == e % 2",
        "d % 2 == 1 and d % 2 == e % 2 and (a + b + c) % 4 == 1 and c <= a + b",
        "a % 2 == 0 and a % 2 == b % 2 and c % 2 == d % 2 == e % 2 and a + b <= c",
    ]),
    (5, &[&[1, 2, 4, 5]], &[
        "a % 2 == 0 and a % 2 == b % 2 == c % 2 == d % 2 == e % 2",
        "a % 2 == 0 and a % 2 == b % 2 and c % 2 == d % 2 == e % 2 and a + b <= c",
        "a % 2 == 0 and d % 2 == 1 and d % 2 == e % 2 and (a + b + c) % 4 == 1 and c <= a + b",
        "a % 2 == 1 and (b + d) % 2 == 1 and (a + b + c) % 4 == 1 and d % 2 == e % 2 and c <= a + b",
    ]),
    (5, &[&[1, 2, 5]], &["(a + c + e) % 2 == 0 and a % 2 == b % 2 and c % 2 == d % 2"]),
    (5, &[&[2]], &[
        "total % 4 == 1 and b + e <= a + c + d",
        "a % 2 == 0 and b % 2 == c % 2 == d % 2 == e % 2",
        "a % 2 == 0 and b % 2 == c % 2 == d % 2 and a + c + d <= b + e",
    ]),
    (5, &[&[2, 4, 5]], &[
        "a % 2 == 0 and a % 2 == b % 2 == c % 2 == d % 2 and total % 4 != 3",
        "a % 2 == 0 and a % 2 == b % 2 == c % 2 == d % 2 and a + b + c + d <= e",
        "a % 2 == 0 and a % 2 == b % 2 and total % 4 == 1 and a + b + e <= c + d",
        "a % 2 == 0 and a % 2 == b % 2 == e % 2 and total % 4 == 1 and e <= a + b + c + d",
        "c % 2 == 0 and c % 2 == d % 2 == e % 2 and total % 4 == 1 and c + d <= a + b + e and e <= a + b + c + d",
    ]),
    (5, &[&[2, 5]], &[
        "(b + c) % 2 == 1 and total % 4 == 1 and b + e <= a + c + d",
        "(b + d) % 2 == 1 and total % 4 == 1 and b + e <= a + c + d",
        "a % 2 == 0 and b % 2 == c % 2 == d % 2 and total % 4 != 3",
        "a % 2 == 0 and b % 2 == c % 2 == d % 2 and a + c + d <= b + e",
    ]),
    (6, &[&[1, 2, 3], &[1, 2, 3, 5], &[1, 2, 3, 6], &[1, 2, 3, 5, 6]], &[
        "(b + c + e) % 2 == 0 and a % 2 == b % 2 and c % 2 == d % 2 and e % 2 == f % 2",
    ]),
    (6, &[&[1, 2, 3, 4, 6]], &["a % 2 == 0 and b % 2 == c % 2 == d % 2 == e % 2 == f % 2"]),
    (6, &[&[1, 2, 4, 5]], &[
        "a % 2 == b % 2 == c % 2 == d % 2 == e % 2 == f % 2",
        "a % 2 == b % 2 == c % 2 and d % 2 == e % 2 == f % 2 and b + c <= a + d",
        "(a + b) % 2 == 1 and (c + e) % 2 == 1 and (a + b + c + d) % 4 == 1 and e % 2 == f % 2 and a + d <= b + c",
        "(a + e) % 2 == 1 and (a + b + c + d) % 4 == 1 and a % 2 == b % 2 and e % 2 == f % 2 and a + d < b + c",
    ]),
    (6, &[&[1, 2, 5, 6]], &["(a + b + c) % 2 == 0 and (a + d + e) % 2 == 0 and (b + d + f) % 2 == 0"]),
    (6, &[&[1, 2, 6]], &[
        "a % 2 == f % 2 and e % 2 == 0 and d <= a",
        "(a + b + c) % 2 == 0 and (a + d + e) % 2 == 0 and (b + d + f) % 2 == 0",
    ]),
    (6, &[&[1, 3, 6], &[1, 5, 6], &[1, 3, 5, 6]], &[
        "a % 2 == 0 and a % 2 == total % 2",
    ]),
];

static CLAIMS: LazyLock<Vec<Expr>> = LazyLock::new(|| {
    let parsed = |(count, _, cases): &Rule| {
        parse_claim(*count, &cases.join(" or ")).expect("it is a claim").expr
    };
    RULES.iter().map(parsed).collect()
});

/// One of the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Found(usize);

impl Found {
    /// Sizes above `count` are left out. A game with a rule also has one on fewer stacks.
    pub(super) fn of(sizes: &Set, count: usize) -> Option<Self> {
        let is_own = |set: &&[u64]| {
            sizes.iter().take_while(|&size| size <= count as u64).eq(set.iter().copied())
        };
        RULES
            .iter()
            .position(|(stacks, sets, _)| *stacks == count && sets.iter().any(is_own))
            .map(Self)
    }

    pub(super) fn cases(self) -> &'static [&'static str] {
        RULES[self.0].2
    }

    pub(super) fn is_lost(self, stacks: &[u64]) -> bool {
        let mut values =
            Vec::from_iter(stacks.iter().map(|&stack| i128::from(stack)).sorted_unstable());
        values.push(values.iter().sum());
        CLAIMS[self.0].value(&values).is_ok_and(|truth| truth != 0)
    }
}
