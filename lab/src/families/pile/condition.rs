//! A condition on a take: its names, and what its form shows.

use crate::expression::{Expr, Language, Members, Operator};

pub(super) const CONDITIONS: Language = Language {
    noun: "condition",
    names: &["n", "t", "last", "own", "first"],
    max_tokens: 500,
    slash_hint: ", and put /no-repeat and /misere before /if:",
};

/// In the order of [`CONDITIONS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name {
    Pile,
    Take,
    Last,
    Own,
    First,
}

impl Name {
    pub(crate) const ALL: [Self; 5] = [Self::Pile, Self::Take, Self::Last, Self::Own, Self::First];

    pub(crate) fn word(self) -> &'static str {
        CONDITIONS.names[self as usize]
    }
}

/// The value of each [`Name`].
pub(crate) type Facts = [i64; 5];

pub(super) const TAKE: usize = Name::Take as usize;
const LAST: usize = Name::Last as usize;

/// A number that no take is above when the condition is true, as far as its form shows.
pub(super) fn largest_take(condition: &Expr) -> u64 {
    match (condition, condition.operands()) {
        (Expr::In(_, Members::Listed(all)), [Expr::Name(TAKE)]) => {
            all.last().map_or(0, |&most| most.max(0) as u64)
        }
        (Expr::Binary(Operator::And, _), [a, b]) => largest_take(a).min(largest_take(b)),
        (Expr::Binary(Operator::Or, _), [a, b]) => largest_take(a).max(largest_take(b)),
        (
            Expr::Binary(Operator::Less | Operator::AtMost | Operator::Equal, _),
            [Expr::Name(TAKE), Expr::Number(most)],
        ) => most.unsigned_abs(),
        _ => u64::MAX,
    }
}

/// Whether it is `t != last`.
pub(super) fn is_no_repeat(condition: &Expr) -> bool {
    matches!(condition, Expr::Binary(Operator::Unequal, _))
        && matches!(
            condition.operands(),
            [Expr::Name(TAKE), Expr::Name(LAST)] | [Expr::Name(LAST), Expr::Name(TAKE)]
        )
}
