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

#![no_std]

mod error;
mod game;
mod moves;
mod period;
mod table;

// Public for the binaries and the fuzzer only: it may change in any release.
#[doc(hidden)]
pub mod query;

pub use error::Error;
pub use game::Game;
pub use moves::{Moves, MovesIter, Outcome};
pub use period::Period;
pub use table::{MAX_K, Table, winning_moves};
