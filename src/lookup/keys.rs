//! Perfect hashes from a name to its game, and from a set of takes to its answer line.
//!
//! These keys are sparse, so they cannot index an array. Piles can, which is many times faster.

use core::str::FromStr;

use crate::lookup::{Error, Game, Moves};

include!(concat!(env!("OUT_DIR"), "/keys.rs"));

impl Moves {
    /// The answer line, with no buffer: the same text as [`Display`](core::fmt::Display) writes.
    ///
    /// ```
    /// assert_eq!(marbles::winning_moves(4, 6)?.as_str(), "1 3");
    /// # Ok::<(), marbles::Error>(())
    /// ```
    pub fn as_str(self) -> &'static str {
        // The map holds every set that a table can give, in mid-game too.
        LINES.get(&(self.bits() as u32)).copied().unwrap_or_default()
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        GAMES.get(name).copied().ok_or(Error::UnknownGame)
    }
}
