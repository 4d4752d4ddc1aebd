//! Distance games.

use marbles_lab::Refusal;
use marbles_lab::ask::{BoardSolution, BoardSolver, Boards, Extras, Solve};
use marbles_lab::games::Player;
use marbles_lab::games::distance::{DistanceGame, Graph};
use marbles_lab::report::distance::Placements;
use pyo3::prelude::*;

use crate::search::{Kept, Limits, exception};
use crate::value::Form;

/// The name of a board, or its labels and edges.
#[derive(FromPyObject)]
enum Source {
    Named(String),
    Listed(Vec<String>, Vec<(usize, usize)>),
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Board {
    game: DistanceGame,
    graph: Graph,
    stones: [Vec<usize>; 2],
    kept: Kept<BoardSolver>,
}

impl Board {
    fn ask<T: Send>(
        &self,
        py: Python,
        limits: Limits,
        question: impl FnMut(&mut BoardSolver) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let new = |budget| BoardSolver::new(&self.game, &self.graph, &self.stones, budget);
        self.kept.ask(py, limits, new, |solver| solver.ask(question))
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(source: Source, different: &str, same: &str, stones: [Vec<usize>; 2]) -> PyResult<Self> {
        let graph = match source {
            Source::Named(name) => Boards::single(&name).map_err(exception)?,
            Source::Listed(labels, edges) => Graph::from_edges(labels.len(), edges)
                .and_then(|graph| graph.with_labels(labels))
                .map_err(exception)?,
        };
        let game = DistanceGame {
            different: different.parse().map_err(exception)?,
            same: same.parse().map_err(exception)?,
        };
        Ok(Self { game, graph, stones, kept: Kept::none() })
    }

    /// D and S of a game that has a name.
    #[staticmethod]
    fn bans(name: &str) -> PyResult<(String, String)> {
        let game: DistanceGame = name.parse().map_err(exception)?;
        Ok((game.different.to_string(), game.same.to_string()))
    }

    /// The class, the Grundy value, and the winning placements of Left and of Right.
    fn analyse(
        &self,
        py: Python,
        limits: Limits,
    ) -> PyResult<(String, Option<u64>, [Vec<usize>; 2])> {
        let BoardSolution { class, sides, .. } =
            self.ask(py, limits, |solver| BoardSolution::of(solver, Extras::default()))?;
        Ok((class.to_string(), sides[0].grundy, sides.map(|side| side.moves)))
    }

    fn remoteness(&self, py: Python, is_left_first: bool, limits: Limits) -> PyResult<u64> {
        let player = if is_left_first { Player::Left } else { Player::Right };
        self.ask(py, limits, |solver| {
            Ok(solver.remoteness(&solver.rules().start.clone(), player)?.0)
        })
    }

    fn value(&self, py: Python, limits: Limits) -> PyResult<String> {
        self.ask(py, limits, |solver| solver.value(&solver.rules().start.clone())?.text())
    }

    fn form(&self, py: Python, limits: Limits) -> PyResult<Form> {
        self.ask(py, limits, |solver| solver.value(&solver.rules().start.clone()).map(Form))
    }

    fn draw(&self, py: Python, limits: Limits) -> PyResult<String> {
        self.ask(py, limits, |solver| {
            let solution = BoardSolution::of(solver, Extras::default())?;
            Placements::new(solver.rules(), None, &solution).draw()
        })
    }
}
