//! What a game in progress asks of a solver.

use alloc::string::String;
use alloc::vec::Vec;

use crate::games::{Player, Ruleset, Search};
use crate::pile::{Pile, Rules, Solver};
use crate::report::strategy::{clearest_take, what_is_left};
use crate::search::Refusal;

pub type Position<E> = <<E as Expert>::Rules as Ruleset>::Position;
pub type Move<E> = <<E as Expert>::Rules as Ruleset>::Move;

/// A solver of one game: the generic search, or a faster one of the game's own.
pub trait Expert {
    type Rules: Ruleset;

    fn rules(&self) -> &Self::Rules;

    /// Winning moves: at least one if there is any.
    fn winning_moves(
        &mut self,
        position: &Position<Self>,
        player: Player,
    ) -> Result<Vec<Move<Self>>, Refusal>;

    fn is_won(&mut self, position: &Position<Self>, player: Player) -> Result<bool, Refusal> {
        if self.rules().moves(position, player).next().is_none() {
            return Ok(self.rules().ending(position, player).is_win());
        }
        Ok(!self.winning_moves(position, player)?.is_empty())
    }

    /// A winning move, or else any legal one.
    fn best_move(
        &mut self,
        position: &Position<Self>,
        player: Player,
    ) -> Result<Option<Move<Self>>, Refusal> {
        let winning = self.winning_moves(position, player)?.pop();
        Ok(winning.or_else(|| self.rules().moves(position, player).next()))
    }

    /// What a winning move leaves and why that is lost, if the move's name does not say so.
    fn what_is_left(
        &mut self,
        _position: &Position<Self>,
        _made: &Move<Self>,
    ) -> Result<Option<String>, Refusal> {
        Ok(None)
    }
}

impl<G: Ruleset> Expert for Search<G> {
    type Rules = G;

    fn rules(&self) -> &G {
        self.rules()
    }

    fn winning_moves(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Move>, Refusal> {
        self.winning_moves(position, player)
    }
}

impl Expert for Solver {
    type Rules = Rules;

    fn rules(&self) -> &Rules {
        self.rules()
    }

    fn winning_moves(&mut self, pile: &Pile, _: Player) -> Result<Vec<u64>, Refusal> {
        self.winning_takes(pile)
    }

    fn best_move(&mut self, pile: &Pile, _: Player) -> Result<Option<u64>, Refusal> {
        clearest_take(self, pile)?.map_or_else(|| self.best_take(pile), |take| Ok(Some(take)))
    }

    fn what_is_left(&mut self, pile: &Pile, &take: &u64) -> Result<Option<String>, Refusal> {
        what_is_left(self, pile, take).map(Some)
    }
}
