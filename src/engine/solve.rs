//! The one way to ask about a game. Unstable: public only for the programs.
#![allow(missing_docs)]

use alloc::vec::Vec;

use super::{Basis, Player, Ruleset, Search};
use crate::lookup::Outcome;
use crate::support::{Limit, Meter, Refusal, Unknown};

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

    fn meter(&mut self) -> &mut Meter {
        self.search().parts().1
    }

    /// Drops all that has been solved, and so frees the meter's memory.
    fn forget(&mut self) {
        self.search().forget();
    }

    /// Puts one question, which gets all the steps. A question within it gets only what is left.
    ///
    /// What earlier questions have left in memory goes if there is too little room beside it.
    fn ask<T>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if !self.meter().open() {
            return question(self);
        }
        let remembers = self.meter().held() > 0;
        let answer = match question(self) {
            Err(Refusal::Unknown(Unknown { limit: Limit::Memory, .. })) if remembers => {
                self.forget();
                question(self)
            }
            answer => answer,
        };
        self.meter().close();
        answer
    }

    /// Lets this solver work on another's question, with that one's meter.
    fn borrowing<T>(&mut self, meter: &mut Meter, work: impl FnOnce(&mut Self) -> T) -> T {
        core::mem::swap(self.meter(), meter);
        let result = work(self);
        core::mem::swap(self.meter(), meter);
        result
    }

    /// Every winning move.
    fn winning_moves(&mut self, at: &Position<Self>, player: Player) -> Found<Vec<Move<Self>>> {
        Ok((self.search().winning_moves(at, player)?, Basis::Search))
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
        Ok((self.search().grundy(at)?.into(), Basis::Search))
    }

    /// The moves that are left when the winner hurries and the loser delays.
    fn remoteness(&mut self, at: &Position<Self>, player: Player) -> Found<u64> {
        Ok((self.search().remoteness(at, player)?, Basis::Search))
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
        Ok((self.outcome(at, player)?, Basis::Search))
    }
}
