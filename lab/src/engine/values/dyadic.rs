//! The numbers that short games can equal: fractions whose denominator is a power of two.

use std::fmt;
use std::ops::{Bound, Neg, RangeBounds};

use crate::support::Limit;

/// The binary places after the point.
const PLACES: u32 = 40;
const ONE: i64 = 1 << PLACES;
/// No number is this far from 0, so that no sum overflows.
const BEYOND: i64 = 1 << 61;

/// A fraction whose denominator is a power of two. It prints like `3` or `-5/16`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic(pub(super) i64);

impl Dyadic {
    pub(super) const ZERO: Self = Self(0);

    /// In lowest terms.
    pub fn numerator(self) -> i64 {
        self.0 / (ONE / self.denominator())
    }

    /// In lowest terms. It is 1 for a whole number.
    pub fn denominator(self) -> i64 {
        ONE >> self.0.trailing_zeros().min(PLACES)
    }

    /// The temperature of a number: −1 divided by its denominator.
    pub(super) fn coldness(self) -> Self {
        Self(-ONE / self.denominator())
    }

    fn checked(units: i64) -> Result<Self, Limit> {
        if units.abs() < BEYOND { Ok(Self(units)) } else { Err(Limit::Size) }
    }

    /// Reads `-3` or `7/8`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let below = below.parse().ok().filter(|&below: &i64| below > 0 && ONE % below == 0)?;
        let units = above.parse::<i64>().ok()?.checked_mul(ONE / below)?;
        Self::checked(units.max(-BEYOND)).ok()
    }

    pub(super) fn plus(self, other: Self) -> Result<Self, Limit> {
        Self::checked(self.0 + other.0)
    }

    /// The one Left option of its canonical form. An integer up to 0 has none.
    pub(super) fn left_option(self) -> Option<Self> {
        let step = 1 << self.0.trailing_zeros().min(PLACES);
        (self.0 > 0 || step < ONE).then_some(Self(self.0 - step))
    }

    /// The simplest number within the bounds, if there is any: the integer nearest to 0, or else
    /// the fraction with the least denominator.
    pub(super) fn simplest(low: Bound<Self>, high: Bound<Self>) -> Result<Option<Self>, Limit> {
        use Bound::{Excluded, Included, Unbounded};
        let within = |units: &i64| (low, high).contains(&Self(*units));
        let (from, sign) = match (low, high) {
            _ if within(&0) => return Ok(Some(Self::ZERO)),
            (Included(low) | Excluded(low), Included(high) | Excluded(high))
                if low > high || (low == high && !within(&low.0)) =>
            {
                return Ok(None);
            }
            (Included(low) | Excluded(low), _) if low.0 >= 0 => (low.0, 1),
            (_, Included(high) | Excluded(high)) => (-high.0, -1),
            (_, Unbounded) => unreachable!("these bounds hold 0"),
        };
        let near = |place: u32| [0, 1].map(|up| sign * (((from >> place) + up) << place));
        let units = (0..=PLACES).rev().flat_map(near).find(within).ok_or(Limit::Size)?;
        Self::checked(units).map(Some)
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => write!(f, "{}", self.numerator()),
            denominator => write!(f, "{}/{denominator}", self.numerator()),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
