//! Compositions.

use marbles_lab::Refusal;
use marbles_lab::count::{Compositions, Statistic};
use pyo3::prelude::*;

use crate::numbers::{Whole, Written, written};
use crate::search::{Limits, exception, run};
use crate::stream::Stream;

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Family(Compositions);

fn statistics(names: &[String]) -> Result<Vec<Statistic>, Refusal> {
    names.iter().map(|name| name.parse()).collect()
}

#[pymethods]
impl Family {
    #[new]
    fn new(
        parts: Option<&str>,
        carlitz: bool,
        palindromic: bool,
        avoid: Vec<Vec<u64>>,
        patterns: Vec<String>,
    ) -> PyResult<Self> {
        let all = Compositions::default();
        let mut family =
            parts.map_or(Ok(all.clone()), |parts| all.parts_written(parts)).map_err(exception)?;
        family = if carlitz { family.carlitz() } else { family };
        family = if palindromic { family.palindromic() } else { family };
        family = avoid.iter().fold(family, |family, parts| family.avoiding(parts));
        let avoiding =
            |family: Compositions, pattern: &String| Ok(family.avoiding_pattern(pattern.parse()?));
        patterns.iter().try_fold(family, avoiding).map(Self).map_err(exception)
    }

    fn count(&self, py: Python, n: u64, limits: Limits) -> PyResult<Whole> {
        run(py, limits, |budget| self.0.count(n, budget).map(Whole))
    }

    fn counts(&self, py: Python, n: u64, limits: Limits) -> PyResult<Vec<Whole>> {
        run(py, limits, |budget| Ok(self.0.counts(n, budget)?.into_iter().map(Whole).collect()))
    }

    fn distribution(
        &self,
        py: Python,
        n: u64,
        by: Vec<String>,
        limits: Limits,
    ) -> PyResult<Vec<(Vec<u64>, Whole)>> {
        let joint =
            run(py, limits, |budget| self.0.joint_distribution(n, &statistics(&by)?, budget))?;
        Ok(joint.into_iter().map(|(values, count)| (values, Whole(count))).collect())
    }

    fn listing(&self, py: Python, n: u64, limits: Limits) -> PyResult<Stream> {
        let family = self.0.clone();
        Stream::of(py, limits, move |budget, row| {
            family.list(n, budget)?.try_for_each(|parts| parts.map(|parts| row(&parts)))
        })
    }

    fn function(&self, py: Python, by: Vec<String>, limits: Limits) -> PyResult<Written> {
        run(py, limits, |budget| {
            let statistics = statistics(&by)?;
            Ok(written(self.0.generating_function(&statistics, budget)?, &statistics))
        })
    }
}
