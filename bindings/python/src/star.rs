//! The star operator.

use marbles_lab::games::star::Convention;
use marbles_lab::report::star::{Members, Request, Star};
use marbles_lab::{Budget, Refusal};
use pyo3::prelude::*;

use crate::search::{Limits, Unknown, budget, exception, run};

/// About what a vector takes here and as a Python object.
const MEMBER_BYTES: u64 = 200;

type Vectors = Vec<Vec<u64>>;

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Orbit {
    request: Request,
    all_steps: bool,
}

impl Orbit {
    fn star(&self, budget: Budget) -> Result<Star, Refusal> {
        if self.all_steps { self.request.all(budget) } else { self.request.last(budget) }
    }
}

#[pymethods]
impl Orbit {
    #[new]
    fn new(
        moves: &str,
        below: u64,
        steps: Option<u64>,
        is_normal: bool,
        all_steps: bool,
    ) -> PyResult<Self> {
        let convention = if is_normal { Convention::Normal } else { Convention::Misere };
        Ok(Self {
            request: Request { moves: moves.parse().map_err(exception)?, below, convention, steps },
            all_steps,
        })
    }

    /// The steps to the result, the result, its partner, and every iterate if those are wanted.
    fn solve(
        &self,
        py: Python,
        limits: Limits,
    ) -> PyResult<(u64, Vectors, Option<Vectors>, Vec<Vectors>)> {
        let star = run(py, limits, |budget| self.star(budget))?;
        let mut room = (budget(limits).memory / MEMBER_BYTES) as usize;
        let mut listed = |game: &Members| {
            let members = Vec::from_iter(game.0.members().take(room.saturating_add(1)));
            let too_many =
                || Unknown::new_err("the moves are too many to list; max_memory raises the budget");
            room = room.checked_sub(members.len()).ok_or_else(too_many)?;
            PyResult::Ok(members)
        };
        let (steps, members, partner) = star.result();
        let all = if self.all_steps { star.steps.iter() } else { [].iter() };
        let members = listed(members)?;
        let partner = partner.map(&mut listed).transpose()?;
        Ok((
            steps,
            members,
            partner,
            all.map(|step| listed(&step.members)).collect::<PyResult<_>>()?,
        ))
    }

    fn draw(&self, py: Python, limits: Limits) -> PyResult<String> {
        run(py, limits, |budget| {
            self.request.check_drawable().and_then(|()| self.star(budget)?.draw())
        })
    }
}
