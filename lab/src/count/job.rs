//! What each method of counting is given.

use std::cmp::Ordering;

use super::{Compositions, Statistic};
use crate::support::Set;

/// One count of the sums from `first` to `last`.
///
/// A distribution is a polynomial, and is kept as one integer with a slot for each coefficient. So
/// every method only adds integers, and raises a statistic by a shift.
pub(super) struct Job<'a> {
    pub(super) family: &'a Compositions,
    pub(super) parts: Set,
    /// The smallest sum whose count is wanted.
    pub(super) first: usize,
    pub(super) last: usize,
    /// Each statistic, and the shift that raises it by one.
    pub(super) shifts: Vec<(&'a Statistic, u64)>,
}

impl Job<'_> {
    fn shift(&self, wanted: &Statistic) -> u64 {
        self.shifts
            .iter()
            .find(|(statistic, _)| *statistic == wanted)
            .map_or(0, |&(_, shift)| shift)
    }

    pub(super) fn compares_neighbours(&self) -> bool {
        let compares = |(statistic, _): &(&Statistic, _)| {
            matches!(statistic, Statistic::Rises | Statistic::Levels | Statistic::Drops)
        };
        self.family.is_carlitz || self.shifts.iter().any(compares)
    }

    /// Whether a part can matter to more than its neighbour.
    pub(super) fn needs_automaton(&self) -> bool {
        let counts_pattern =
            |(statistic, _): &(&Statistic, _)| matches!(statistic, Statistic::Occurrences(_));
        !self.family.substrings.is_empty()
            || !self.family.patterns.is_empty()
            || self.shifts.iter().any(counts_pattern)
    }

    /// The shift for one more part.
    pub(super) fn part_shift(&self) -> u64 {
        self.shift(&Statistic::Parts)
    }

    /// The shift for a pair of neighbours that compare like this, or none if they may not.
    pub(super) fn pair_shift(&self, order: Ordering) -> Option<u64> {
        match order {
            Ordering::Less => Some(self.shift(&Statistic::Rises)),
            Ordering::Equal => (!self.family.is_carlitz).then(|| self.shift(&Statistic::Levels)),
            Ordering::Greater => Some(self.shift(&Statistic::Drops)),
        }
    }

    /// Whether no part can follow the sum `sum`.
    pub(super) fn is_full(&self, sum: usize) -> bool {
        self.parts_after(sum).next().is_none()
    }

    /// The parts after `sum` that reach a wanted sum or leave room for another, in ascending order.
    pub(super) fn useful_parts(&self, sum: usize) -> impl Iterator<Item = usize> {
        let room = self.last - sum;
        let least = self.parts.iter().next().unwrap_or(1) as usize;
        let inner = room.saturating_sub(least);
        let within = |from: usize, to: usize| {
            let runs = self.parts.runs().iter().take_while(move |run| run.0 <= to as u64);
            runs.flat_map(move |&(first, last)| from.max(first as usize)..to.min(last as usize) + 1)
        };
        within(1, inner).chain(within(self.first.saturating_sub(sum).max(inner + 1), room))
    }

    /// The parts that can follow the sum `sum`, in ascending order.
    pub(super) fn parts_after(&self, sum: usize) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|part| part as usize).take_while(move |part| sum + part <= self.last)
    }
}
