//! What the three games must tell about themselves, so that all else is written once.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::games::{Basis, Building, BuildingPosition, Circular, Ruleset, Slow, StackGame};
use crate::search::Refusal;

pub trait Described: StackGame + Ruleset<Move = Vec<u64>> + Clone {
    fn in_words(&self) -> String;

    /// The position with these stacks, if the game can be played on them.
    fn start(&self, stacks: &[u64]) -> Result<Self::Position, Refusal>;

    fn stacks(position: &Self::Position) -> &[u64];

    /// The game to ask about the stacks of a position in mid-play.
    fn at(&self, _position: &Self::Position) -> Self {
        self.clone()
    }

    /// What the stacks do not show of a position.
    fn remark(_position: &Self::Position) -> Option<String> {
        None
    }

    /// The family of a lost position, in a game whose formula has families.
    fn family_of(&self, _stacks: &[u64]) -> Option<u8> {
        None
    }
}

pub(super) fn rules_in_words(game: &impl Described, is_misere: bool) -> String {
    game.in_words() + if is_misere { " Misere play: a player with no move wins." } else { "" }
}

/// What a reader should know before trusting a basis.
pub(super) fn caveat(basis: Basis) -> &'static str {
    match basis {
        Basis::Fitted => " (a formula that agrees with search where it was checked; no proof seen)",
        Basis::Conjecture => " (not proven)",
        Basis::Search | Basis::Formula => "",
    }
}

impl Described for Circular {
    fn in_words(&self) -> String {
        format!(
            "Circular Nim: lower any of the stacks in a window of {} on the circle.",
            self.window
        )
    }

    fn start(&self, stacks: &[u64]) -> Result<Vec<u64>, Refusal> {
        self.check(stacks.len()).map(|()| stacks.into())
    }

    fn stacks(position: &Vec<u64>) -> &[u64] {
        position
    }

    fn family_of(&self, stacks: &[u64]) -> Option<u8> {
        self.family(stacks)
    }
}

impl Described for Slow {
    fn in_words(&self) -> String {
        format!(
            "Slow SetNim: take one token from each of j stacks, for any j in {{{}}}.",
            self.sizes
        )
    }

    fn start(&self, stacks: &[u64]) -> Result<Vec<u64>, Refusal> {
        self.check(stacks.len()).map(|()| stacks.into())
    }

    fn stacks(position: &Vec<u64>) -> &[u64] {
        position
    }
}

impl Described for Building {
    fn in_words(&self) -> String {
        format!(
            "Building Nim: add one token a turn until the stacks hold {}, then play Nim.",
            self.tokens
        )
    }

    fn start(&self, stacks: &[u64]) -> Result<BuildingPosition, Refusal> {
        self.position(stacks)
    }

    fn stacks(position: &BuildingPosition) -> &[u64] {
        &position.stacks
    }

    /// Stacks that the Nim has lowered are those of a game with fewer tokens.
    fn at(&self, position: &BuildingPosition) -> Self {
        Self { tokens: position.stacks.iter().sum::<u64>() + position.unplaced }
    }

    fn remark(position: &BuildingPosition) -> Option<String> {
        Some(match position.unplaced {
            0 => "Nim: lower one stack".into(),
            left => format!("{left} left to place"),
        })
    }
}
