//! Finite sets of positive integers.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Refusal;
use super::notation::{numeric_items, range};
use super::words::{joined, list};

/// A set of positive integers, such as the takes of a game, written like `1-3,7`.
///
/// It is held as ranges, so `1-1000000` is as small as `1`. Zero is never a member: collecting
/// into a set leaves it out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set {
    /// First and last members, ascending, with a gap between neighbours.
    runs: Vec<(u64, u64)>,
}

impl Set {
    /// The members in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u64> + Clone + '_ {
        self.runs.iter().flat_map(|&(first, last)| first..=last)
    }

    /// Whether `number` is a member.
    pub fn contains(&self, number: u64) -> bool {
        let run = self.runs.partition_point(|&(_, last)| last < number);
        self.runs.get(run).is_some_and(|&(first, _)| first <= number)
    }

    /// The number of members.
    pub fn len(&self) -> u64 {
        self.runs.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The largest member, or 0 for the empty set.
    pub fn largest(&self) -> u64 {
        self.runs.last().map_or(0, |&(_, last)| last)
    }

    /// The first and last member of each run of consecutive members.
    pub(crate) fn runs(&self) -> &[(u64, u64)] {
        &self.runs
    }

    /// The least member above `number`.
    pub(crate) fn next_after(&self, number: u64) -> Option<u64> {
        let run = self.runs.partition_point(|&(_, last)| last <= number);
        self.runs.get(run).map(|&(first, _)| first.max(number + 1))
    }

    /// Whether the set is 1 to K for some K.
    pub(crate) fn is_initial_range(&self) -> bool {
        matches!(self.runs[..], [(1, _)])
    }

    /// The members that are at most `limit`.
    pub(crate) fn up_to(&self, limit: u64) -> Self {
        self.runs.iter().map(|&(first, last)| first..=last.min(limit)).collect()
    }
}

impl FromIterator<RangeInclusive<u64>> for Set {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u64>>>(ranges: I) -> Self {
        let mut runs: Vec<_> = ranges
            .into_iter()
            .map(|range| (1.max(*range.start()), *range.end()))
            .filter(|(first, last)| first <= last)
            .collect();
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 - 1 <= run.1;
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self { runs }
    }
}

impl FromIterator<u64> for Set {
    fn from_iter<I: IntoIterator<Item = u64>>(members: I) -> Self {
        members.into_iter().map(|member| member..=member).collect()
    }
}

impl From<RangeInclusive<u64>> for Set {
    fn from(range: RangeInclusive<u64>) -> Self {
        Self::from_iter([range])
    }
}

impl<const N: usize> From<[u64; N]> for Set {
    fn from(members: [u64; N]) -> Self {
        Self::from_iter(members)
    }
}

impl FromStr for Set {
    type Err = Refusal;

    /// Parses numbers and ranges in any order, such as `7,1-3` or `{7, 1..3}`. No text is the empty set.
    ///
    /// A comma that may be a thousands separator, as in `1-2,500`, needs a space after it.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        numeric_items(text)?.into_iter().map(|item| range(item, 1)).collect()
    }
}

impl Set {
    /// Such as "1 to 3", "5" and "7 or more".
    pub(crate) fn items_in_words(&self) -> Vec<String> {
        let items = |&(first, last): &(u64, u64)| match last - first {
            _ if last == u64::MAX => vec![format!("{first} or more")],
            0 | 1 => (first..=last).map(|it| it.to_string()).collect(),
            _ => vec![format!("{first} to {last}")],
        };
        self.runs.iter().flat_map(items).collect()
    }
}

/// With `{:#}` it is in words.
impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return f.write_str(&list(&self.items_in_words(), "or"));
        }
        let run = |&(first, last): &(u64, u64)| match last - first {
            0 => format!("{first}"),
            1 => format!("{first},{last}"),
            _ => format!("{first}-{last}"),
        };
        let text = joined(self.runs.iter().map(run), ",");
        // It must read back, and `1-3,100` would not.
        f.write_str(&if numeric_items(&text).is_ok() { text } else { text.replace(',', ", ") })
    }
}
