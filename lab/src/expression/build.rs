//! Puts expressions together, and takes them apart.

use super::Expr;
use super::Operator::{self, *};

impl Expr {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(crate) fn negation(self) -> Self {
        Self::binary(Equal, self, Self::Number(0))
    }

    /// The items with an operator between them. With none it is 1 for `and`, and otherwise 0.
    pub(crate) fn joined(operator: Operator, items: impl IntoIterator<Item = Self>) -> Self {
        let all = items.into_iter().reduce(|all, item| Self::binary(operator, all, item));
        all.unwrap_or(Self::Number((operator == And).into()))
    }

    /// The operands of a run of one operator, such as the terms of a sum.
    pub(crate) fn run_of(&self, operator: Operator) -> Vec<&Self> {
        match self {
            Self::Binary(own, operands) if *own == operator => {
                operands.iter().flat_map(|it| it.run_of(operator)).collect()
            }
            _ => vec![self],
        }
    }

    /// The same with an expression in place of each name.
    pub(crate) fn substituted(&self, value: &dyn Fn(usize) -> Self) -> Self {
        match self {
            Self::Number(_) => self.clone(),
            Self::Name(name) => value(*name),
            Self::Binary(operator, operands) => {
                Self::Binary(*operator, operands.each_ref().map(|it| it.substituted(value)).into())
            }
            Self::In(item, members) => Self::In(item.substituted(value).into(), members.clone()),
        }
    }

    pub(crate) fn renamed(&self, name: impl Fn(usize) -> usize) -> Self {
        self.substituted(&|old| Self::Name(name(old)))
    }

    /// Each name that it reads, as often as it does.
    pub(crate) fn names(&self) -> Vec<usize> {
        match self {
            Self::Name(name) => vec![*name],
            _ => self.operands().iter().flat_map(Self::names).collect(),
        }
    }

    /// The value, if it reads no name.
    pub(crate) fn constant(&self) -> Option<i64> {
        self.names().is_empty().then(|| self.value(&[]).ok())?
    }

    /// Whether its value is always 0 or 1.
    pub(crate) fn is_truth(&self) -> bool {
        match self {
            Self::Binary(And | Or, operands) => operands.iter().all(Self::is_truth),
            _ => matches!(self, Self::In(..) | Self::Binary(Less | AtMost | Equal | Unequal, _)),
        }
    }

    /// What it denies, if it is the `not` of a truth.
    pub(crate) fn negated(&self) -> Option<&Self> {
        match self {
            Self::Binary(Equal, it) if it[0].is_truth() && it[1] == Self::Number(0) => Some(&it[0]),
            _ => None,
        }
    }
}
