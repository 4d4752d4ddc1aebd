//! Which compositions to count, and by what.

use std::str::FromStr;

use super::Pattern;
use crate::support::{Limit, Meter, Named, Numbers, Refusal, Set, invalid};

pub(super) const MAX_STATISTICS: usize = 7;

/// A family of compositions: ordered lists of positive parts. The default is all of them.
///
/// Filters combine. Counts use dynamic programming or a series, except that palindromes which avoid
/// a substring or a pattern are listed one by one.
///
/// # Errors
/// Every count may end in [`Refusal::Unknown`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compositions {
    pub(super) parts: Parts,
    pub(super) is_carlitz: bool,
    pub(super) is_palindromic: bool,
    pub(super) substrings: Vec<Vec<u64>>,
    pub(super) patterns: Vec<Pattern>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Parts {
    Listed(Set),
    Endless { first: u64, step: u64 },
    Named(Numbers),
}

impl Default for Parts {
    fn default() -> Self {
        Self::Endless { first: 1, step: 1 }
    }
}

impl Parts {
    pub(super) fn up_to(&self, most: u64, meter: &mut Meter) -> Result<Set, Limit> {
        match *self {
            Self::Listed(ref parts) => Ok(parts.up_to(most)),
            Self::Named(ref parts) => parts.up_to(most, meter),
            Self::Endless { first, step: 1 } => Ok((first..=most).into()),
            Self::Endless { first, step } => {
                // Each part is a run of its own, in a vector that doubles.
                meter.claim((most / step).saturating_mul(32))?;
                Ok((first..=most).step_by(step as usize).collect())
            }
        }
    }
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

impl FromStr for Statistic {
    type Err = Refusal;

    /// Parses `parts`, `rises`, `levels`, `drops`, or a pattern such as `12`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text {
            "parts" => Ok(Self::Parts),
            "rises" => Ok(Self::Rises),
            "levels" => Ok(Self::Levels),
            "drops" => Ok(Self::Drops),
            _ if text.starts_with(|first: char| first.is_ascii_digit()) => {
                text.parse().map(Self::Occurrences)
            }
            _ => {
                invalid!(Malformed, "expected parts, rises, levels, drops, or a pattern such as 12")
            }
        }
    }
}

impl Statistic {
    pub(super) fn check(statistics: &[Self]) -> Result<(), Refusal> {
        for (index, statistic) in statistics.iter().enumerate() {
            if matches!(statistic, Self::Occurrences(pattern) if !pattern.is_segmented()) {
                invalid!(
                    Inapplicable,
                    "the pattern to count has a dash; only a segmented pattern is allowed there"
                );
            }
            if statistics[..index].contains(statistic) {
                invalid!(
                    Malformed,
                    "statistic {} repeats an earlier one; name each once",
                    index + 1
                );
            }
        }
        if statistics.len() > MAX_STATISTICS {
            invalid!(
                OutOfRange,
                "there are {} statistics; the limit is {MAX_STATISTICS}",
                statistics.len()
            );
        }
        Ok(())
    }
}

impl Compositions {
    /// Only those whose parts are all in the set.
    #[must_use]
    pub fn parts(self, parts: impl Into<Set>) -> Self {
        Self { parts: Parts::Listed(parts.into()), ..self }
    }

    /// Only those with the parts that the text names: a set such as `1-3,7`, `2-` or `1,primes`.
    ///
    /// # Errors
    /// If it is none of those.
    pub fn parts_written(self, text: &str) -> Result<Self, Refusal> {
        let numbers: Numbers = text.parse()?;
        Ok(match (numbers.listed.runs(), &numbers.named[..]) {
            ([], [Named::Odd]) => self.odd_parts(),
            ([], [Named::Even]) => self.even_parts(),
            (&[(first, u64::MAX)], []) => Self { parts: Parts::Endless { first, step: 1 }, ..self },
            _ if numbers.largest() == u64::MAX => Self { parts: Parts::Named(numbers), ..self },
            _ => self.parts(numbers.listed),
        })
    }

    /// Only those whose parts are all odd. This replaces any set of parts.
    #[must_use]
    pub fn odd_parts(self) -> Self {
        Self { parts: Parts::Endless { first: 1, step: 2 }, ..self }
    }

    /// Only those whose parts are all even. This replaces any set of parts.
    #[must_use]
    pub fn even_parts(self) -> Self {
        Self { parts: Parts::Endless { first: 2, step: 2 }, ..self }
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
