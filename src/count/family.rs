//! Which compositions to count, and by what.

use alloc::vec::Vec;

use super::Pattern;
use crate::search::{Budget, Limit, Refusal, Set};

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
    pub(super) parts: Option<Set>,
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

    /// Only those whose parts up to `n` are every other number from `first`. The parts are listed,
    /// which takes memory.
    #[doc(hidden)]
    pub fn every_other_part(self, first: u64, n: u64, budget: Budget) -> Result<Self, Refusal> {
        if n.saturating_mul(64) > budget.memory.min(1 << 32) {
            return Err(if n < 1 << 26 { Limit::Memory } else { Limit::Size }.into());
        }
        Ok(self.parts(Set::from_iter((first..=n).step_by(2))))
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
}
