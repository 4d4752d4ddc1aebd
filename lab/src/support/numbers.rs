//! Sets of positive integers that may be infinite.

use std::fmt;
use std::str::FromStr;

use super::notation::{numeric_items, open_range, range};
use super::words::{joined, list};
use super::{Limit, Meter, Named, Refusal, Set, invalid};

/// Numbers, ranges, open ranges and named sets, such as `1,primes,100-`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Numbers {
    /// An open range ends at 2^64 − 1.
    pub(crate) listed: Set,
    /// In order, and each once.
    pub(crate) named: Vec<Named>,
}

impl Numbers {
    /// The largest member, or 2^64 − 1 if there is none.
    pub(crate) fn largest(&self) -> u64 {
        if self.named.is_empty() { self.listed.largest() } else { u64::MAX }
    }

    pub(crate) fn contains(&self, number: u64) -> bool {
        self.listed.contains(number)
            || number > 0 && self.named.iter().any(|set| set.contains(number))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> + '_ {
        let next = |&number: &u64| {
            let named = self.named.iter().filter_map(|set| set.next_after(number));
            named.chain(self.listed.next_after(number)).min()
        };
        std::iter::successors(next(&0), next)
    }

    pub(crate) fn up_to(&self, limit: u64, meter: &mut Meter) -> Result<Set, Limit> {
        let mut runs =
            Vec::from_iter(self.listed.runs().iter().map(|run| run.0..=run.1.min(limit)));
        for set in &self.named {
            let members = set.members(limit, meter)?;
            // They are held three times over, for a moment.
            meter.claim(40 * members.len() as u64)?;
            runs.extend(members.into_iter().map(|member| member..=member));
        }
        Ok(runs.into_iter().collect())
    }
}

impl From<Set> for Numbers {
    fn from(listed: Set) -> Self {
        Self { listed, named: Vec::new() }
    }
}

impl FromStr for Numbers {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut ranges = Vec::new();
        let mut named = Vec::new();
        for item in numeric_items(text)? {
            match (Named::parse(item), open_range(item)) {
                (Some(set), _) => named.push(set),
                _ if item.starts_with(char::is_alphabetic) => {
                    invalid!(
                        Malformed,
                        "'{}' is none of the sets {}",
                        item.escape_debug(),
                        Named::ALL
                    )
                }
                (_, Some(open)) => ranges.push(open),
                _ => ranges.push(range(item, 1)?),
            }
        }
        named.sort_unstable();
        named.dedup();
        Ok(Self { listed: ranges.into_iter().collect(), named })
    }
}

/// With `{:#}` it is in words.
impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let mut items = self.listed.items_in_words();
            items.extend(self.named.iter().map(|set| format!("{set:#}")));
            return f.write_str(&list(&items, "or"));
        }
        let listed = self.listed.to_string().replace(&format!("-{}", u64::MAX), "-");
        let comma = if listed.contains(' ') { ", " } else { "," };
        let listed = listed.split_terminator(comma).map(String::from);
        f.write_str(&joined(listed.chain(self.named.iter().map(Named::to_string)), comma))
    }
}
