//! Whole numbers of any size.

use std::fmt;
use std::str::FromStr;

use marbles::Period;
use num_bigint::BigUint;

use super::notation::whole;
use super::{Refusal, invalid};

/// A whole number of any size, such as a huge pile or a count. It prints in decimal.
///
/// It parses from forms such as `1000000`, `1_000_000`, `1e6`, `10^6` and `2^64-1`, all exactly.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) BigUint);

impl Natural {
    /// The number, if it is below 2^64.
    pub fn to_u64(&self) -> Option<u64> {
        (&self.0).try_into().ok()
    }

    /// The number with these digits in base 256, the lowest first.
    ///
    /// ```
    /// let huge = marbles_lab::Natural::from_le_bytes(&u128::MAX.to_le_bytes());
    /// assert_eq!(huge.to_string(), u128::MAX.to_string());
    /// assert_eq!(huge.to_le_bytes(), [255; 16]);
    /// ```
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(BigUint::from_bytes_le(bytes))
    }

    /// The digits in base 256, the lowest first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// The pile in the first round of a period that has the same remainder as this one.
    pub(crate) fn in_first_round(&self, period: Period) -> u64 {
        period.fold(period.start.next_multiple_of(period.length) + self.remainder(period.length))
    }

    /// The number as the height of a stack, in a game that counts in machine words.
    pub(crate) fn to_stack(&self) -> Result<u64, Refusal> {
        let Some(height) = self.to_u64() else {
            invalid!(OutOfRange, "in this game each stack is below 2^64")
        };
        Ok(height)
    }

    pub(crate) fn is_at_least(&self, other: u64) -> bool {
        self.to_u64().is_none_or(|number| number >= other)
    }

    pub(crate) fn remainder(&self, divisor: u64) -> u64 {
        match self.to_u64() {
            Some(number) => number % divisor,
            None => (&self.0 % divisor).iter_u64_digits().next().unwrap_or(0),
        }
    }
}

impl From<u64> for Natural {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl FromStr for Natural {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        text.parse::<u64>().map(Self::from).or_else(|_| whole(text).map(Self))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_u64() {
            Some(small) => small.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
