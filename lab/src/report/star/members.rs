//! The moves of an iterate, written out.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::families::star::Iterate;
use crate::support::words::joined;

/// They are written as they are found. As one list they would take far more memory than the search.
pub struct Members(pub Iterate);

impl Members {
    /// The first member of each run along the last coordinate, and the last value of that coordinate.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Vec<u64>, u64)> {
        let mut members = self.0.members().peekable();
        std::iter::from_fn(move || {
            let first = members.next()?;
            let axis = first.len() - 1;
            let mut after = first.clone();
            after[axis] += 1;
            while members.next_if_eq(&after).is_some() {
                after[axis] += 1;
            }
            Some((first, after[axis] - 1))
        })
    }
}

impl Serialize for Members {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.members())
    }
}

impl fmt::Display for Members {
    /// Writes the notation of `Vectors`, with ranges in the last coordinate.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (first, last) in self.runs() {
            write!(f, "{separator}{}", joined(&first, "x"))?;
            if first.last() != Some(&last) {
                write!(f, "-{last}")?;
            }
            separator = ",";
        }
        f.write_str(if separator.is_empty() { "(no moves)" } else { "" })
    }
}
