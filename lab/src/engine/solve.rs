//! A solver: the methods of a game, with the generic search as the last.

use marbles::Outcome;

use super::values::{Forms, SharedForm};
use super::{Basis, ExactPeriod, Player, Ruleset, Search, Sequence};
use crate::input::Digits;
use crate::support::memo::LOOK_UP_STEPS;
use crate::support::{Limit, Meter, Natural, Refusal, Unknown};

/// A position of the game that `S` solves.
pub type Position<S> = <<S as Solve>::Game as Ruleset>::Position;
/// A move of that game.
pub type Move<S> = <<S as Solve>::Game as Ruleset>::Move;

/// An answer and what it rests on, or why there is none.
pub type Found<T> = Result<(T, Basis), Refusal>;

/// A solver of one game, which remembers what it has solved.
///
/// Each answer comes from the generic [`Search`], unless the game has a faster way. One that finds
/// winning moves faster gets the outcome from them.
pub trait Solve {
    /// The rules that it solves.
    type Game: Ruleset;

    /// Those rules, as they were given.
    fn rules(&self) -> &Self::Game;
    /// The method of last resort.
    fn search(&mut self) -> &mut Search<Self::Game>;

    /// What every method charges for its steps and memory.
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
        question: impl FnMut(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        as_one_question(self, Self::meter, Self::forget, question)
    }

    /// Lets this solver work on another's question, with that one's meter.
    fn borrowing<T>(&mut self, meter: &mut Meter, work: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(self.meter(), meter);
        let result = work(self);
        std::mem::swap(self.meter(), meter);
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

    /// Who wins, if this player is to move.
    fn outcome(&mut self, at: &Position<Self>, player: Player) -> Found<Outcome> {
        let (winning, basis) = self.winning_move(at, player)?;
        let by_moves = Outcome::win_if(winning.is_some());
        Ok((self.search().ending(at, player).unwrap_or(by_moves), basis))
    }

    /// The Grundy value, in an impartial game under normal play.
    fn grundy(&mut self, at: &Position<Self>) -> Found<u64> {
        Ok((self.search().grundy(at)?.into(), Basis::Search))
    }

    /// The moves that are left when the winner hurries and the loser delays.
    fn remoteness(&mut self, at: &Position<Self>, player: Player) -> Found<u64> {
        Ok((self.search().remoteness(at, player)?, Basis::Search))
    }

    /// The moves that leave a position with this Grundy value, which may be above its own.
    fn moves_to(&mut self, at: &Position<Self>, value: u64) -> Result<Vec<Move<Self>>, Refusal> {
        // This refuses a position whose moves are too many to list.
        self.grundy(at)?;
        let mut found = Vec::new();
        for mv in Vec::from_iter(self.rules().moves(at, Player::Left)) {
            let next = self.rules().after(at, Player::Left, &mv);
            self.meter().spend(LOOK_UP_STEPS)?;
            if self.grundy(&next)?.0 == value && !found.contains(&mv) {
                found.push(mv);
            }
        }
        Ok(found)
    }

    /// The Grundy values of a position's heaps under normal play, if a theorem shows that they are tame.
    fn tame_values(&mut self, _at: &Position<Self>) -> Result<Option<Vec<u64>>, Refusal> {
        Ok(None)
    }

    /// The moves that give one of those heaps another value.
    fn tame_moves(
        &mut self,
        _at: &Position<Self>,
        _heap: usize,
        _value: u64,
    ) -> Result<Vec<Move<Self>>, Refusal> {
        Ok(Vec::new())
    }

    /// The canonical form of a position under normal play.
    fn value(&mut self, at: &Position<Self>) -> Result<SharedForm, Refusal> {
        let (rules, meter) = self.search().parts();
        Forms::lent(meter, |forms| forms.of(rules, at).map(|value| forms.share(value)))
    }

    /// The least start and period of a sequence over the fresh piles.
    fn proven_period(&mut self, _sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        Err(Limit::Size.because(0, "the lab has no proof of a period for this game"))
    }

    /// A pile with the same term of a sequence as one that has very many digits.
    fn equivalent_pile(&mut self, size: &Digits, _sequence: Sequence) -> Result<Natural, Refusal> {
        size.as_str().parse()
    }

    /// The least steps to list the winning moves of each pile up to `last`, for one pile.
    fn steps_per_row(&mut self, _last: u64) -> Result<u64, Refusal> {
        Ok(0)
    }

    /// A sentence on why a position is won or lost, if the game has a short reason.
    fn reason(&mut self, _at: &Position<Self>) -> Result<Option<String>, Refusal> {
        Ok(None)
    }

    /// What a winning move leaves and why that is lost, if the move's name does not say so.
    fn what_is_left(
        &mut self,
        _at: &Position<Self>,
        _made: &Move<Self>,
    ) -> Result<Option<String>, Refusal> {
        Ok(None)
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

/// [`Solve::ask`], for a solver of any type.
pub(super) fn as_one_question<S: ?Sized, T>(
    solver: &mut S,
    meter: fn(&mut S) -> &mut Meter,
    forget: fn(&mut S),
    mut question: impl FnMut(&mut S) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let is_new = meter(solver).open();
    let mut may_forget = is_new && meter(solver).held() > 0;
    loop {
        match question(solver) {
            Err(Refusal::Unknown(Unknown { limit: Limit::Memory, .. })) if may_forget => {
                forget(solver)
            }
            answer => {
                if is_new {
                    meter(solver).close();
                }
                return answer;
            }
        }
        may_forget = false;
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
