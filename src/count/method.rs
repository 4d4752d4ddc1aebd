//! Counts a family of compositions by the method that suits it.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use num_bigint::BigUint;

use super::automaton::Automaton;
use super::job::Job;
use super::ledger::Ledger;
use super::{Compositions, Pattern, Statistic, adjacent, enumerate, shuffle};
use crate::search::{Budget, Limit, Natural, Refusal, invalid};

impl Compositions {
    /// How many have the sum `n`. The empty composition is the one of 0.
    pub fn count(&self, n: u64, budget: Budget) -> Result<Natural, Refusal> {
        Ok(Natural(self.weigh(n..=n, None, budget)?.pop().unwrap_or_default()))
    }

    /// How many have each sum from 0 to `n`.
    pub fn counts(&self, n: u64, budget: Budget) -> Result<Vec<Natural>, Refusal> {
        Ok(self.weigh(0..=n, None, budget)?.into_iter().map(Natural).collect())
    }

    /// How many with the sum `n` have each value of the statistic, from 0 to the largest that occurs.
    ///
    /// # Errors
    /// Also if the statistic's pattern has a dash.
    pub fn distribution(
        &self,
        n: u64,
        statistic: &Statistic,
        budget: Budget,
    ) -> Result<Vec<Natural>, Refusal> {
        if matches!(statistic, Statistic::Occurrences(pattern) if !pattern.is_segmented()) {
            invalid!(
                Inapplicable,
                "the pattern to count has a dash; only a segmented pattern is allowed there"
            );
        }
        let packed =
            self.weigh(n..=n, Some(statistic), budget)?.pop().unwrap_or_default().to_bytes_le();
        let counts = packed.chunks(slot_bits(n) as usize / 8).map(BigUint::from_bytes_le);
        Ok(counts.map(Natural).collect())
    }

    fn weigh(
        &self,
        sums: RangeInclusive<u64>,
        statistic: Option<&Statistic>,
        budget: Budget,
    ) -> Result<Vec<BigUint>, Refusal> {
        let (first, n) = sums.into_inner();
        Ledger::run(n, budget, |ledger, last| {
            let parts = self.parts.as_ref().map_or((1..=n).into(), |parts| parts.up_to(n));
            run(
                &Job {
                    family: self,
                    parts,
                    first: first as usize,
                    last,
                    statistic,
                    slot: slot_bits(n),
                },
                ledger,
            )
        })
    }
}

/// Enough bits for any count of compositions of `n` or less, in whole words.
fn slot_bits(n: u64) -> u64 {
    (n / 64 + 1) * 64
}

fn run(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let Compositions { is_carlitz, is_palindromic, substrings, patterns, .. } = job.family;
    let counts_occurrences = matches!(job.statistic, Some(Statistic::Occurrences(_)));
    if substrings.is_empty() && patterns.is_empty() && !counts_occurrences {
        if *is_palindromic || job.compares_neighbours() {
            return adjacent::by_last_part(job, ledger);
        }
        return adjacent::by_sum(job, ledger);
    }
    let (automaton, others) = Automaton::new(job);
    if !is_palindromic && others.is_empty() {
        return automaton.count(ledger);
    }
    let is_alone =
        !is_carlitz && !is_palindromic && substrings.is_empty() && job.statistic.is_none();
    match patterns.first().filter(|_| is_alone && patterns.len() == 1).and_then(Pattern::as_shuffle)
    {
        Some(outer) => shuffle::count(job, outer, ledger),
        None => enumerate::count(job, &automaton, &others, ledger),
    }
}
