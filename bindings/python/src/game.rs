//! The questions about a game that Python functions describe.

use marbles_lab::ask::{AnyGame, AnyMove, Question, WrittenPosition};
use marbles_lab::games::values::{Forms, SharedForm};
use marbles_lab::games::{Loopy, LoopyOutcome, Player, Search, Splits};
use marbles_lab::report::page::Page;
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Outcome};
use pyo3::prelude::*;

use crate::described::{Described, Source, Splitting};
use crate::search::{Kept, Limits, run};
use crate::solver::{Genus, genus, player, sequence};
use crate::value::Form;

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Game {
    numbering: Py<PyAny>,
    is_impartial: bool,
    is_misere: bool,
    splits: bool,
    /// For the questions that need every part of an option, and for those in which equal parts cancel.
    kept: [Kept<Box<dyn AnyGame>>; 2],
    loopy: Kept<Loopy<Described>>,
}

impl Game {
    /// `is_for_values` says that only outcomes and Grundy values will be asked for.
    pub fn as_any(&self, is_for_values: bool, budget: Budget) -> Box<dyn AnyGame> {
        if self.splits {
            let cancels = is_for_values && self.is_impartial && !self.is_misere;
            let rules = Splitting::new(self.source(), cancels);
            return <dyn AnyGame>::new(Splits::new(rules, budget).with_misere(self.is_misere));
        }
        let rules = Described::new(self.source(), Outcome::Loss);
        <dyn AnyGame>::new(Search::new(rules, budget).with_misere(self.is_misere))
    }

    fn source(&self) -> Source {
        Source::new(&self.numbering, self.is_impartial)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(numbering: Py<PyAny>, is_impartial: bool, is_misere: bool, splits: bool) -> Self {
        let kept = [Kept::none(), Kept::none()];
        let loopy = Kept::none();
        Self { numbering, is_impartial, is_misere, splits, kept, loopy }
    }

    /// The winning moves for "moves", and otherwise one number, in which a win is 1.
    fn solve(
        &self,
        py: Python,
        of: &str,
        at: u32,
        is_left: bool,
        limits: Limits,
    ) -> PyResult<Vec<u64>> {
        let sequence = sequence(of)?;
        let player = player(is_left);
        let is_for_values = self.splits && sequence != Sequence::Remoteness;
        let new = |budget| Ok(self.as_any(is_for_values, budget));
        self.kept[usize::from(is_for_values)].ask(py, limits, new, |game| {
            let at = game.position(&WrittenPosition::Numbered(at))?;
            if sequence != Sequence::Moves {
                return Ok(vec![game.term(&at, player, sequence)?]);
            }
            let number = |mv| match mv {
                AnyMove::Vertex(next) => Some(next as u64),
                AnyMove::Take(option) => Some(option),
                _ => None,
            };
            Ok(game
                .solve(&at, player, Question::default())?
                .moves
                .into_iter()
                .filter_map(number)
                .collect())
        })
    }

    /// Where play may go on for ever: whether it is won, the remoteness, and the moves that make progress.
    fn standing(
        &self,
        py: Python,
        at: u32,
        is_left: bool,
        limits: Limits,
    ) -> PyResult<(bool, Option<u64>, Vec<usize>)> {
        let ending = if self.is_misere { Outcome::Win } else { Outcome::Loss };
        let new = |budget| Ok(Loopy::new(Described::new(self.source(), ending), budget));
        self.loopy.ask(py, limits, new, |solver| {
            let outcome = solver.outcome(&at, player(is_left))?;
            let moves = solver.winning_moves(&at, player(is_left))?;
            Ok((matches!(outcome, LoopyOutcome::Win(_)), outcome.remoteness(), moves))
        })
    }

    fn genus(&self, py: Python, at: u32, limits: Limits) -> PyResult<Genus> {
        run(py, limits, |budget| {
            genus(&mut *self.as_any(false, budget), &WrittenPosition::Numbered(at))
        })
    }

    fn value(&self, py: Python, at: u32, limits: Limits) -> PyResult<Form> {
        run(py, limits, |budget| {
            let mut forms = Forms::new(budget);
            let value = match (self.splits, self.is_impartial) {
                (false, _) => forms.of(&Described::new(self.source(), Outcome::Loss), &at)?,
                (_, false) => forms.of(&Splitting::new(self.source(), false), &vec![at])?,
                _ => {
                    let mut game = self.as_any(true, budget);
                    let at = game.position(&WrittenPosition::Numbered(at))?;
                    let nimber = game.term(&at, Player::Left, Sequence::Grundy)?;
                    forms.adopt(&SharedForm::nimber(nimber))?
                }
            };
            Ok(Form(forms.share(value)))
        })
    }

    fn page(
        &self,
        py: Python,
        at: u32,
        title: &str,
        rules: Option<&str>,
        limits: Limits,
    ) -> PyResult<String> {
        run(py, (limits.0.or(Some(Page::STEPS)), limits.1, false), |budget| {
            let mut page = Page::new(budget);
            page.add_own(self.as_any(false, budget), WrittenPosition::Numbered(at), title, rules)?;
            page.html(|library| serde_json::to_string(library).expect("it is plain data"))
        })
    }
}
