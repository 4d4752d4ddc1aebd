//! Eventually periodic sequences.

/// A proven period: from the pile `start` on, a sequence repeats every `length` piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    /// The first pile of the repeating part, also known as the preperiod.
    pub start: u64,
    /// The number of piles after which it repeats.
    pub length: u64,
}

impl Period {
    /// The number of piles that hold the whole sequence.
    pub(crate) const fn end(self) -> u64 {
        self.start + self.length
    }
}
