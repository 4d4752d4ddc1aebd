//! Boxes and formulas of the games on several stacks.

use marbles::ask::{Finding, Slices, Survey};
use marbles::games::boxes::{self, Measure};
use marbles::games::{Building, Circular, Slow, StackGame, StackSolver};
use marbles::report::stacks::{Formula, picture};
use marbles::{Budget, Refusal};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::search::{Limits, exception, run};
use crate::stream::Stream;

/// The questions about the boxes of a [`StackGame`], without its type, which a Python class cannot have.
trait Boxes: Send + Sync {
    fn lost(&self, py: Python, survey: Survey, limits: Limits) -> PyResult<Stream>;
    fn table(&self, top: &[u64], measure: Measure, budget: Budget) -> Result<Vec<i32>, Refusal>;
    fn draw(&self, top: &[u64], vary: &[usize], budget: Budget) -> Result<String, Refusal>;
    fn reduced(&self, stacks: &[u64]) -> Result<Vec<u64>, Refusal>;
    fn family(&self, stacks: &[u64]) -> Option<u8>;
    fn formula(&self, count: usize) -> Result<Formula, Refusal>;
}

struct Played<G: StackGame> {
    game: G,
    is_misere: bool,
}

fn played<G: StackGame<Position: Send> + Send + Sync + 'static>(
    game: G,
    is_misere: bool,
) -> Stacks {
    Stacks(Box::new(Played { game, is_misere }))
}

impl<G: StackGame<Position: Send> + Send + Sync + 'static> Boxes for Played<G> {
    fn lost(&self, py: Python, survey: Survey, limits: Limits) -> PyResult<Stream> {
        let (game, survey) = (self.game.clone(), Survey { is_misere: self.is_misere, ..survey });
        Stream::of(py, limits, move |budget, row| {
            let found = |finding: Finding| {
                if let Finding::Lost { stacks, .. } = finding {
                    row(stacks);
                }
            };
            survey.run(&game, budget, found).map(drop)
        })
    }

    fn table(&self, top: &[u64], measure: Measure, budget: Budget) -> Result<Vec<i32>, Refusal> {
        StackSolver::new(self.game.clone(), self.is_misere, budget).array(top, measure)
    }

    fn draw(&self, top: &[u64], vary: &[usize], budget: Budget) -> Result<String, Refusal> {
        let slices = Slices::of(&self.game, top, vary, self.is_misere, budget)?;
        Ok(picture(&self.game, self.is_misere, &slices))
    }

    fn reduced(&self, stacks: &[u64]) -> Result<Vec<u64>, Refusal> {
        self.game.start(stacks)?;
        Ok(self.game.reduced(stacks).unwrap_or_else(|| stacks.into()))
    }

    fn family(&self, stacks: &[u64]) -> Option<u8> {
        self.game.family_of(stacks)
    }

    fn formula(&self, count: usize) -> Result<Formula, Refusal> {
        Formula::of(&self.game, count)
    }
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Stacks(Box<dyn Boxes>);

#[pymethods]
impl Stacks {
    /// The game of that command, with its first argument.
    #[new]
    fn new(name: &str, parameter: &str, is_misere: bool) -> PyResult<Self> {
        Ok(match name {
            "circular" => {
                played(Circular { window: parameter.parse().unwrap_or(usize::MAX) }, is_misere)
            }
            "slow" => played(Slow { sizes: parameter.parse().map_err(exception)? }, is_misere),
            "building" => played(Building { tokens: parameter.parse()? }, is_misere),
            _ => return Err(PyValueError::new_err(format!("{name:?} is no game on stacks"))),
        })
    }

    fn lost(
        &self,
        py: Python,
        top: Vec<u64>,
        up_to_symmetry: bool,
        limits: Limits,
    ) -> PyResult<Stream> {
        self.0.lost(py, Survey { top, lists: true, up_to_symmetry, ..Survey::default() }, limits)
    }

    /// The values of a box in lexicographic order, with -1 where there is no position.
    fn table<'py>(
        &self,
        py: Python<'py>,
        top: Vec<u64>,
        of: &str,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let known = [Measure::Outcome, Measure::Grundy, Measure::Remoteness];
        let measure = known.into_iter().find(|it| it.to_string() == of).ok_or_else(|| {
            PyValueError::new_err(format!("{of:?} is not 'outcome', 'grundy' or 'remoteness'"))
        })?;
        Ok(PyArray1::from_vec(py, run(py, limits, |budget| self.0.table(&top, measure, budget))?))
    }

    fn draw(
        &self,
        py: Python,
        top: Vec<u64>,
        vary: Vec<usize>,
        limits: Limits,
    ) -> PyResult<String> {
        run(py, limits, |budget| self.0.draw(&top, &vary, budget))
    }

    /// The top of a box whose stacks have one height.
    #[staticmethod]
    fn cube(count: usize, height: u64) -> PyResult<Vec<u64>> {
        boxes::cube(count, height).map_err(exception)
    }

    fn reduced(&self, stacks: Vec<u64>) -> PyResult<Vec<u64>> {
        self.0.reduced(&stacks).map_err(exception)
    }

    fn family(&self, stacks: Vec<u64>) -> Option<u8> {
        self.0.family(&stacks)
    }

    fn formula(&self, count: usize) -> PyResult<String> {
        Ok(self.0.formula(count).map_err(exception)?.to_string())
    }
}
