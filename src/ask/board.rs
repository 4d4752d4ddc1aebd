//! A board of a distance game, on which either player may start.

use alloc::string::String;

use super::{Question, Solution};
use crate::engine::{Player, Ruleset, Solve};
use crate::families::distance::{BoardSolver, Class};
use crate::support::Refusal;

pub struct BoardSolution {
    pub class: Class,
    /// When Left starts, and when Right does.
    pub sides: [Solution<usize>; 2],
    /// The canonical form, if it was asked for. It may be unknown where the class is not.
    pub value: Option<Result<String, Refusal>>,
}

impl BoardSolution {
    pub fn of(solver: &mut BoardSolver, value: bool, remoteness: bool) -> Result<Self, Refusal> {
        solver.ask(|solver| Self::answer(solver, value, remoteness))
    }

    fn answer(solver: &mut BoardSolver, value: bool, remoteness: bool) -> Result<Self, Refusal> {
        let (start, is_impartial) = (solver.rules().start.clone(), solver.rules().is_impartial());
        let value = match value.then(|| solver.value(&start)) {
            Some(Err(refusal)) if is_impartial || !refusal.is_spent() => return Err(refusal),
            value => value,
        };
        let question = Question { grundy: is_impartial, remoteness, ..Question::default() };
        let left = question.put(solver, &start, Player::Left)?;
        let right = question.put(solver, &start, Player::Right)?;
        let class = Class::of([left.outcome.is_win(), right.outcome.is_win()]);
        Ok(Self { class, sides: [left, right], value })
    }
}
