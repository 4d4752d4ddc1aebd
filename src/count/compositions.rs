//! Which compositions to count, and the method that suits them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use num_bigint::BigUint;

use super::automaton::Automaton;
use super::ledger::Ledger;
use super::{Pattern, adjacent, enumerate, shuffle};
use crate::refusal::invalid;
use crate::{Budget, Limit, Natural, Refusal, Set};

/// A family of compositions: ordered lists of positive parts. The default is all of them.
///
/// Filters combine. Counts use dynamic programming or a series where there is one. These fall back
/// on enumeration: patterns that are neither segmented, multi-patterns nor shuffle patterns; a
/// shuffle pattern with anything but a set of parts; and palindromes with substrings or patterns.
///
/// # Errors
/// Every count may end in [`Refusal::Unknown`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compositions {
    parts: Option<Set>,
    pub(super) is_carlitz: bool,
    pub(super) is_palindromic: bool,
    pub(super) substrings: Vec<Vec<u64>>,
    pub(super) patterns: Vec<Pattern>,
}

/// A number that each composition has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statistic {
    /// Its parts.
    Parts,
    /// Its parts that are larger than the one before.
    Rises,
    /// Its parts that equal the one before.
    Levels,
    /// Its parts that are smaller than the one before.
    Drops,
    /// The most occurrences of a segmented pattern that share no part.
    Occurrences(Pattern),
}

impl Compositions {
    /// Only those whose parts are all in the set.
    #[must_use]
    pub fn parts(self, parts: impl Into<Set>) -> Self {
        Self { parts: Some(parts.into()), ..self }
    }

    /// Only those in which no part equals the one before.
    #[must_use]
    pub fn carlitz(self) -> Self {
        Self { is_carlitz: true, ..self }
    }

    /// Only those that equal their reverse.
    #[must_use]
    pub fn palindromic(self) -> Self {
        Self { is_palindromic: true, ..self }
    }

    /// Only those in which these very parts never stand in a row. An empty list bans nothing.
    #[must_use]
    pub fn avoiding(mut self, substring: &[u64]) -> Self {
        self.substrings.extend((!substring.is_empty()).then(|| substring.to_vec()));
        self
    }

    /// Only those in which the pattern does not occur.
    #[must_use]
    pub fn avoiding_pattern(mut self, pattern: Pattern) -> Self {
        self.patterns.push(pattern);
        self
    }

    /// How many have the sum `n`. The empty composition is the one of 0.
    pub fn count(&self, n: u64, budget: Budget) -> Result<Natural, Refusal> {
        Ok(self.counts(n, budget)?.pop().unwrap_or_default())
    }

    /// How many have each sum from 0 to `n`.
    pub fn counts(&self, n: u64, budget: Budget) -> Result<Vec<Natural>, Refusal> {
        Ok(self.weigh(n, None, budget)?.into_iter().map(Natural).collect())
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
            invalid!("the pattern to count has a dash; only a segmented pattern is allowed there");
        }
        let packed =
            self.weigh(n, Some(statistic), budget)?.pop().unwrap_or_default().to_bytes_le();
        let counts = packed.chunks(slot_bits(n) as usize / 8).map(BigUint::from_bytes_le);
        Ok(counts.map(Natural).collect())
    }

    fn weigh(
        &self,
        n: u64,
        statistic: Option<&Statistic>,
        budget: Budget,
    ) -> Result<Vec<BigUint>, Refusal> {
        Ledger::run(n, budget, |ledger, last| {
            let parts = self.parts.as_ref().map_or((1..=n).into(), |parts| parts.up_to(n));
            Job { family: self, parts, last, statistic, slot: slot_bits(n) }.run(ledger)
        })
    }
}

/// Enough bits for any count of compositions of `n` or less, in whole words.
fn slot_bits(n: u64) -> u64 {
    (n / 64 + 1) * 64
}

/// One count of the sums from 0 to `last`.
///
/// A distribution is a polynomial, and is kept as one integer with a slot for each coefficient. So
/// every method only adds integers, and raises the statistic by a shift.
pub(super) struct Job<'a> {
    pub(super) family: &'a Compositions,
    pub(super) parts: Set,
    pub(super) last: usize,
    pub(super) statistic: Option<&'a Statistic>,
    pub(super) slot: u64,
}

impl Job<'_> {
    pub(super) fn run(&self, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
        let Compositions { is_carlitz, is_palindromic, substrings, patterns, .. } = self.family;
        let counts_occurrences = matches!(self.statistic, Some(Statistic::Occurrences(_)));
        if substrings.is_empty() && patterns.is_empty() && !counts_occurrences {
            if *is_palindromic || self.compares_neighbours() {
                return adjacent::by_last_part(self, ledger);
            }
            return adjacent::by_sum(self, ledger);
        }
        let (automaton, others) = Automaton::new(self);
        if !is_palindromic && others.is_empty() {
            return automaton.count(ledger);
        }
        let is_alone =
            !is_carlitz && !is_palindromic && substrings.is_empty() && self.statistic.is_none();
        match patterns
            .first()
            .filter(|_| is_alone && patterns.len() == 1)
            .and_then(Pattern::as_shuffle)
        {
            Some(outer) => shuffle::count(self, outer, ledger),
            None => enumerate::count(self, &automaton, &others, ledger),
        }
    }

    pub(super) fn compares_neighbours(&self) -> bool {
        self.family.is_carlitz
            || matches!(
                self.statistic,
                Some(Statistic::Rises | Statistic::Levels | Statistic::Drops)
            )
    }

    /// The shift for one more part.
    pub(super) fn part_shift(&self) -> u64 {
        if self.statistic == Some(&Statistic::Parts) { self.slot } else { 0 }
    }

    /// The shift for a pair of neighbours that compare like this, or none if they may not.
    pub(super) fn pair_shift(&self, order: Ordering) -> Option<u64> {
        match (order, self.statistic) {
            (Ordering::Equal, _) if self.family.is_carlitz => None,
            (Ordering::Less, Some(Statistic::Rises))
            | (Ordering::Equal, Some(Statistic::Levels))
            | (Ordering::Greater, Some(Statistic::Drops)) => Some(self.slot),
            _ => Some(0),
        }
    }

    /// The parts that can follow the sum `sum`, in ascending order.
    pub(super) fn parts_after(&self, sum: usize) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|part| part as usize).take_while(move |part| sum + part <= self.last)
    }
}
