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
//! | Feature | Adds |
//! |---|---|
//! | `full-tables` (default) | Tables up to k = 32, and unfolded rows for k ≤ 10 and n ≤ 9000 |
//! | `alloc` | The modules `solve`, `emit` and `count`, and the rest of [`games`] |
//! | `cli` (default) | The binary `marbles-lab`, and `alloc` |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod error;
mod game;
pub mod games;
mod moves;
mod period;
mod table;

#[cfg(feature = "alloc")]
mod budget;
#[cfg(feature = "alloc")]
pub mod count;
#[cfg(feature = "alloc")]
mod memo;
#[cfg(feature = "alloc")]
mod natural;
#[cfg(feature = "alloc")]
mod notation;
#[cfg(feature = "alloc")]
mod refusal;
#[cfg(feature = "alloc")]
mod rules;
#[cfg(feature = "alloc")]
mod set;
#[cfg(feature = "alloc")]
pub mod solve;

// Public for the binaries and the fuzzer only: it may change in any release.
#[doc(hidden)]
pub mod query;

pub use error::Error;
pub use game::Game;
pub use moves::{Moves, MovesIter, Outcome};
pub use period::Period;
pub use table::{MAX_K, Table, winning_moves};

#[cfg(feature = "alloc")]
pub use {
    budget::Budget,
    natural::Natural,
    refusal::{Limit, Refusal, Unknown},
    rules::Rules,
    set::Set,
    table::emit,
};

/// Runs the Rust examples of the README and the docs.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
struct Examples;
