//! A game of any type, with its solver. The faces see only this.
//!
//! Hot loops stay typed inside each method, so a question costs one virtual call.

mod about;
mod position;
mod rules;
mod solver;
mod wording;

pub use about::About;
pub use position::AnyPosition;
pub use rules::AnyRules;
pub use solver::AnySolver;
pub use wording::AnyWording;

use super::solve::as_one_question;
use super::{AnyMove, Family, Move, Ruleset, Solve, TypedMove};
use crate::support::{Meter, Refusal};

type Asked<T> = Result<T, Refusal>;

/// A game's rules, its solver and its English. Its positions and moves go only to the game that gave them.
pub trait AnyGame: AnyRules + AnySolver + AnyWording + Send {}

impl<S: Solve<Game: Family> + Send> AnyGame for Typed<S> {}

impl dyn AnyGame {
    /// Hides the type of a solver.
    pub fn new<S: Solve<Game: Family> + Send + 'static>(mut solver: S) -> Box<Self> {
        let is_misere = solver.search().is_misere();
        let rules = solver.rules();
        let [name, in_words] = rules.described(is_misere);
        let about = About {
            name,
            in_words,
            instruction: rules.instruction(),
            played_on: S::Game::PLAYED_ON,
            words: S::Game::WORDS,
            is_misere,
            is_impartial: rules.is_impartial(),
            is_on_circle: rules.is_on_circle(),
            lists_takes: Move::<S>::IS_TAKE,
        };
        Box::new(Typed { solver, about })
    }

    /// Lets this game work on another's question, as [`Solve::borrowing`] does.
    pub(crate) fn borrowing<T>(
        &mut self,
        meter: &mut Meter,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        std::mem::swap(self.meter(), meter);
        let result = work(self);
        std::mem::swap(self.meter(), meter);
        result
    }

    /// Makes one question of several calls, as [`Solve::ask`] does.
    pub fn ask<T>(&mut self, question: impl FnMut(&mut Self) -> Asked<T>) -> Asked<T> {
        as_one_question(self, Self::meter, Self::forget, question)
    }
}

/// What lies behind the interface.
struct Typed<S> {
    solver: S,
    about: About,
}

fn own<M: TypedMove>(mv: &AnyMove) -> M {
    M::of(mv).expect("a move is given to the game that made it")
}
