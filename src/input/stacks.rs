//! Reads positions as people type and save them.

use alloc::vec::Vec;

use crate::query::Escaped;
use crate::support::{Natural, Refusal, invalid, sort};

/// The heading of the CSV column for a stack, before its number.
pub const COLUMN: &str = "stack";

/// The cells of a line, which may stand in brackets, and may each be quoted.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim().trim_matches(['(', ')', '[', ']']).trim();
    let unquoted = |cell| str::trim(cell).trim_matches('"');
    match [';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).map(unquoted).collect(),
        None => line.split_whitespace().map(unquoted).collect(),
    }
}

fn heights(cells: &[&str]) -> Result<Vec<u64>, Refusal> {
    let height = |cell: &&str| match cell.parse::<Natural>().ok().and_then(|height| height.to_u64())
    {
        Some(height) => Ok(height),
        None => invalid!(
            Malformed,
            "'{}' is no stack; expected a whole number from 0 to 2^64 - 1",
            Escaped(cell.as_bytes())
        ),
    };
    cells.iter().map(height).collect()
}

/// Reads stacks such as `3 5 4`, `3,5,4` or `(3, 5, 4)`.
pub fn read_stacks(text: &str) -> Result<Vec<u64>, Refusal> {
    heights(&stack_cells(text)?)
}

/// The same, for stacks of any size.
pub fn read_any_stacks(text: &str) -> Result<Vec<Natural>, Refusal> {
    stack_cells(text)?.into_iter().map(str::parse).collect()
}

fn stack_cells(text: &str) -> Result<Vec<&str>, Refusal> {
    let mut cells = cells(text);
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    let is_thousands = |cell: &&str| cell.len() == 3 && cell.starts_with('0');
    let is_mixed =
        |cell: &&str| cell.contains(' ') && cell.starts_with(|first: char| first.is_ascii_digit());
    if text.contains(',') && (cells.iter().any(is_mixed) || cells.iter().skip(1).any(is_thousands))
    {
        invalid!(
            Malformed,
            "a comma may part the stacks or group digits here; part all stacks in one way, and write 1000 or 1_000"
        );
    }
    Ok(cells)
}

/// Reads one position a line. Under the heading of the lab's own CSV, it skips other columns.
#[derive(Default)]
pub struct Lines {
    /// The column of each stack, and the number of columns.
    heading: Option<(Vec<usize>, usize)>,
}

impl Lines {
    /// A blank line, a comment or the heading gives no position.
    pub fn read(&mut self, line: &str) -> Result<Option<Vec<u64>>, Refusal> {
        // A spreadsheet's error, such as #N/A, is no comment.
        let is_comment = |&(at, _): &(usize, _)| !line[at + 1..].starts_with(char::is_uppercase);
        let line = line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at]);
        let cells = cells(line);
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(None);
        }
        let number = |cell: &str| cell.to_lowercase().strip_prefix(COLUMN)?.parse::<usize>().ok();
        let mut named = Vec::from_iter(
            cells.iter().zip(0..).filter_map(|(cell, at)| Some((number(cell)?, at))),
        );
        sort(&mut named);
        if !named.is_empty() && named.iter().map(|&(number, _)| number).eq(1..=named.len()) {
            self.heading = Some((named.into_iter().map(|(_, at)| at).collect(), cells.len()));
            return Ok(None);
        }
        match &self.heading {
            None => read_stacks(line).map(Some),
            Some((stacks, all)) if cells.len() == *all => {
                heights(&Vec::from_iter(stacks.iter().map(|&at| cells[at]))).map(Some)
            }
            Some((_, all)) => {
                invalid!(Malformed, "there are {} cells, but the heading has {all}", cells.len())
            }
        }
    }
}
