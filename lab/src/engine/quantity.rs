//! What a search can work out for a position, from the same quantity of its options.

use fixedbitset::FixedBitSet;
use marbles::Outcome;

use crate::support::{Refusal, invalid};

/// The type holds what the options have shown so far.
pub(crate) trait Quantity: Default {
    /// How many bits a value needs.
    const BITS: usize = 32;

    /// The value of a game that has ended so for the player to move.
    fn at_end(outcome: Outcome) -> Result<u32, Refusal>;
    fn add(&mut self, option: u32);
    fn value(&self) -> u32;

    /// Whether no further option can change the value.
    fn is_settled(&self) -> bool {
        false
    }
}

/// Whether the player to move wins: 1 or 0.
#[derive(Default)]
pub(crate) struct Wins(bool);

impl Quantity for Wins {
    const BITS: usize = 1;

    fn at_end(outcome: Outcome) -> Result<u32, Refusal> {
        Ok(outcome.is_win().into())
    }

    fn add(&mut self, opponent_wins: u32) {
        self.0 |= opponent_wins == 0;
    }

    fn value(&self) -> u32 {
        self.0.into()
    }

    fn is_settled(&self) -> bool {
        self.0
    }
}

/// The Grundy value: the least that no option has.
#[derive(Default)]
pub(crate) struct Mex(FixedBitSet);

impl Quantity for Mex {
    fn at_end(outcome: Outcome) -> Result<u32, Refusal> {
        if outcome.is_win() {
            invalid!(
                Inapplicable,
                "Grundy values hold only under normal play; the genus gives the misere Grundy value"
            );
        }
        Ok(0)
    }

    fn add(&mut self, option: u32) {
        self.0.grow_and_insert(option as usize);
    }

    fn value(&self) -> u32 {
        self.0.zeroes().next().unwrap_or(self.0.len()) as u32
    }
}

/// Who wins and how soon, as a score for the player to move. A quick win is best, and a quick loss worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(crate) u32);

impl Score {
    pub(crate) fn ended(outcome: Outcome) -> Self {
        Self(if outcome.is_win() { u32::MAX } else { 0 })
    }

    pub(crate) fn is_won(self) -> bool {
        self.0 > !self.0
    }

    pub(crate) fn remoteness(self) -> u64 {
        self.0.min(!self.0).into()
    }

    /// The score of the player whose move leaves this one.
    pub(crate) fn before(self) -> Self {
        Self(if self.is_won() { !self.0 + 1 } else { !self.0 - 1 })
    }
}

impl Quantity for Score {
    fn at_end(outcome: Outcome) -> Result<u32, Refusal> {
        Ok(Self::ended(outcome).0)
    }

    fn add(&mut self, option: u32) {
        *self = Self(option).before().max(*self);
    }

    fn value(&self) -> u32 {
        self.0
    }
}
