//! Whether an expression only rises, or only falls, as one of its names rises.

use super::{Expr, Operator};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trend {
    Flat,
    /// It never falls.
    Rising,
    /// It never rises.
    Falling,
}

impl Trend {
    fn reversed(self) -> Self {
        match self {
            Self::Flat => Self::Flat,
            Self::Rising => Self::Falling,
            Self::Falling => Self::Rising,
        }
    }

    /// That of a value which rises with both.
    fn and(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Flat, it) | (it, Self::Flat) => Some(it),
            _ => (self == other).then_some(self),
        }
    }
}

impl Expr {
    /// The trend of a condition's truth within some ranges, as far as its form shows.
    pub(crate) fn trend_of_truth(&self, name: usize, ranges: &[[i64; 2]]) -> Option<Trend> {
        let bounds = self.bounds(ranges)?;
        match self {
            _ if !self.reads(name) || bounds.truth().is_some() => Some(Trend::Flat),
            Self::Binary(Operator::And | Operator::Or, both) => {
                both[0].trend_of_truth(name, ranges)?.and(both[1].trend_of_truth(name, ranges)?)
            }
            _ => self.trend(name, ranges).filter(|_| bounds.low >= 0),
        }
    }

    fn trend(&self, name: usize, ranges: &[[i64; 2]]) -> Option<Trend> {
        let (operator, [left, right]) = match self {
            _ if !self.reads(name) => return Some(Trend::Flat),
            Self::Binary(operator, operands) => (operator, &**operands),
            Self::Name(_) => return Some(Trend::Rising),
            _ => return None,
        };
        let trend = |expr: &Self| expr.trend(name, ranges);
        // That of one operand, as the sign of the other turns it.
        let signed = |expr: &Self, other: &Self| match (trend(expr)?, other.bounds(ranges)?) {
            (Trend::Flat, _) => Some(Trend::Flat),
            (trend, other) if other.low >= 0 => Some(trend),
            (trend, other) => (other.high <= 0).then_some(trend.reversed()),
        };
        match operator {
            Operator::Plus | Operator::Min | Operator::Max => trend(left)?.and(trend(right)?),
            Operator::Minus => trend(left)?.and(trend(right)?.reversed()),
            Operator::Less | Operator::AtMost => trend(left)?.reversed().and(trend(right)?),
            Operator::Times => signed(left, right)?.and(signed(right, left)?),
            Operator::Quotient if right.bounds(ranges)?.low > 0 => {
                trend(left)?.and(signed(right, left)?.reversed())
            }
            Operator::Equal if *right == Self::Number(0) => {
                left.trend_of_truth(name, ranges).map(Trend::reversed)
            }
            _ => None,
        }
    }
}
