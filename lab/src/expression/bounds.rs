//! Bounds an expression on whole ranges of its names, by interval arithmetic.

use super::{Expr, Members, Operator};

/// The least and the largest value of each name.
type Ranges = [[i64; 2]];

/// What holds for every value of the names in their ranges.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(super) low: i64,
    pub(super) high: i64,
    /// Whether every value that Python would work out on the way fits an `i32`.
    pub(crate) is_narrow: bool,
}

impl Bounds {
    fn new([low, high]: [i64; 2], is_narrow: bool) -> Self {
        let fits = |value| i32::try_from(value).is_ok();
        Self { low, high, is_narrow: is_narrow && fits(low) && fits(high) }
    }

    /// Whether it is always true, or always false.
    pub(crate) fn truth(self) -> Option<bool> {
        match self {
            Self { low: 0, high: 0, .. } => Some(false),
            Self { low, high, .. } => (low > 0 || high < 0).then_some(true),
        }
    }

    fn is_exact(self) -> bool {
        self.low == self.high
    }
}

impl Expr {
    /// It is none if the expression may overflow or divide by zero.
    #[inline(always)]
    pub(crate) fn bounds(&self, ranges: &Ranges) -> Option<Bounds> {
        match self {
            Self::Number(number) => Some(Bounds::new([*number; 2], true)),
            Self::Name(name) => Some(Bounds::new(ranges[*name], true)),
            Self::In(item, members) => members.bounds(item, ranges),
            Self::Binary(operator, operands) => operator.bounds(operands, ranges),
        }
    }

    /// The same within these ranges, without what they decide.
    pub(crate) fn within(&self, ranges: &Ranges) -> Self {
        if let Some(bounds) = self.bounds(ranges).filter(|it| it.is_exact()) {
            return Self::Number(bounds.low);
        }
        let Self::Binary(operator, operands) = self else { return self.clone() };
        match (operator, operands[0].bounds(ranges).and_then(Bounds::truth)) {
            (Operator::And, Some(true)) | (Operator::Or, Some(false)) => operands[1].within(ranges),
            _ => Self::Binary(*operator, operands.each_ref().map(|it| it.within(ranges)).into()),
        }
    }
}

impl Members {
    fn bounds(&self, item: &Expr, ranges: &Ranges) -> Option<Bounds> {
        let item = item.bounds(ranges)?;
        let range = if item.is_exact() { [self.contains(item.low).into(); 2] } else { [0, 1] };
        Some(Bounds::new(range, item.is_narrow))
    }
}

impl Operator {
    fn bounds(self, [left, right]: &[Expr; 2], ranges: &Ranges) -> Option<Bounds> {
        let a = left.bounds(ranges)?;
        if matches!((self, a.truth()), (Self::And, Some(false)) | (Self::Or, Some(true))) {
            return Some(a);
        }
        let b = right.bounds(ranges)?;
        Some(Bounds::new(self.range(a, b)?, a.is_narrow && b.is_narrow))
    }

    #[inline(always)]
    fn range(self, a: Bounds, b: Bounds) -> Option<[i64; 2]> {
        let exact = || self.on(a.low, b.low).ok().map(|value| [value; 2]);
        match self {
            Self::And | Self::Or if a.truth().is_some() => Some([b.low, b.high]),
            Self::And => Some([b.low.min(0), b.high.max(0)]),
            // Only a value that is not 0 comes through from the left.
            Self::Or => Some([b.low.min(if a.low == 0 { 1 } else { a.low }), b.high.max(a.high)]),
            Self::Quotient | Self::Remainder if b.truth() != Some(true) => None,
            _ if a.is_exact() && b.is_exact() => exact(),
            Self::Remainder => Some(if b.low > 0 { [0, b.high - 1] } else { [b.low + 1, 0] }),
            Self::Equal | Self::Unequal if a.high < b.low || b.high < a.low => exact(),
            Self::Equal | Self::Unequal => Some([0, 1]),
            Self::Plus => Some([a.low.checked_add(b.low)?, a.high.checked_add(b.high)?]),
            Self::Minus => Some([a.low.checked_sub(b.high)?, a.high.checked_sub(b.low)?]),
            Self::Xor => {
                // No bit is set above those of the operands, apart from the sign.
                let bits = a.high.max(b.high).max(!a.low).max(!b.low);
                let most = i64::MAX >> (bits.leading_zeros() - 1);
                Some([if a.low.min(b.low) < 0 { !most } else { 0 }, most])
            }
            Self::Min => Some([a.low.min(b.low), a.high.min(b.high)]),
            Self::Max => Some([a.low.max(b.low), a.high.max(b.high)]),
            Self::Less => Some([a.high < b.low, a.low < b.high].map(i64::from)),
            Self::AtMost => Some([a.high <= b.low, a.low <= b.high].map(i64::from)),
            Self::Times => at_corners(a, b, i64::checked_mul),
            Self::Quotient => at_corners(a, b, |a, b| Self::Quotient.on(a, b).ok()),
        }
    }
}

/// The range of an operation that rises or falls with each operand.
fn at_corners(a: Bounds, b: Bounds, on: impl Fn(i64, i64) -> Option<i64>) -> Option<[i64; 2]> {
    let [p, q, r, s] =
        [on(a.low, b.low)?, on(a.low, b.high)?, on(a.high, b.low)?, on(a.high, b.high)?];
    Some([p.min(q).min(r).min(s), p.max(q).max(r).max(s)])
}
