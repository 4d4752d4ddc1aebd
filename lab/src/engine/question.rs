//! One position, and a table of them.
#![allow(missing_docs)]

use marbles::Outcome;

use super::{Basis, Move, Player, Position, Solve};
use crate::support::Refusal;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Listing {
    OneMove,
    #[default]
    AllMoves,
}

impl Listing {
    pub(crate) fn most(self) -> usize {
        if self == Self::OneMove { 1 } else { usize::MAX }
    }
}

/// What is wanted beside the outcome.
#[derive(Clone, Copy, Default)]
pub struct Question {
    pub listing: Listing,
    pub grundy: bool,
    pub remoteness: bool,
}

#[derive(Clone, Debug)]
pub struct Solution<M> {
    pub outcome: Outcome,
    /// The winning moves that were asked for. Under misère a position can be won without any.
    pub moves: Vec<M>,
    /// What those two rest on.
    pub basis: Basis,
    pub grundy: Option<u64>,
    pub remoteness: Option<u64>,
}

impl Question {
    pub fn put<S: Solve>(
        self,
        solver: &mut S,
        at: &Position<S>,
        player: Player,
    ) -> Result<Solution<Move<S>>, Refusal> {
        let answer = solver.ask(|solver| self.answer(solver, at, player));
        // A search knows only its own needs.
        if self.grundy || self.remoteness {
            answer.map_err(Refusal::into_lower_bound)
        } else {
            answer
        }
    }

    fn answer<S: Solve>(
        self,
        solver: &mut S,
        at: &Position<S>,
        player: Player,
    ) -> Result<Solution<Move<S>>, Refusal> {
        let grundy = if self.grundy { Some(solver.grundy(at)?.0) } else { None };
        let (moves, basis) = match self.listing {
            Listing::AllMoves => solver.winning_moves(at, player)?,
            Listing::OneMove => {
                solver.winning_move(at, player).map(|(one, basis)| (Vec::from_iter(one), basis))?
            }
        };
        let outcome = if moves.is_empty() {
            solver.search().ending(at, player).unwrap_or(Outcome::Loss)
        } else {
            Outcome::Win
        };
        let remoteness =
            if self.remoteness { Some(solver.remoteness(at, player)?.0) } else { None };
        Ok(Solution { outcome, moves, basis, grundy, remoteness })
    }
}

/// The rows from 0 to `last`, of which the later ones are harder.
///
/// The last two are tried first, so that no table runs out of budget part way. One would not do: in the main game
/// a formula may settle the multiples of k + 1 and no other pile.
pub fn tabulate<T>(
    last: u64,
    mut row: impl FnMut(u64) -> Result<T, Refusal>,
) -> Result<impl Iterator<Item = Result<T, Refusal>>, Refusal> {
    row(last)?;
    row(last.saturating_sub(1))?;
    Ok((0..=last).map(row))
}
