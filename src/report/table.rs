//! The fresh piles from 0 up, one a row.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use serde::Serialize;

use super::piles::{WinningTakes, check_listing};
use crate::pile::{Pile, Rules, Sequence, Solver};
use crate::search::{Budget, Refusal};

/// The piles to solve before any row is given, so that no table stops part way.
///
/// A formula may give the last pile's outcome without the rows below it. It never does so for two
/// piles in a row, unless it does for all.
pub(super) fn hardest(last: u64) -> [Pile; 2] {
    [last, last.saturating_sub(1)].map(Pile::fresh)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Aligned columns for people.
    Text,
    Csv,
}

/// Outcomes, winning takes and, where they exist and are in reach, Grundy values.
pub struct Table {
    solver: Solver,
    last: u64,
    columns: Columns,
    has_grundy: bool,
    /// Why the Grundy values are left out, if the rules have them.
    pub note: Option<Refusal>,
}

#[derive(Clone, Copy)]
struct Columns {
    layout: Layout,
    pile_width: usize,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(skip)]
    columns: Columns,
    #[serde(flatten)]
    answer: WinningTakes,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
}

impl Table {
    pub fn new(rules: &Rules, last: u64, layout: Layout, budget: Budget) -> Result<Self, Refusal> {
        check_listing(rules, last, budget)?;
        let searches = if rules.is_misere() { 1 } else { 2 };
        let mut solver = Solver::new(rules.clone(), budget.with_memory(budget.memory / searches));
        for pile in hardest(last) {
            WinningTakes::of(&mut solver, &pile)?;
        }
        let grundy = (!rules.is_misere()).then(|| solver.grundy(&Pile::fresh(last)));
        let (has_grundy, note) = (matches!(grundy, Some(Ok(_))), grundy.and_then(Result::err));
        let columns = Columns { layout, pile_width: last.to_string().len().max(4) };
        Ok(Self { solver, last, columns, has_grundy, note })
    }

    pub fn heading(&self) -> String {
        let names =
            self.columns.line("pile", "outcome", self.has_grundy.then_some("grundy"), "takes");
        match self.columns.layout {
            Layout::Text => format!("{}\n{names}", self.solver.rules().in_words()),
            Layout::Csv => names,
        }
    }

    pub fn rows(mut self) -> impl Iterator<Item = Result<Row, Refusal>> {
        (0..=self.last).map(Pile::fresh).map(move |pile| {
            let answer = WinningTakes::of(&mut self.solver, &pile)?;
            let grundy = self.has_grundy.then(|| self.solver.grundy(&pile)).transpose()?;
            Ok(Row { columns: self.columns, answer, grundy })
        })
    }
}

impl Columns {
    fn line(
        self,
        pile: impl fmt::Display,
        outcome: impl fmt::Display,
        grundy: Option<impl fmt::Display>,
        takes: impl fmt::Display,
    ) -> String {
        let width = self.pile_width;
        match (self.layout, grundy) {
            (Layout::Csv, Some(grundy)) => format!("{pile},{outcome},{takes},{grundy}"),
            (Layout::Csv, None) => format!("{pile},{outcome},{takes}"),
            (Layout::Text, Some(grundy)) => {
                format!("{pile:>width$}  {outcome:<7}  {grundy:>6}  {takes}")
            }
            (Layout::Text, None) => format!("{pile:>width$}  {outcome:<7}  {takes}"),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { columns, answer, grundy } = self;
        f.write_str(&columns.line(&answer.pile, answer.outcome, *grundy, answer))
    }
}

/// The lines of an OEIS b-file. By default it holds Grundy values, or under misère outcomes.
pub fn b_file(
    rules: &Rules,
    sequence: Option<Sequence>,
    last: u64,
    budget: Budget,
) -> Result<impl Iterator<Item = Result<String, Refusal>> + use<>, Refusal> {
    let default = if rules.is_misere() { Sequence::Outcome } else { Sequence::Grundy };
    let sequence = sequence.unwrap_or(default);
    if sequence == Sequence::Moves {
        check_listing(rules, last, budget)?;
    }
    let mut solver = Solver::new(rules.clone(), budget);
    let mut term = move |pile: &Pile| match sequence {
        Sequence::Outcome => solver.outcome(pile).map(|outcome| outcome.is_win().into()),
        Sequence::Moves => solver.winning_takes(pile).map(|takes| takes.len() as u64),
        Sequence::Grundy => solver.grundy(pile),
    };
    for pile in hardest(last) {
        term(&pile)?;
    }
    Ok((0..=last).map(move |size| Ok(format!("{size} {}", term(&Pile::fresh(size))?))))
}
