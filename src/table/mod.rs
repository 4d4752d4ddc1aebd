//! The tables that were solved at build time.

#[cfg(feature = "alloc")]
pub mod emit;
mod format;
mod keys;
#[cfg(feature = "alloc")]
mod pack;

use core::fmt;

use crate::{Error, Game, Moves, Outcome, Period};
use format::{Rows, Shelf};

/// One shelf for each game, in statics of its own so that the linker can drop the unused ones.
mod shelves {
    use super::format::{Entry, Shelf};

    include!(concat!(env!("OUT_DIR"), "/shelves.rs"));
}

/// The largest k that has a table: 32 with the feature `full-tables`, and 10 without.
pub const MAX_K: u32 = shelves::MAX_K;

/// Every winning first take in the main game, where a turn takes 1 to `k` from a pile of `n`.
///
/// ```
/// const MOVES: u64 = match marbles::winning_moves(5, 37) {
///     Ok(moves) => moves.bits(),
///     Err(_) => panic!("5 is within range"),
/// };
/// assert_eq!(MOVES, 0b1000);
/// ```
///
/// # Errors
/// If `k` is 0 or above [`MAX_K`].
#[inline]
pub const fn winning_moves(k: u32, n: u64) -> Result<Moves, Error> {
    match shelves::MARBLES.rows(k) {
        Some(rows) => Ok(Moves(rows.get(n))),
        None => Err(Error::KOutOfRange(k)),
    }
}

/// The answers of one game for one k. It is checked once, so its look-ups cannot fail.
///
/// ```
/// use marbles::{Game, Outcome, Table};
///
/// let table = Table::new(Game::Marbles, 4)?;
/// assert_eq!(table.winning_moves(6).to_string(), "1 3");
/// assert_eq!(table.winning_replies(6, 3).to_string(), "1");
/// assert_eq!(table.outcome_after(3, 3), Outcome::Loss);
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Table {
    game: Game,
    rows: Rows<'static>,
}

impl Table {
    /// The table of `game` when a turn takes 1 to `k`.
    ///
    /// # Errors
    /// If `k` is 0 or above [`MAX_K`].
    #[inline]
    pub const fn new(game: Game, k: u32) -> Result<Self, Error> {
        let shelf: Shelf<'static> = match game {
            Game::Marbles => shelves::MARBLES,
            Game::MisereMarbles => shelves::MISERE_MARBLES,
            Game::Bachet => shelves::BACHET,
            Game::MatchPicking => shelves::MATCH_PICKING,
        };
        match shelf.rows(k) {
            Some(rows) => Ok(Self { game, rows }),
            None => Err(Error::KOutOfRange(k)),
        }
    }

    /// The game.
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The largest take.
    pub const fn k(&self) -> u32 {
        self.rows.width
    }

    /// The least period of the winning moves.
    pub const fn period(&self) -> Period {
        self.rows.period
    }

    /// Every winning take on a fresh pile of `n`.
    #[inline]
    pub const fn winning_moves(&self, n: u64) -> Moves {
        Moves(self.rows.get(n))
    }

    /// Every winning take on a pile of `n` when the opponent has just taken `last`.
    ///
    /// A `last` that is no take, such as 0, bans nothing.
    #[inline]
    pub const fn winning_replies(&self, n: u64, last: u32) -> Moves {
        let moves = self.winning_moves(n);
        if self.game.is_no_repeat() { moves.without(last) } else { moves }
    }

    /// Who wins a fresh pile of `n`.
    #[inline]
    pub const fn outcome(&self, n: u64) -> Outcome {
        self.outcome_after(n, 0)
    }

    /// Who wins a pile of `n` when the opponent has just taken `last`.
    #[inline]
    pub const fn outcome_after(&self, n: u64, last: u32) -> Outcome {
        let only_take_is_banned =
            self.game.is_no_repeat() && last == 1 && (n == 1 || self.k() == 1);
        let wins_by_being_stuck = self.game.is_misere() && (n == 0 || only_take_is_banned);
        Outcome::win_if(wins_by_being_stuck || !self.winning_replies(n, last).is_empty())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({}:{})", self.game, self.k())
    }
}

#[cfg(test)]
mod tests {
    use super::shelves::*;

    #[test]
    fn sizes_are_those_in_the_docs() {
        let sizes = [MARBLES, MISERE_MARBLES, BACHET, MATCH_PICKING]
            .map(|shelf| (shelf.bytes.len(), size_of_val(shelf.entries)));
        if cfg!(feature = "full-tables") {
            assert_eq!(sizes, [(76_617, 384), (16_157, 384), (1515, 384), (1575, 384)]);
        } else {
            assert_eq!(sizes, [(224, 120), (272, 120), (66, 120), (71, 120)]);
        }
    }
}
