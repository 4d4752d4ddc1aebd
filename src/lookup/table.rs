//! The tables that were solved at build time.

use core::fmt;

use super::format::{Rows, Shelf};
use super::resist::{CANDIDATES, Resistance};
use super::{Error, Game, Moves, Outcome, Period};

/// One shelf for each game, in statics of its own so that the linker can drop the unused ones.
pub(super) mod shelves {
    use crate::lookup::format::{Entry, Shelf};

    include!(concat!(env!("OUT_DIR"), "/shelves.rs"));
}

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
/// If `k` is 0 or above [`MAX_K`](super::MAX_K).
#[inline]
pub const fn winning_moves(k: u32, n: u64) -> Result<Moves, Error> {
    match shelves::MARBLES.rows(k) {
        Some(rows) => Ok(Moves(rows.get(n))),
        None => Err(Error::KOutOfRange(k)),
    }
}

/// The answers of one game for one k. It is checked once, so its look-ups cannot fail.
///
/// In mid-game, `last` is the opponent's last take, or `None` on a fresh pile. A `last` that is no
/// take of the game bans nothing.
///
/// ```
/// use marbles::{Game, Outcome, Table};
///
/// let table = Table::new(Game::Marbles, 4)?;
/// assert_eq!(table.winning_moves(6).to_string(), "1 3");
///
/// // The opponent has just taken 3.
/// assert_eq!(table.winning_takes(6, Some(3)).to_string(), "1");
/// assert_eq!(table.outcome_at(3, Some(3)), Outcome::Loss);
/// assert!(table.legal_takes(3, Some(3)).eq([1, 2]));
/// assert_eq!(table.best_take(6, Some(3)), Some(1));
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
    /// If `k` is 0 or above [`MAX_K`](super::MAX_K).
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
        self.rows.period()
    }

    /// Every winning take on a fresh pile of `n`.
    #[inline]
    pub const fn winning_moves(&self, n: u64) -> Moves {
        Moves(self.rows.get(n))
    }

    /// Who wins a fresh pile of `n`.
    #[inline]
    pub const fn outcome(&self, n: u64) -> Outcome {
        self.outcome_at(n, None)
    }

    /// Every winning take on a pile of `n` in mid-game.
    #[inline]
    pub const fn winning_takes(&self, n: u64, last: Option<u64>) -> Moves {
        self.winning_moves(n).without(self.ban(last))
    }

    /// Who wins a pile of `n` in mid-game.
    #[inline]
    pub const fn outcome_at(&self, n: u64, last: Option<u64>) -> Outcome {
        let only_take_is_banned = self.ban(last) == 1 && (n == 1 || self.k() == 1);
        let wins_by_being_stuck = self.game.is_misere() && (n == 0 || only_take_is_banned);
        Outcome::win_if(wins_by_being_stuck || !self.winning_takes(n, last).is_empty())
    }

    /// The legal takes on a pile of `n`, in ascending order.
    pub fn legal_takes(&self, n: u64, last: Option<u64>) -> impl Iterator<Item = u64> + use<> {
        self.legal(n, last).takes()
    }

    /// A take for a player who wants to win, or none if no take is legal.
    ///
    /// It is a winning take if there is one. Otherwise it leaves the opponent few replies that win.
    /// Which take that is may change between releases.
    pub const fn best_take(&self, n: u64, last: Option<u64>) -> Option<u64> {
        const { assert!(super::MAX_K as usize <= CANDIDATES) };
        if let Some(highest) = self.winning_takes(n, last).bits().checked_ilog2() {
            return Some(highest as u64 + 1);
        }
        let mut resistance = Resistance::NONE;
        let mut takes = self.legal(n, last);
        while let Some(first) = takes.first() {
            let take = first as u64;
            let winning = self.winning_takes(n - take, Some(take)).len();
            resistance.weigh(take, winning as u64, self.legal(n - take, Some(take)).len() as u64);
            takes = takes.without(first);
        }
        resistance.take
    }

    const fn legal(&self, n: u64, last: Option<u64>) -> Moves {
        let largest = if n < self.k() as u64 { n } else { self.k() as u64 };
        Moves((1 << largest) - 1).without(self.ban(last))
    }

    /// The banned take, or 0.
    #[inline]
    const fn ban(&self, last: Option<u64>) -> u32 {
        match last {
            Some(take) if self.game.is_no_repeat() && take <= self.k() as u64 => take as u32,
            _ => 0,
        }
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
