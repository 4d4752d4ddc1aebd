//! Who wins Building Nim from the empty start. The text is a grid, and other formats list its cells.

use marbles::Outcome;
use serde::Serialize;

use crate::engine::Basis;
use crate::report::text::json::Quoted;
use crate::report::text::sheet::{Format, Row, Sheet};

#[derive(Serialize)]
#[serde(untagged)]
pub enum GridRow {
    Line(Vec<String>),
    Cell {
        tokens: Quoted<u64>,
        stacks: Quoted<usize>,
        outcome: Quoted<Outcome>,
        basis: Quoted<Basis>,
    },
}

pub fn sheet(tokens: u64, stacks: usize, format: Format) -> Sheet {
    let mut sheet = Sheet::new(
        "Building Nim: the winner from the empty start, by tokens (down) and stacks (across).\n\
         Basis: search, unless marked * for a formula or ? for a conjecture.",
    );
    sheet.column("tokens", Some(&tokens));
    if format == Format::Text {
        (1..=stacks).for_each(|count| sheet.column(format!("{count} "), Some(&"1st?")));
    } else {
        ["stacks", "outcome", "basis"].into_iter().for_each(|name| sheet.column(name, None));
    }
    sheet
}

/// The rows for one number of tokens.
pub fn rows(tokens: u64, cells: &[(Outcome, Basis)], format: Format) -> Vec<GridRow> {
    let marked = |&(outcome, basis): &(Outcome, Basis)| {
        let mark = match basis {
            Basis::Search => ' ',
            Basis::Formula => '*',
            _ => '?',
        };
        format!("{}{mark}", if outcome.is_win() { "1st" } else { "2nd" })
    };
    if format == Format::Text {
        let line = [tokens.to_string()].into_iter().chain(cells.iter().map(marked));
        return [GridRow::Line(line.collect())].into();
    }
    let cell = |(&(outcome, basis), stacks)| GridRow::Cell {
        tokens: Quoted(tokens),
        stacks: Quoted(stacks),
        outcome: Quoted(outcome),
        basis: Quoted(basis),
    };
    cells.iter().zip(1..).map(cell).collect()
}

impl Row for GridRow {
    fn cells(&self) -> Vec<String> {
        match self {
            Self::Line(cells) => cells.clone(),
            Self::Cell { tokens, stacks, outcome, basis } => {
                [tokens as &dyn ToString, stacks, outcome, basis].map(ToString::to_string).into()
            }
        }
    }
}
