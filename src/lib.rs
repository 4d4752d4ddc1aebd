//! Winning moves of take-away games, solved at build time and looked up in O(1).
//!
//! In the main game two players take turns to remove 1 to k marbles from a pile of n. Nobody may
//! take the amount that the opponent has just taken, and a player with no legal take loses.
//!
//! ```
//! let moves = marbles::winning_moves(4, 6)?;
//! assert_eq!(moves.bits(), 0b101);
//! assert_eq!(moves.to_string(), "1 3");
//! # Ok::<(), marbles::Error>(())
//! ```
//!
//! A [`Table`] answers in mid-game too, and for each of the four [`Game`]s. Look-ups need neither
//! std nor a heap, and never panic.
//!
//! The default feature `full-tables` holds tables up to k = 32, and unfolded rows for k ≤ 10 and
//! n ≤ 9000. Without it the tables take a few hundred bytes, and k is at most 10.
//!
//! The package `marbles-lab` solves other rules at run time.

#![no_std]

// The program `marbles` includes these two folders, and no other part of the library.
mod lookup;
#[doc(hidden)]
pub mod query;

mod bulk;
// Declared here, so that the program links no other crate.
#[path = "lookup/keys.rs"]
mod keys;

#[doc(hidden)]
pub use bulk::Lanes;
pub use bulk::PileSize;
pub use lookup::{Error, Game, MAX_K, Moves, MovesIter, Outcome, Period, Table, winning_moves};

/// Unstable: what the package `marbles-lab` shares with this one.
#[cfg(feature = "internals")]
#[doc(hidden)]
#[path = ""]
pub mod internals {
    pub mod patient;
    pub mod proof;

    pub use crate::lookup::resist::{CANDIDATES, Resistance};
}

#[cfg(feature = "internals")]
extern crate std;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
struct Examples;
