//! A board of a distance game, on which either player may start.
#![allow(missing_docs)]

use super::{BoardSolver, Class};
use crate::engine::values::Thermograph;
use crate::engine::{Player, Question, Ruleset, Solution, Solve};
use crate::support::Refusal;

/// What is asked beside who wins.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub value: bool,
    pub temperature: bool,
    pub remoteness: bool,
}

pub struct BoardSolution {
    pub class: Class,
    /// When Left starts, and when Right does.
    pub sides: [Solution<usize>; 2],
    /// The canonical form, if it was asked for. This and the next may be unknown where the class is not.
    pub value: Option<Result<String, Refusal>>,
    pub thermograph: Option<Result<Thermograph, Refusal>>,
}

impl BoardSolution {
    pub fn of(solver: &mut BoardSolver, extras: Extras) -> Result<Self, Refusal> {
        solver.ask(|solver| Self::answer(solver, extras))
    }

    fn answer(solver: &mut BoardSolver, extras: Extras) -> Result<Self, Refusal> {
        let Extras { value, temperature, remoteness } = extras;
        let start = solver.rules().start.clone();
        let is_impartial = solver.rules().is_impartial();
        let form = match (value || temperature).then(|| solver.value(&start)) {
            Some(Err(refusal)) if is_impartial || !refusal.is_spent() => return Err(refusal),
            form => form,
        };
        let value = form.clone().filter(|_| value).map(|form| form?.text());
        let thermograph =
            form.filter(|_| temperature).map(|form| form?.thermograph(solver.meter()));
        let question = Question { grundy: is_impartial, remoteness, ..Question::default() };
        let left = question.put(solver, &start, Player::Left)?;
        let right = question.put(solver, &start, Player::Right)?;
        let class = Class::of([left.outcome.is_win(), right.outcome.is_win()]);
        Ok(Self { class, sides: [left, right], value, thermograph })
    }

    /// Fails if something that was asked for is unknown.
    pub fn status(self) -> Result<(), Refusal> {
        self.thermograph.transpose().map_err(|it| it.about("the temperature"))?;
        self.value.transpose().map(drop).map_err(|it| it.about("the value"))
    }
}
