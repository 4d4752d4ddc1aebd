//! A pile as it was read, which may have millions of digits.

use alloc::string::String;
use core::fmt;

use num_bigint::BigUint;

use crate::pile::{ExactPeriod, Sequence, Solver};
use crate::query::Numeral;
use crate::search::{Natural, Refusal};

/// From this many digits on, converting a pile takes longer than folding it.
const LONG: usize = 1000;

/// The digits, without leading zeros.
#[derive(Clone, Default)]
pub struct Digits(String);

impl Numeral for Digits {
    const MAX_DIGITS: usize = 10_000_000;

    fn push(&mut self, digit: u8) -> bool {
        self.0.extend((digit > 0 || !self.0.is_empty()).then_some(char::from(b'0' + digit)));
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

    /// A pile with the same answers, found in time linear in the number of digits.
    ///
    /// The period is that of the winning takes, or of the Grundy values.
    pub(super) fn equivalent(
        &self,
        solver: &mut Solver,
        sequence: Sequence,
    ) -> Result<Natural, Refusal> {
        if self.0.len() < LONG {
            return self.as_str().parse();
        }
        let ExactPeriod { start, length } = match solver.period_under_any_ban(sequence) {
            Ok(period) => period,
            // A theorem may still settle this pile.
            Err(_) => return self.0.parse(),
        };
        let remainder = self.0.as_bytes().rchunks(18).rev().fold(BigUint::ZERO, |high, low| {
            let low = low.iter().fold(0, |sum, digit| 10 * sum + u64::from(digit - b'0'));
            (high * 10_u64.pow(18) + low) % &length.0
        });
        // Whole periods are added, so that it lies past the start and every take fits.
        Ok(Natural(remainder + length.0 * (start + solver.rules().takes().largest())))
    }
}

impl From<&Natural> for Digits {
    fn from(number: &Natural) -> Self {
        Self(alloc::format!("{number}").trim_start_matches('0').into())
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
