//! The questions that a game of any type answers.

use marbles::Outcome;

use super::{AnyPosition, Asked, Typed};
use crate::engine::values::SharedForm;
use crate::engine::{
    AnyMove, ExactPeriod, Family, Found, MAX_LISTED_HEAP, Player, Question, Sequence, Solution,
    Solve, TypedMove,
};
use crate::input::Digits;
use crate::support::{Meter, Natural, invalid};

/// What a game's [`Solve`] finds. Each call is one question, unless it is made within another.
pub trait AnySolver {
    /// What is left of the budget.
    fn meter(&mut self) -> &mut Meter;

    /// Drops all that has been solved.
    fn forget(&mut self);

    /// Who wins, by which moves, and whatever else is asked.
    fn solve(
        &mut self,
        at: &AnyPosition,
        player: Player,
        question: Question,
    ) -> Asked<Solution<AnyMove>>;

    /// Who wins, and what that rests on.
    fn outcome(&mut self, at: &AnyPosition, player: Player) -> Found<Outcome>;
    /// A sequence's term as a number: 1 for a win, and for the moves their count.
    fn term(&mut self, at: &AnyPosition, player: Player, sequence: Sequence) -> Asked<u64>;

    /// A winning move, or else any that is legal.
    fn best_move(&mut self, at: &AnyPosition, player: Player) -> Asked<Option<AnyMove>>;

    /// The moves that leave this Grundy value.
    fn moves_to(&mut self, at: &AnyPosition, value: u64) -> Asked<Vec<AnyMove>>;

    /// The Grundy values of a position's heaps under normal play, if a theorem shows that they are tame.
    fn tame_values(&mut self, at: &AnyPosition) -> Asked<Option<Vec<u64>>>;

    /// The moves that give one of those heaps another value.
    fn tame_moves(&mut self, at: &AnyPosition, heap: usize, value: u64) -> Asked<Vec<AnyMove>>;

    /// The canonical form, under normal play.
    fn value(&mut self, at: &AnyPosition) -> Asked<SharedForm>;

    /// The proven period of a sequence over the fresh piles.
    fn period(&mut self, sequence: Sequence) -> Asked<ExactPeriod>;

    /// A pile with the same term as one that may have very many digits.
    fn equivalent_pile(&mut self, size: &Digits, sequence: Sequence) -> Asked<Natural>;

    /// The least steps to list the winning moves of one pile, among those up to `last`.
    fn steps_per_row(&mut self, last: u64) -> Asked<u64>;
}

impl<S: Solve<Game: Family> + Send> AnySolver for Typed<S> {
    fn meter(&mut self) -> &mut Meter {
        self.solver.meter()
    }

    fn forget(&mut self) {
        self.solver.forget();
    }

    fn solve(
        &mut self,
        at: &AnyPosition,
        player: Player,
        question: Question,
    ) -> Asked<Solution<AnyMove>> {
        if question.grundy {
            self.about.require_grundy_values()?;
        }
        let Solution { outcome, moves, basis, grundy, remoteness } =
            question.put(&mut self.solver, at.get(), player)?;
        Ok(Solution { outcome, moves: all_as_any(moves), basis, grundy, remoteness })
    }

    fn outcome(&mut self, at: &AnyPosition, player: Player) -> Found<Outcome> {
        self.solver.ask(|it| it.outcome(at.get(), player))
    }

    fn term(&mut self, at: &AnyPosition, player: Player, sequence: Sequence) -> Asked<u64> {
        match sequence {
            Sequence::Outcome => Ok(self.outcome(at, player)?.0.is_win().into()),
            Sequence::Moves => match self.solve(at, player, Question::default())?.moves {
                moves if moves.iter().any(AnyMove::is_sample) => {
                    invalid!(OutOfRange, "splits are counted only on heaps up to {MAX_LISTED_HEAP}")
                }
                moves => Ok(moves.len() as u64),
            },
            Sequence::Grundy => {
                self.about.require_grundy_values()?;
                Ok(self.solver.ask(|it| it.grundy(at.get()))?.0)
            }
            Sequence::Remoteness => Ok(self.solver.ask(|it| it.remoteness(at.get(), player))?.0),
        }
    }

    fn best_move(&mut self, at: &AnyPosition, player: Player) -> Asked<Option<AnyMove>> {
        Ok(self.solver.ask(|it| it.best_move(at.get(), player))?.map(TypedMove::into_any))
    }

    fn moves_to(&mut self, at: &AnyPosition, value: u64) -> Asked<Vec<AnyMove>> {
        self.solver.ask(|it| it.moves_to(at.get(), value)).map(all_as_any)
    }

    fn tame_values(&mut self, at: &AnyPosition) -> Asked<Option<Vec<u64>>> {
        self.solver.ask(|it| it.tame_values(at.get()))
    }

    fn tame_moves(&mut self, at: &AnyPosition, heap: usize, value: u64) -> Asked<Vec<AnyMove>> {
        self.solver.ask(|it| it.tame_moves(at.get(), heap, value)).map(all_as_any)
    }

    fn value(&mut self, at: &AnyPosition) -> Asked<SharedForm> {
        self.solver.ask(|it| it.value(at.get()))
    }

    fn period(&mut self, sequence: Sequence) -> Asked<ExactPeriod> {
        self.about.require_piles()?;
        if sequence == Sequence::Grundy {
            self.about.require_grundy_values()?;
        }
        self.solver.ask(|it| it.proven_period(sequence))
    }

    fn equivalent_pile(&mut self, size: &Digits, sequence: Sequence) -> Asked<Natural> {
        size.natural_or(|| self.solver.ask(|it| it.equivalent_pile(size, sequence)))
    }

    fn steps_per_row(&mut self, last: u64) -> Asked<u64> {
        self.solver.ask(|it| it.steps_per_row(last))
    }
}

fn all_as_any<M: TypedMove>(moves: Vec<M>) -> Vec<AnyMove> {
    moves.into_iter().map(M::into_any).collect()
}
