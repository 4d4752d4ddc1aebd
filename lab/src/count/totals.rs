//! The counts that a method hands back.

use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use crate::support::Limit;

/// The count of each sum that is wanted. The others are not kept.
pub(super) struct Totals {
    first: usize,
    pub(super) counts: Vec<BigUint>,
}

impl Totals {
    pub(super) fn new(job: &Job, ledger: &mut Ledger) -> Result<Self, Limit> {
        let counts = ledger.meter.filled(BigUint::ZERO, (job.last - job.first + 1) as u64)?;
        Ok(Self { first: job.first, counts })
    }

    /// Adds `term`, shifted up by `shift` bits, to the count of `sum`.
    pub(super) fn add(
        &mut self,
        sum: usize,
        term: &BigUint,
        shift: u64,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        sum.checked_sub(self.first)
            .map_or(Ok(()), |at| ledger.add(&mut self.counts[at], term, shift))
    }
}
