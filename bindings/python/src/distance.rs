//! Distance games.

use marbles::games::distance::{DistanceGame, Family, Graph};
use marbles::report::distance::{Placements, Setting};
use marbles::{Budget, Refusal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::search::{Limits, exception, run};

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
}

fn named(name: &str) -> PyResult<Graph> {
    let family =
        Family::parse(name).transpose().map_err(exception)?.filter(|family| !family.is_range);
    let board = family.and_then(|mut family| family.boards.next());
    let board = board.ok_or_else(|| {
        PyValueError::new_err(format!("{name:?} is no single board; write {}", Family::NAMES))
    })?;
    Ok(board.map_err(exception)?.1)
}

impl Board {
    fn setting(&self, budget: Budget) -> Result<Setting, Refusal> {
        Setting::new(&self.game, &self.graph, &self.stones[0], &self.stones[1], budget)
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(source: Source, different: &str, same: &str, stones: [Vec<usize>; 2]) -> PyResult<Self> {
        let graph = match source {
            Source::Named(name) => named(&name)?,
            Source::Listed(labels, edges) => Graph::from_edges(labels.len(), edges)
                .and_then(|graph| graph.with_labels(labels))
                .map_err(exception)?,
        };
        let game = DistanceGame {
            different: different.parse().map_err(exception)?,
            same: same.parse().map_err(exception)?,
        };
        Ok(Self { game, graph, stones })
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
    ) -> PyResult<(String, Option<u32>, [Vec<usize>; 2])> {
        let analysis = run(py, limits, |budget| {
            Ok(Placements::of(&self.setting(budget)?, None, false, budget)?.analysis)
        })?;
        Ok((analysis.class.to_string(), analysis.grundy, [analysis.left, analysis.right]))
    }

    fn value(&self, py: Python, limits: Limits) -> PyResult<String> {
        run(py, limits, |budget| {
            let setting = self.setting(budget)?;
            Ok(setting.board.evaluate(&setting.start.open, budget)?.1)
        })
    }

    fn draw(&self, py: Python, limits: Limits) -> PyResult<String> {
        run(py, limits, |budget| {
            Placements::of(&self.setting(budget)?, None, false, budget)?.draw()
        })
    }
}
