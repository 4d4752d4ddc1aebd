//! Bounds on an expression whose names range over whole numbers of any size.

use num_bigint::BigInt;

use crate::expression::{Expr, Members, Operator};
use crate::support::Named;

/// The numbers from `low` to `high`, both included.
#[derive(Clone)]
pub(crate) struct Interval {
    pub(crate) low: BigInt,
    pub(crate) high: BigInt,
}

impl Interval {
    pub(crate) fn point(number: impl Into<BigInt>) -> Self {
        let low = number.into();
        Self { high: low.clone(), low }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or_else(|| Self { low: 0.into(), high: 1.into() }, Self::point)
    }

    pub(crate) fn only(&self) -> Option<&BigInt> {
        (self.low == self.high).then_some(&self.low)
    }

    pub(crate) fn contains(&self, number: &BigInt) -> bool {
        (&self.low..=&self.high).contains(&number)
    }

    /// What Python takes each of its numbers for, if that is the same for all.
    pub(crate) fn truth(&self) -> Option<bool> {
        if self.contains(&BigInt::ZERO) { self.only().map(|_| false) } else { Some(true) }
    }

    /// For an operation whose extremes lie at the ends of its operands.
    fn by_ends(&self, other: &Self, operation: impl Fn(&BigInt, &BigInt) -> BigInt) -> Self {
        let ends = [&self.low, &self.high];
        let [[a, b], [c, d]] =
            ends.map(|end| [operation(end, &other.low), operation(end, &other.high)]);
        let mut corners = [a, b, c, d];
        corners.sort_unstable();
        let [low, _, _, high] = corners;
        Self { low, high }
    }

    fn equals(&self, other: &Self) -> Option<bool> {
        let are_apart = self.high < other.low || other.high < self.low;
        if are_apart { Some(false) } else { self.only().and(other.only()).map(|_| true) }
    }

    fn remainder(&self, divisors: &Self) -> Self {
        let rounds = quotient(&self.low, &divisors.low);
        if let Some(divisor) = divisors.only()
            && rounds == quotient(&self.high, divisor)
        {
            return self.by_ends(&Self::point(rounds * divisor), |a, b| a - b);
        }
        Self {
            low: BigInt::ZERO.min(&divisors.low + 1),
            high: BigInt::ZERO.max(&divisors.high - 1),
        }
    }

    fn xor(&self, other: &Self) -> Self {
        if let Some((a, b)) = self.only().zip(other.only()) {
            return Self::point(a ^ b);
        }
        let ends = [&self.low, &self.high, &other.low, &other.high];
        let high = BigInt::from(1) << ends.map(BigInt::bits).into_iter().fold(0, u64::max);
        Self { low: -&high, high }
    }

    fn is_in(&self, members: &Members) -> Option<bool> {
        match members {
            Members::Named(Named::Odd) => self.only().map(|it| it.bit(0)),
            Members::Named(Named::Even) => self.only().map(|it| !it.bit(0)),
            Members::Listed(all) if !all.iter().any(|&it| self.contains(&it.into())) => Some(false),
            _ => Some(members.contains(self.only()?.try_into().ok()?)),
        }
    }
}

/// Rounded down, as in Python.
fn quotient(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    (dividend - (dividend % divisor + divisor) % divisor) / divisor
}

/// Holds every value of the expression, and only its value if each name has one. There are no bounds if a
/// divisor may be 0.
pub(crate) fn bounds(expr: &Expr, names: &[Interval]) -> Option<Interval> {
    use Operator::*;
    let (operator, [left, right]) = match expr {
        Expr::Number(number) => return Some(Interval::point(*number)),
        Expr::Name(name) => return Some(names[*name].clone()),
        Expr::In(item, set) => return Some(Interval::of_truth(bounds(item, names)?.is_in(set))),
        Expr::Binary(operator, operands) => (*operator, &**operands),
    };
    let a = bounds(left, names)?;
    if let (And, Some(false)) | (Or, Some(true)) = (operator, a.truth()) {
        return Some(a);
    }
    let b = bounds(right, names)?;
    Some(match operator {
        Plus => Interval { low: a.low + b.low, high: a.high + b.high },
        Minus => Interval { low: a.low - b.high, high: a.high - b.low },
        Times => a.by_ends(&b, |a, b| a * b),
        Quotient | Remainder if b.contains(&BigInt::ZERO) => return None,
        Quotient => a.by_ends(&b, quotient),
        Remainder => a.remainder(&b),
        Xor => a.xor(&b),
        Min => Interval { low: a.low.min(b.low), high: a.high.min(b.high) },
        Max => Interval { low: a.low.max(b.low), high: a.high.max(b.high) },
        Less => Interval { low: (a.high < b.low).into(), high: (a.low < b.high).into() },
        AtMost => Interval { low: (a.high <= b.low).into(), high: (a.low <= b.high).into() },
        Equal => Interval::of_truth(a.equals(&b)),
        Unequal => Interval::of_truth(a.equals(&b).map(|it| !it)),
        And | Or if a.truth().is_some() => b,
        And => Interval { low: b.low.min(BigInt::ZERO), high: b.high.max(BigInt::ZERO) },
        Or => Interval { low: a.low.min(b.low), high: a.high.max(b.high) },
    })
}

#[cfg(test)]
mod tests {

    use fastrand::Rng;

    use super::*;

    #[test]
    fn bounds_hold_each_value_and_are_exact_at_a_point() {
        let random = &mut Rng::with_seed(1);
        for _ in 0..20_000 {
            let expr = Expr::random(3, random);
            let point = [(); 2].map(|()| random.i64(-9..10));
            let value = expr.value(&point).ok().map(BigInt::from);
            let exact = bounds(&expr, &point.map(Interval::point));
            assert_eq!(exact.as_ref().and_then(Interval::only), value.as_ref(), "{expr:?}");
            let around = point.map(|it| Interval {
                low: (it - random.i64(0..4)).into(),
                high: (it + random.i64(0..4)).into(),
            });
            if let Some(bounds) = bounds(&expr, &around) {
                assert!(bounds.contains(&value.unwrap()), "{expr:?} at {point:?}");
            }
        }
    }
}
