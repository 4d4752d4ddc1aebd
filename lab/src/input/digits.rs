//! A pile as it was read, which may have millions of digits.

use std::fmt;

use marbles::query::Numeral;
use num_bigint::BigUint;

use crate::support::{Natural, Refusal};

/// The digits, without leading zeros.
#[derive(Clone, Default)]
pub struct Digits(String);

impl Numeral for Digits {
    const MAX_DIGITS: usize = 10_000_000;

    #[inline]
    fn push(&mut self, digit: u8) -> bool {
        if digit > 0 || !self.0.is_empty() {
            self.0.push(char::from(b'0' + digit));
        }
        true
    }

    fn to_u64(&self) -> Option<u64> {
        self.as_str().parse().ok()
    }
}

impl Digits {
    /// None unless the text is plain digits.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let is_plain = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_plain.then(|| Self(text.trim_start_matches('0').into()))
    }

    /// The number, or what `smaller` gives in its place if converting it would take longer than folding it.
    pub fn natural_or(
        &self,
        smaller: impl FnOnce() -> Result<Natural, Refusal>,
    ) -> Result<Natural, Refusal> {
        if self.0.len() < 1000 { self.as_str().parse() } else { smaller() }
    }

    /// A number of at least `least` with the same remainder, in time linear in the number of digits.
    pub(crate) fn folded(&self, divisor: &Natural, least: u128) -> Natural {
        let remainder = self.0.as_bytes().rchunks(18).rev().fold(BigUint::ZERO, |high, low| {
            let low = low.iter().fold(0, |sum, digit| 10 * sum + u64::from(digit - b'0'));
            (high * 10_u64.pow(18) + low) % &divisor.0
        });
        Natural(remainder + &divisor.0 * least)
    }

    pub fn as_str(&self) -> &str {
        if self.0.is_empty() { "0" } else { &self.0 }
    }
}

impl<N: Into<Natural>> From<N> for Digits {
    fn from(number: N) -> Self {
        let number = number.into();
        Self(if number.is_at_least(1) { number.to_string() } else { String::new() })
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
