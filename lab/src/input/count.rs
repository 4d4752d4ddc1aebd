//! Notices a first row of numbers that may be no position: a count, as contests write it, or the heading
//! that pandas gives to columns without names.

use std::borrow::Cow;

use super::heading::counts_up;
use crate::support::words::joined;
use crate::support::{Refusal, invalid};

const REMEDY: &str =
    "delete it, or if it is a position, put a heading such as 'pile' or 'stack1,stack2' above it";

/// Watches the rows go by, in constant memory.
#[derive(Default)]
pub(super) struct CountAbove {
    /// The first row, if it could be `q` or `k q`.
    first: Vec<u64>,
    /// The last row, if it was one number.
    lone: Option<u64>,
    rows: u64,
    cells: u64,
    has_other_widths: bool,
    /// From the first number to the second.
    step: Option<i128>,
    is_uneven: bool,
    /// Whether the first row is `0,1` and so on.
    numbers_columns: bool,
}

impl CountAbove {
    pub(super) fn see(&mut self, row: &[Cow<str>], has_commas: bool) -> Result<(), Refusal> {
        self.numbers_columns |= self.rows == 0 && has_commas && counts_up(row);
        if let Some(count) = self.lone.filter(|&it| it > 1 && it == row.len() as u64) {
            return Self::refuse(&[count]);
        }
        let lone = if let [only] = row { only.parse().ok() } else { None };
        if self.rows > 0 {
            let step = lone.zip(self.lone).map(|(to, from)| i128::from(to) - i128::from(from));
            self.is_uneven |= step.is_none() || self.rows > 1 && step != self.step;
            self.step = step;
            self.has_other_widths |= row.len() != self.first.len();
        } else if row.len() <= 2 {
            let positive = row.iter().map(|cell| cell.parse().ok().filter(|&it| it > 0));
            self.first = positive.collect::<Option<_>>().unwrap_or_default();
        }
        self.lone = lone;
        self.rows += 1;
        self.cells += row.len() as u64;
        Ok(())
    }

    /// Refuses an input whose first row says how much follows.
    pub(super) fn finish(&self, are_stacks: bool) -> Result<(), Refusal> {
        if self.numbers_columns && self.rows > 1 {
            invalid!(
                Malformed,
                "the first line, which counts 0,1,..., may number the columns; {REMEDY}"
            );
        }
        let Some(&count) = self.first.last() else { return Ok(()) };
        let counts_rows = count == self.rows - 1;
        let counts_cells = count == self.cells - self.first.len() as u64;
        // `seq 100 200` has this shape by chance.
        let is_range = !self.is_uneven && (count >= 10 || self.step == Some(1));
        let is_count = match self.first.len() {
            1 => (counts_rows || counts_cells) && !is_range,
            _ if are_stacks => counts_rows && self.has_other_widths,
            _ => counts_cells,
        };
        if is_count { Self::refuse(&self.first) } else { Ok(()) }
    }

    fn refuse(row: &[u64]) -> Result<(), Refusal> {
        let what = match row {
            [_] => "a count of what follows",
            _ => "the contest's 'k q', which 'marbles-lab contest answer' reads",
        };
        invalid!(Malformed, "the line '{}' may be {what}; {REMEDY}", joined(row, " "))
    }
}
