//! A game that a Python function describes, and the values of games.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;

use marbles::ask::{AnyGame, Family, Form, Given};
use marbles::games::values::Forms;
use marbles::games::{Meter, Player, Ruleset, Search, Solve};
use marbles::{Budget, Limit, Refusal};
use pyo3::prelude::*;

use crate::search::{Kept, Limits, exception, raise, run};

type Turn = (u32, Player);

/// About what a small tuple and its number take in Python. Each position is held once.
const POSITION_BYTES: u64 = 128;

/// The Python half numbers the positions.
struct Described {
    /// From a position and whether Left is to move, to the positions that one move reaches.
    options: Py<PyAny>,
    is_impartial: bool,
    /// The last call, and what it returned.
    latest: RefCell<Option<(Turn, Vec<u32>)>>,
    /// The highest number of a position so far, and the highest that the search has paid for.
    numbered: Cell<u32>,
    paid: Cell<u32>,
}

impl Described {
    fn options(&self, at: u32, player: Player) -> Result<Vec<u32>, Refusal> {
        let options = match self.latest.take() {
            Some((call, options)) if call == (at, player) => options,
            _ => Python::attach(|py| {
                self.options.call1(py, (at, player == Player::Left))?.extract(py)
            })
            .map_err(|error| {
                raise(error);
                Limit::Cancelled
            })?,
        };
        self.numbered.set(options.iter().copied().fold(self.numbered.get(), u32::max));
        self.latest.replace(Some(((at, player), options.clone())));
        Ok(options)
    }
}

impl Ruleset for Described {
    type Position = u32;
    type Move = usize;

    fn moves(&self, &at: &u32, player: Player) -> impl Iterator<Item = usize> {
        self.options(at, player).into_iter().flatten().map(|next| next as usize)
    }

    fn after(&self, _: &u32, _: Player, &next: &usize) -> u32 {
        next as u32
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn new_bytes(&self) -> u64 {
        let count = self.numbered.get();
        u64::from(count - self.paid.replace(count)) * POSITION_BYTES
    }

    fn check(&self, &at: &u32, player: Player) -> Result<u64, Refusal> {
        self.options(at, player).map(|_| 0)
    }
}

impl Family for Described {
    const FORM: Form = Form::Unwritten;

    fn name(&self) -> String {
        "a Game".into()
    }

    fn moves_in_words(&self) -> String {
        "A function gives the moves.".into()
    }

    fn position(&mut self, given: &Given, _: &mut Meter) -> Result<u32, Refusal> {
        let Given::Numbered(at) = *given else {
            return Err(Refusal::Invalid("expected a position".into()));
        };
        Ok(at)
    }

    fn summary(&self, at: &u32) -> String {
        at.to_string()
    }
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Game {
    options: Py<PyAny>,
    is_impartial: bool,
    is_misere: bool,
    kept: Kept<Search<Described>>,
}

impl Game {
    pub fn as_any(&self, budget: Budget) -> Box<dyn AnyGame> {
        <dyn AnyGame>::new(Search::reversed_if(self.is_misere, self.rules(), budget))
    }

    fn rules(&self) -> Described {
        let options = Python::attach(|py| self.options.clone_ref(py));
        Described {
            options,
            is_impartial: self.is_impartial,
            latest: RefCell::default(),
            numbered: Cell::new(0),
            paid: Cell::new(0),
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(options: Py<PyAny>, is_impartial: bool, is_misere: bool) -> Self {
        Self { options, is_impartial, is_misere, kept: Kept::none() }
    }

    /// The positions that win for "moves", and otherwise one number, in which a win is 1.
    fn solve(
        &self,
        py: Python,
        of: &str,
        at: u32,
        is_left: bool,
        limits: Limits,
    ) -> PyResult<Vec<u64>> {
        let player = if is_left { Player::Left } else { Player::Right };
        let new = |budget| Ok(Search::reversed_if(self.is_misere, self.rules(), budget));
        self.kept.ask(py, limits, new, |search| {
            search.ask(|search| {
                Ok(match of {
                    "moves" => Solve::winning_moves(search, &at, player)?
                        .0
                        .into_iter()
                        .map(|next| next as u64)
                        .collect(),
                    "grundy" => vec![Solve::grundy(search, &at)?.0],
                    "remoteness" => vec![Solve::remoteness(search, &at, player)?.0],
                    _ => vec![Solve::outcome(search, &at, player)?.0.is_win().into()],
                })
            })
        })
    }

    fn value(&self, py: Python, at: u32, limits: Limits) -> PyResult<String> {
        run(py, limits, |budget| {
            let mut forms = Forms::new(budget);
            forms.of(&self.rules(), &at).and_then(|value| forms.text(value))
        })
    }
}

/// The canonical form of one game, plus or minus another.
#[pyfunction]
pub fn add_values(py: Python, first: &str, second: &str, is_minus: bool) -> PyResult<String> {
    run(py, Limits::default(), |budget| {
        let mut forms = Forms::new(budget);
        let (first, second) = (forms.parse(first)?, forms.parse(second)?);
        let second = if is_minus { forms.negative(second)? } else { second };
        forms.sum(first, second).and_then(|sum| forms.text(sum))
    })
}

#[pyfunction]
pub fn is_at_most(first: &str, second: &str) -> PyResult<bool> {
    let mut forms = Forms::new(Budget::default());
    let order = forms.parse(first).and_then(|first| {
        let second = forms.parse(second)?;
        forms.compare(first, second)
    });
    Ok(order.map_err(exception)?.is_some_and(Ordering::is_le))
}
