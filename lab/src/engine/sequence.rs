//! The sequences over the piles, and their periods.

use std::fmt;

use crate::support::Natural;

/// A sequence over the fresh piles 0, 1, 2, ...
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sequence {
    /// Who wins.
    Outcome,
    /// The set of winning takes.
    Moves,
    /// The Grundy value.
    Grundy,
    /// The length of best play. It grows with the pile, and so has no period.
    Remoteness,
}

impl Sequence {
    /// Every sequence. Those with a period come first.
    pub const ALL: [Self; 4] = [Self::Outcome, Self::Moves, Self::Grundy, Self::Remoteness];
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["outcome", "moves", "grundy", "remoteness"][*self as usize])
    }
}

/// A proven period whose length may be 2^64 or more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExactPeriod {
    /// The first pile of the repeating part.
    pub start: u64,
    /// The number of piles after which it repeats.
    pub length: Natural,
}
