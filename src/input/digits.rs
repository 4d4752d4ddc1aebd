//! A pile as it was read, which may have millions of digits.

use alloc::string::String;
use core::fmt;

use crate::query::Numeral;
use crate::support::Natural;

/// The digits, without leading zeros.
#[derive(Clone, Default)]
pub struct Digits(String);

impl Numeral for Digits {
    const MAX_DIGITS: usize = 10_000_000;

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
    pub fn as_str(&self) -> &str {
        if self.0.is_empty() { "0" } else { &self.0 }
    }
}

impl<N: Into<Natural>> From<N> for Digits {
    fn from(number: N) -> Self {
        Self(format!("{}", number.into()).trim_start_matches('0').into())
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
