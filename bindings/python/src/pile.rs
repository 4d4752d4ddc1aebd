//! One-pile games.

use marbles::ask::{AnyRules, AnySolver, Explanation, Question, Winning};
use marbles::count::{plays, plays_function};
use marbles::report::pile::plot::{MAX_PILE, plot};
use marbles::solve::{Pile, Sequence, PileWithHistory};
use marbles::{Game, MAX_K, Refusal, Table};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::masks;
use crate::numbers::{Whole, Written, written};
use crate::search::{Kept, Limits, exception, run};

fn bad(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn sequence(name: &str) -> PyResult<Sequence> {
    let known = Sequence::ALL.into_iter().find(|sequence| sequence.to_string() == name);
    known.ok_or_else(|| bad(format!("{name:?} is not 'outcome', 'moves' or 'grundy'")))
}

/// A pile, the opponent's last take, the mover's own, and whether the mover is the second player.
type At = (Whole, Option<u64>, Option<u64>, bool);

fn with_history((size, last, own, is_second): At) -> PileWithHistory {
    PileWithHistory { pile: Pile { size: size.0, last }, own, is_first: !is_second }
}

/// The built-in answer, if the tables hold it.
#[pyfunction]
pub fn winning_moves(game: &str, k: u64, n: Whole) -> PyResult<Option<Vec<u32>>> {
    let game: Game = game.parse().map_err(bad)?;
    let table = k.try_into().ok().and_then(|k| Table::new(game, k).ok());
    Ok(table.zip(n.0.to_u64()).map(|(table, n)| table.winning_moves(n).iter().collect()))
}

/// Returns the union of the piles' bits, from which the caller can tell if one was negative.
#[pyfunction]
pub fn fill_masks(
    py: Python,
    game: &str,
    k: u64,
    piles: PyReadonlyArray1<u64>,
    mut masks: PyReadwriteArray1<u32>,
) -> PyResult<u64> {
    let k = k.try_into().map_err(|_| bad(format!("k is {k}, but must be from 1 to {MAX_K}")))?;
    let table = Table::new(game.parse().map_err(bad)?, k).map_err(bad)?;
    let (piles, masks) = (piles.as_slice()?, masks.as_slice_mut()?);
    Ok(py.detach(|| {
        // A piece is still in the cache when its bits are gathered.
        piles.chunks(1 << 16).zip(masks.chunks_mut(1 << 16)).fold(0, |union, (piles, masks)| {
            masks::fill(&table, piles, masks);
            piles.iter().fold(union, |union, pile| union | pile)
        })
    }))
}

#[derive(IntoPyObject)]
enum Moves {
    Takes(Vec<u64>),
    Breaks(Vec<(u64, Vec<Whole>)>),
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Solver {
    rules: AnyRules,
    kept: Kept<AnySolver>,
}

impl Solver {
    fn ask<T: Send>(
        &self,
        py: Python,
        limits: Limits,
        question: impl Fn(&mut AnySolver) -> Result<T, Refusal> + Send + Sync,
    ) -> PyResult<T> {
        self.kept.ask(py, limits, |budget| Ok(self.rules.solver(budget)), question)
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(rules: &str) -> PyResult<Self> {
        Ok(Self { rules: rules.parse().map_err(exception)?, kept: Kept::none() })
    }

    fn rules(&self) -> String {
        self.rules.to_string()
    }

    fn moves(&self, py: Python, at: At, limits: Limits) -> PyResult<Moves> {
        let at = with_history(at);
        Ok(match self.ask(py, limits, |solver| solver.solve(&at, Question::default()))?.winning {
            Winning::Takes(takes) => Moves::Takes(takes),
            Winning::Breaks(moves) => Moves::Breaks(
                moves
                    .into_iter()
                    .map(|it| (it.take, it.leaves.into_iter().map(Whole).collect()))
                    .collect(),
            ),
        })
    }

    /// The term of a sequence, in which a win is 1.
    fn term(&self, py: Python, of: &str, at: At, limits: Limits) -> PyResult<u64> {
        let (at, sequence) = (with_history(at), sequence(of)?);
        self.ask(py, limits, |solver| solver.term(&at, sequence))
    }

    fn period(&self, py: Python, of: &str, limits: Limits) -> PyResult<(u64, Whole)> {
        let sequence = sequence(of)?;
        self.ask(py, limits, |solver| {
            solver.period(sequence).map(|period| (period.start, Whole(period.length)))
        })
    }

    fn explain(&self, py: Python, at: Option<At>, limits: Limits) -> PyResult<String> {
        run(py, limits, |budget| {
            let explanation = Explanation::of(&self.rules.takes()?, at.map(with_history), budget);
            explanation.status().map(|()| explanation.to_string())
        })
    }

    fn plot(&self, py: Python, to: u64, limits: Limits) -> PyResult<String> {
        if to > MAX_PILE {
            return Err(bad(format!("a plot to {to} is too long; the limit is {MAX_PILE}")));
        }
        run(py, limits, |budget| plot(&self.rules, to, budget))
    }

    fn plays(&self, py: Python, n: u64, limits: Limits) -> PyResult<(Whole, Whole, Whole)> {
        let plays = run(py, limits, |budget| plays(&self.rules.takes()?, n, budget))?;
        Ok((Whole(plays.total), Whole(plays.first_wins), Whole(plays.second_wins)))
    }

    fn plays_function(&self, py: Python, limits: Limits) -> PyResult<Written> {
        run(py, limits, |budget| {
            Ok(written(plays_function(&self.rules.takes()?, None, budget)?, &[]))
        })
    }
}
