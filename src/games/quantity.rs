//! What a search can work out for a position, from the same quantity of its options.

use fixedbitset::FixedBitSet;

use crate::lookup::Outcome;
use crate::search::{Refusal, invalid};

/// The type holds what the options have shown so far.
pub(crate) trait Quantity: Default {
    type Value: Copy;

    /// The value of a game that has ended so for the player to move.
    fn at_end(outcome: Outcome) -> Result<Self::Value, Refusal>;
    fn add(&mut self, option: Self::Value);
    fn value(&self) -> Self::Value;

    /// Whether no further option can change the value.
    fn is_settled(&self) -> bool {
        false
    }
}

/// Whether the player to move wins.
#[derive(Default)]
pub(super) struct Wins(bool);

impl Quantity for Wins {
    type Value = bool;

    fn at_end(outcome: Outcome) -> Result<bool, Refusal> {
        Ok(outcome.is_win())
    }

    fn add(&mut self, opponent_wins: bool) {
        self.0 |= !opponent_wins;
    }

    fn value(&self) -> bool {
        self.0
    }

    fn is_settled(&self) -> bool {
        self.0
    }
}

/// The Grundy value: the least that no option has.
#[derive(Default)]
pub(crate) struct Mex(FixedBitSet);

impl Quantity for Mex {
    type Value = u32;

    fn at_end(outcome: Outcome) -> Result<u32, Refusal> {
        if outcome.is_win() {
            invalid!(Inapplicable, "Grundy values hold only under normal play, not misere");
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
pub(crate) struct Prospect(pub(crate) u32);

impl Prospect {
    pub(crate) fn ended(outcome: Outcome) -> Self {
        Self(if outcome.is_win() { u32::MAX } else { 0 })
    }

    pub(crate) fn is_won(self) -> bool {
        self.0 > !self.0
    }

    pub(crate) fn remoteness(self) -> u64 {
        self.0.min(!self.0).into()
    }

    /// The prospect of the player whose move leaves this one.
    pub(crate) fn before(self) -> Self {
        Self(if self.is_won() { !self.0 + 1 } else { !self.0 - 1 })
    }
}

impl Quantity for Prospect {
    type Value = Self;

    fn at_end(outcome: Outcome) -> Result<Self, Refusal> {
        Ok(Self::ended(outcome))
    }

    fn add(&mut self, option: Self) {
        *self = option.before().max(*self);
    }

    fn value(&self) -> Self {
        *self
    }
}
