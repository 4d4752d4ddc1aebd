//! What each method of counting is given.

use core::cmp::Ordering;

use super::{Compositions, Statistic};
use crate::search::Set;

/// One count of the sums from `first` to `last`.
///
/// A distribution is a polynomial, and is kept as one integer with a slot for each coefficient. So
/// every method only adds integers, and raises the statistic by a shift.
pub(super) struct Job<'a> {
    pub(super) family: &'a Compositions,
    pub(super) parts: Set,
    /// The smallest sum whose count is wanted.
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) statistic: Option<&'a Statistic>,
    pub(super) slot: u64,
}

impl Job<'_> {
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
