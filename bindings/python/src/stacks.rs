//! Boxes and formulas of the games on several stacks.

use marbles_lab::ask::{self, Finding, Slices, Survey, boxes};
use marbles_lab::games::{Measure, StackRules, StackSolver};
use marbles_lab::report::stacks::{Formula, picture};
use marbles_lab::{Budget, Natural};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::search::{Limits, exception, run};
use crate::stream::Stream;

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Stacks(StackRules);

#[pymethods]
impl Stacks {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        ask::game(name, Budget::default())
            .and_then(|game| game.stacks())
            .map(Self)
            .map_err(exception)
    }

    fn lost(
        &self,
        py: Python,
        top: Vec<u64>,
        up_to_symmetry: bool,
        limits: Limits,
    ) -> PyResult<Stream> {
        let game = self.0.clone();
        let survey = Survey { top, lists: true, up_to_symmetry, ..Survey::default() };
        Stream::of(py, limits, move |budget, row| {
            let found = |finding: Finding| {
                if let Finding::Lost { stacks, .. } = finding {
                    row(stacks);
                }
            };
            survey.run(&game, budget, found).map(drop)
        })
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
        Ok(PyArray1::from_vec(
            py,
            run(py, limits, |budget| {
                StackSolver::new(self.0.clone(), budget).array(&top, measure)
            })?,
        ))
    }

    fn draw(
        &self,
        py: Python,
        top: Vec<u64>,
        vary: Vec<usize>,
        limits: Limits,
    ) -> PyResult<String> {
        run(py, limits, |budget| Ok(picture(&self.0, &Slices::of(&self.0, &top, &vary, budget)?)))
    }

    /// The top of a box whose stacks have one height.
    #[staticmethod]
    fn cube(count: usize, height: u64) -> PyResult<Vec<u64>> {
        boxes::cube(count, height).map_err(exception)
    }

    fn reduced(&self, stacks: Vec<u64>) -> PyResult<Vec<u64>> {
        self.0
            .start(&Vec::from_iter(stacks.iter().copied().map(Natural::from)))
            .map_err(exception)?;
        Ok(self.0.reduced(&stacks).unwrap_or(stacks))
    }

    fn family(&self, stacks: Vec<u64>) -> Option<u8> {
        self.0.family(&stacks)
    }

    fn formula(&self, count: usize) -> PyResult<String> {
        Ok(Formula::of(&self.0, count).map_err(exception)?.to_string())
    }
}
