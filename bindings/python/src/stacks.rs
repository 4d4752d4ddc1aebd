//! Circular Nim, Slow SetNim and Building Nim.

use marbles::games::{Building, Circular, Slow};
use marbles::report::stacks::{Described, Finding, Formula, Question, Solution, Survey};
use pyo3::prelude::*;

use crate::search::{Limits, exception, run};
use crate::stream::Stream;

#[derive(Clone)]
enum Game {
    Circular(Circular),
    Slow(Slow),
    Building(Building),
}

/// Evaluates the same code for whichever game it is.
macro_rules! with_game {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            Game::Circular($game) => $body,
            Game::Slow($game) => $body,
            Game::Building($game) => $body,
        }
    };
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Stacks(Game);

#[pymethods]
impl Stacks {
    #[staticmethod]
    fn circular(window: u64) -> Self {
        Self(Game::Circular(Circular { window: window.try_into().unwrap_or(usize::MAX) }))
    }

    #[staticmethod]
    fn slow(sizes: &str) -> PyResult<Self> {
        Ok(Self(Game::Slow(Slow { sizes: sizes.parse().map_err(exception)? })))
    }

    #[staticmethod]
    fn building(tokens: u64) -> Self {
        Self(Game::Building(Building { tokens }))
    }

    /// Whether the position is won, one winning move or all, and the basis.
    fn solve(
        &self,
        py: Python,
        stacks: Vec<u64>,
        all_moves: bool,
        is_misere: bool,
        limits: Limits,
    ) -> PyResult<(bool, Vec<Vec<u64>>, String)> {
        let question = Question { all_moves, is_misere, grundy: false };
        let solution = run(py, limits, |budget| {
            with_game!(&self.0, |game| Solution::of(game, &stacks, question, budget))
        })?;
        let moves = solution.moves.unwrap_or(Vec::from_iter(solution.r#move));
        Ok((
            solution.outcome.0.is_win(),
            moves.into_iter().map(|next| next.0).collect(),
            solution.basis.to_string(),
        ))
    }

    fn grundy(
        &self,
        py: Python,
        stacks: Vec<u64>,
        is_misere: bool,
        limits: Limits,
    ) -> PyResult<Option<u32>> {
        let question = Question { all_moves: false, is_misere, grundy: true };
        run(py, limits, |budget| {
            with_game!(&self.0, |game| Ok(Solution::of(game, &stacks, question, budget)?.grundy))
        })
    }

    fn family(&self, stacks: Vec<u64>) -> Option<u8> {
        with_game!(&self.0, |game| game.family_of(&stacks))
    }

    fn formula(&self, count: usize) -> PyResult<String> {
        Ok(with_game!(&self.0, |game| Formula::of(game, count)).map_err(exception)?.to_string())
    }

    fn lost(
        &self,
        py: Python,
        stacks: usize,
        height: u64,
        up_to_symmetry: bool,
        is_misere: bool,
        limits: Limits,
    ) -> PyResult<Stream> {
        let (any, survey) = (
            self.0.clone(),
            Survey { stacks, height, lists: true, checks: false, up_to_symmetry, is_misere },
        );
        Stream::of(py, limits, move |budget, row| {
            let found = |finding: Finding| {
                if let Finding::Lost { stacks, .. } = finding {
                    row(stacks.0);
                }
            };
            with_game!(&any, |game| survey.run(game, budget, found)).map(drop)
        })
    }
}
