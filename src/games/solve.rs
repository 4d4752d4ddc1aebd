//! The one way to ask about a game. Unstable: public only for the programs.
#![allow(missing_docs)]

use alloc::vec::Vec;

use super::{Basis, Player, Ruleset, Search};
use crate::lookup::Outcome;
use crate::search::Refusal;

pub type Position<S> = <<S as Solve>::Game as Ruleset>::Position;
pub type Move<S> = <<S as Solve>::Game as Ruleset>::Move;

/// An answer and what it rests on, or why there is none.
pub type Found<T> = Result<(T, Basis), Refusal>;

/// A solver of one game, which remembers what it has solved.
///
/// Each answer comes from the generic [`Search`], unless the game has a faster way. One that finds
/// winning moves faster gets the outcome from them.
pub trait Solve {
    type Game: Ruleset;

    fn rules(&self) -> &Self::Game;
    fn search(&mut self) -> &mut Search<Self::Game>;

    /// Every winning move.
    fn winning_moves(&mut self, at: &Position<Self>, player: Player) -> Found<Vec<Move<Self>>> {
        self.search().afresh(|search| search.winning_moves(at, player))
    }

    /// One winning move, if there is any.
    fn winning_move(&mut self, at: &Position<Self>, player: Player) -> Found<Option<Move<Self>>> {
        self.winning_moves(at, player).map(|(moves, basis)| (moves.into_iter().next(), basis))
    }

    fn outcome(&mut self, at: &Position<Self>, player: Player) -> Found<Outcome> {
        let (winning, basis) = self.winning_move(at, player)?;
        let by_moves = Outcome::win_if(winning.is_some());
        Ok((self.search().ending(at, player).unwrap_or(by_moves), basis))
    }

    fn grundy(&mut self, at: &Position<Self>) -> Found<u64> {
        self.search().afresh(|search| search.grundy(at).map(u64::from))
    }

    /// The moves that are left when the winner hurries and the loser delays.
    fn remoteness(&mut self, at: &Position<Self>, player: Player) -> Found<u64> {
        self.search().afresh(|search| search.remoteness(at, player))
    }

    /// The move to play or to suggest: a winning one, or else any that is legal.
    fn best_move(
        &mut self,
        at: &Position<Self>,
        player: Player,
    ) -> Result<Option<Move<Self>>, Refusal> {
        let (winning, _) = self.winning_move(at, player)?;
        Ok(winning.or_else(|| self.rules().moves(at, player).next()))
    }
}

impl<G: Ruleset> Solve for Search<G> {
    type Game = G;

    fn rules(&self) -> &G {
        self.rules()
    }

    fn search(&mut self) -> &mut Self {
        self
    }

    fn outcome(&mut self, at: &G::Position, player: Player) -> Found<Outcome> {
        self.afresh(|search| search.outcome(at, player))
    }
}
