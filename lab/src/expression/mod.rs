//! Python expressions on whole numbers, in which conditions and claims are written.

mod bounds;
mod build;
mod columns;
mod extremes;
mod intervals;
mod linear;
mod parse;
mod phrase;
mod print;
#[cfg(test)]
mod random;
mod tokens;
mod trend;

use std::fmt;

pub(crate) use columns::LANES;
pub(crate) use extremes::unfolded;
pub(crate) use intervals::{Interval, bounds};
pub(crate) use linear::Linear;
use num_traits::{PrimInt, Signed};
pub(crate) use phrase::Term;
pub(crate) use trend::Trend;

use crate::support::{Limit, Meter, Named};

/// What differs between the uses of expressions.
pub(crate) struct Language<'a> {
    /// What messages call an expression.
    pub(crate) noun: &'a str,
    /// Their values are given in this order.
    pub(crate) names: &'a [&'a str],
    pub(crate) max_tokens: usize,
    /// What else a stray `/` may have been meant for.
    pub(crate) slash_hint: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expression {
    /// As it was written, but evenly spaced.
    text: String,
    pub(crate) expr: Expr,
}

/// Chains, `not`, `abs` and signs are written with these. Truth is 1 or 0, as in Python.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expr {
    Number(i64),
    /// Its place in the [`Language`].
    Name(usize),
    Binary(Operator, Box<[Expr; 2]>),
    In(Box<Expr>, Members),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Quotient,
    Remainder,
    Xor,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Members {
    Named(Named),
    /// In ascending order.
    Listed(Vec<i64>),
}

#[derive(Clone, Copy)]
pub(crate) enum Fault {
    Overflow,
    DivisionByZero,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "an overflow, past 2^63,",
            Self::DivisionByZero => "a division by zero",
        })
    }
}

/// A type to work values out in. Sums of stacks near 2^64 need `i128`.
pub(crate) trait Whole: PrimInt + Signed + From<i64> + From<bool> {}

impl Whole for i64 {}
impl Whole for i128 {}

impl Expr {
    #[inline(always)]
    pub(crate) fn value<T: Whole>(&self, facts: &[T]) -> Result<T, Fault> {
        match self {
            Self::Number(number) => Ok((*number).into()),
            Self::Name(name) => Ok(facts[*name]),
            Self::Binary(operator, operands) => operator.apply(operands, facts),
            Self::In(item, members) => members.hold(item, facts),
        }
    }

    pub(crate) fn operands(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Binary(_, operands) => &operands[..],
            Self::In(item, _) => std::slice::from_ref(item),
        }
    }

    pub(crate) fn reads(&self, name: usize) -> bool {
        *self == Self::Name(name) || self.operands().iter().any(|operand| operand.reads(name))
    }

    /// About how many steps a value takes.
    pub(crate) fn cost(&self) -> u64 {
        self.own_cost() + self.operands().iter().map(Self::cost).sum::<u64>()
    }

    fn own_cost(&self) -> u64 {
        match self {
            Self::Number(_) | Self::Name(_) => 0,
            Self::In(_, Members::Named(Named::PrimePowers)) => 200,
            Self::In(_, Members::Named(set)) if ![Named::Odd, Named::Even].contains(set) => 30,
            _ => 1,
        }
    }

    /// The most that the value can differ from 0 if no name is above its `most`. None if it may overflow.
    pub(crate) fn size(&self, most: &[i64]) -> Option<i64> {
        match self {
            Self::Number(number) => number.checked_abs(),
            Self::Name(name) => Some(most[*name]),
            Self::In(item, _) => item.size(most).map(|_| 1),
            Self::Binary(operator, operands) => {
                let (a, b) = (operands[0].size(most)?, operands[1].size(most)?);
                match operator {
                    Operator::Plus | Operator::Minus => a.checked_add(b),
                    Operator::Times => a.checked_mul(b),
                    Operator::Quotient => Some(a),
                    Operator::Remainder => Some(b),
                    Operator::Xor => a.max(b).checked_mul(2),
                    Operator::Min | Operator::Max | Operator::And | Operator::Or => Some(a.max(b)),
                    _ => Some(1),
                }
            }
        }
    }
}

impl Operator {
    fn apply<T: Whole>(self, [left, right]: &[Expr; 2], facts: &[T]) -> Result<T, Fault> {
        let a = left.value(facts)?;
        if self == Self::And && a.is_zero() || self == Self::Or && !a.is_zero() {
            return Ok(a);
        }
        self.on(a, right.value(facts)?)
    }

    /// The value, once `and` and `or` have found that they need `b`.
    #[inline(always)]
    fn on<T: Whole>(self, a: T, b: T) -> Result<T, Fault> {
        let value = match self {
            Self::Plus => a.checked_add(&b),
            Self::Minus => a.checked_sub(&b),
            Self::Times => a.checked_mul(&b),
            Self::Quotient | Self::Remainder if b.is_zero() => return Err(Fault::DivisionByZero),
            // Python rounds down, and Rust towards zero.
            Self::Quotient | Self::Remainder => {
                let rest = if b == -T::one() { T::zero() } else { a % b };
                let is_below = !rest.is_zero() && rest.is_negative() != b.is_negative();
                match self {
                    Self::Quotient => a.checked_div(&b).map(|whole| whole - is_below.into()),
                    _ => Some(if is_below { rest + b } else { rest }),
                }
            }
            Self::Xor => Some(a ^ b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::And | Self::Or => Some(b),
        };
        value.ok_or(Fault::Overflow)
    }
}

impl Members {
    fn hold<T: Whole>(&self, item: &Expr, facts: &[T]) -> Result<T, Fault> {
        Ok(self.contains(item.value(facts)?.to_i64().ok_or(Fault::Overflow)?).into())
    }

    /// In ascending order. Of a named set it has those from 0 to `most`.
    pub(crate) fn up_to(&self, most: i64, meter: &mut Meter) -> Result<Vec<i64>, Limit> {
        let mut all = match self {
            Self::Listed(all) => all.clone(),
            Self::Named(set) => {
                let positive = set.members(most as u64, meter)?.into_iter().map(|it| it as i64);
                self.contains(0).then_some(0).into_iter().chain(positive).collect()
            }
        };
        all.sort_unstable();
        meter.claim(64 * all.len() as u64).map(|()| all)
    }

    /// Only `odd` and `even` go on below 0.
    pub(crate) fn contains(&self, number: i64) -> bool {
        match self {
            Self::Named(set @ (Named::Odd | Named::Even)) => set.contains(number.unsigned_abs()),
            Self::Named(set) => u64::try_from(number).is_ok_and(|number| set.contains(number)),
            Self::Listed(all) => all.binary_search(&number).is_ok(),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
