//! Arithmetic on big integers that keeps to a budget.

use num_bigint::BigUint;

use crate::support::{Budget, Limit, Meter, Needs, Refusal};

/// The steps for any operation, besides those for its digits.
const OPERATION_STEPS: u64 = 8;

pub(super) struct Ledger {
    pub(super) meter: Meter,
    /// How much is done, and of what, for the message if the budget ends.
    pub(super) solved: u64,
    pub(super) unit: &'static str,
}

/// The heap that a number may hold: its vector doubles as it grows.
pub(super) fn bytes(bits: u64) -> u64 {
    if bits == 0 { 0 } else { 32 + bits / 4 }
}

impl Ledger {
    /// Runs a count of the sums up to `last`, each of which is at least one operation.
    pub(super) fn run<T>(
        last: u64,
        budget: Budget,
        count: impl FnOnce(&mut Self, usize) -> Result<T, Limit>,
    ) -> Result<T, Refusal> {
        let mut ledger = Self { meter: Meter::new(budget), solved: 0, unit: "sums" };
        ledger.meter.admit(Needs::at_least(last.saturating_mul(OPERATION_STEPS), 0))?;
        ledger.meter.spend(last.saturating_mul(OPERATION_STEPS))?;
        // Far from overflow, so that sums of indices need no further checks.
        let last =
            usize::try_from(last).ok().filter(|&last| last < usize::MAX >> 8).ok_or(Limit::Size)?;
        count(&mut ledger, last).map_err(|limit| limit.after(ledger.solved, ledger.unit))
    }

    /// Adds `term`, shifted up by `shift` bits.
    pub(super) fn add(
        &mut self,
        sum: &mut BigUint,
        term: &BigUint,
        shift: u64,
    ) -> Result<(), Limit> {
        if term.bits() == 0 {
            return self.meter.spend(1);
        }
        let bits = sum.bits().max(term.bits() + shift) + 1;
        self.meter.spend(OPERATION_STEPS + bits / 128)?;
        // The claim covers the shifted copy too, and is then cut to what is kept.
        let before = bytes(sum.bits());
        let most = 2 * bytes(bits);
        self.meter.claim(most)?;
        if shift == 0 {
            *sum += term
        } else {
            *sum += term << shift
        }
        self.meter.release(most + before - bytes(sum.bits()));
        Ok(())
    }

    /// Takes away a term that was added before.
    pub(super) fn subtract(&mut self, sum: &mut BigUint, term: &BigUint) -> Result<(), Limit> {
        self.meter.spend(OPERATION_STEPS + term.bits() / 128)?;
        let before = bytes(sum.bits());
        *sum -= term;
        self.meter.release(before - bytes(sum.bits()));
        Ok(())
    }

    /// Gives back the memory of numbers that [`add`](Self::add) made.
    pub(super) fn discard(&mut self, numbers: impl IntoIterator<Item = BigUint>) {
        numbers.into_iter().for_each(|number| self.meter.release(bytes(number.bits())));
    }
}
