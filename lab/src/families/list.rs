//! The one way to name a game.
#![allow(missing_docs)]

use crate::engine::AnyGame;
use crate::support::words::joined;
use crate::support::{Budget, Refusal, invalid};

/// Each family is asked in turn whether a name is its own.
pub const FAMILIES: &[Entry] =
    &[super::heaps::ENTRY, super::stacks::ENTRY, super::distance::ENTRY, super::pile::ENTRY];

/// The game of a name, under misère play if the flag is set. It is none if the name is not the family's.
pub type Read = fn(&str, bool, Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>>;

#[derive(Clone, Copy)]
pub struct Entry {
    /// How its games are named, for people.
    pub names: &'static str,
    pub read: Read,
}

/// The game that GAME names.
pub fn game(name: &str, budget: Budget) -> Result<Box<dyn AnyGame>, Refusal> {
    game_among(FAMILIES, name, budget)
}

pub fn game_among(
    families: &[Entry],
    name: &str,
    budget: Budget,
) -> Result<Box<dyn AnyGame>, Refusal> {
    let bare = name.strip_suffix("/misere").or(name.strip_suffix("/misère"));
    let found = families
        .iter()
        .find_map(|family| (family.read)(bare.unwrap_or(name), bare.is_some(), budget));
    let names = || joined(families.iter().rev().map(|family| family.names), "; ");
    found.unwrap_or_else(|| invalid!(Malformed, "no game has this name; the games are {}", names()))
}
