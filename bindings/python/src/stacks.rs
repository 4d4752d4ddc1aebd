//! Boxes and formulas of the games on several stacks.

use std::sync::Arc;

use marbles_lab::ask::boxes::{self, Measure};
use marbles_lab::ask::{AnyStacks, Finding, Survey};
use marbles_lab::report::stacks::{Formula, picture};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::search::{Limits, exception, run};
use crate::stream::Stream;

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Stacks(Arc<dyn AnyStacks>);

#[pymethods]
impl Stacks {
    /// The game of that command, with its first argument.
    #[new]
    fn new(name: &str, parameter: &str, is_misere: bool) -> PyResult<Self> {
        let game = match name {
            "circular" => {
                <dyn AnyStacks>::circular(parameter.parse().unwrap_or(usize::MAX), is_misere)
            }
            "slow" => <dyn AnyStacks>::slow(parameter.parse().map_err(exception)?, is_misere),
            "building" => <dyn AnyStacks>::building(parameter.parse()?, is_misere),
            _ => return Err(PyValueError::new_err(format!("{name:?} is no game on stacks"))),
        };
        Ok(Self(game.into()))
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
            let mut found = |finding: Finding| {
                if let Finding::Lost { stacks, .. } = finding {
                    row(stacks);
                }
            };
            game.survey(&survey, budget, &mut found).map(drop)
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
        Ok(PyArray1::from_vec(py, run(py, limits, |budget| self.0.array(&top, measure, budget))?))
    }

    fn draw(
        &self,
        py: Python,
        top: Vec<u64>,
        vary: Vec<usize>,
        limits: Limits,
    ) -> PyResult<String> {
        run(py, limits, |budget| Ok(picture(&*self.0, &self.0.slices(&top, &vary, budget)?)))
    }

    /// The top of a box whose stacks have one height.
    #[staticmethod]
    fn cube(count: usize, height: u64) -> PyResult<Vec<u64>> {
        boxes::cube(count, height).map_err(exception)
    }

    fn reduced(&self, stacks: Vec<u64>) -> PyResult<Vec<u64>> {
        self.0.start(&stacks).map_err(exception)?;
        Ok(self.0.reduced(&stacks).unwrap_or(stacks))
    }

    fn family(&self, stacks: Vec<u64>) -> Option<u8> {
        self.0.family(&stacks)
    }

    fn formula(&self, count: usize) -> PyResult<String> {
        Ok(Formula::of(&*self.0, count).map_err(exception)?.to_string())
    }
}
