//! The look-up: packed tables that were solved at build time, and the types that they answer in.
//!
//! This module needs no heap and imports nothing from outside itself. The library, the program
//! `marbles` and `build.rs` each include it. Only the library adds `keys.rs`, which uses `phf`.

mod error;
pub(crate) mod format;
mod game;
mod moves;
mod period;
pub(crate) mod resist;
// `build.rs` writes the tables, so it includes the folder without them.
#[cfg(tables_are_built)]
mod table;

pub use error::Error;
pub use game::{Game, MAX_K};
pub use moves::{Moves, MovesIter, Outcome};
pub use period::Period;
#[cfg(tables_are_built)]
pub(crate) use table::shelves::{LONGEST_LINE, MOST_FOLDED_ROWS};
#[cfg(tables_are_built)]
pub use table::{Table, winning_moves};
