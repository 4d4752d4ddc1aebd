//! Reads positions as people type and save them.

use alloc::vec::Vec;

use crate::query::Escaped;
use crate::search::{Natural, Refusal, invalid};

/// The heading of the CSV column for a stack, before its number.
pub(super) const COLUMN: &str = "stack";

/// The cells of a line, which may stand in brackets, and may each be quoted.
fn cells(line: &str) -> Result<Vec<&str>, Refusal> {
    let line = line.trim().trim_matches(['(', ')', '[', ']']).trim();
    let unquoted = |cell| str::trim(cell).trim_matches('"');
    let Some(mark) = [';', ','].into_iter().find(|&mark| line.contains(mark)) else {
        return Ok(line.split_whitespace().map(unquoted).collect());
    };
    let cells = Vec::from_iter(line.trim_end_matches(mark).split(mark).map(unquoted));
    let is_thousands = |cell: &&str| cell.len() == 3 && cell.starts_with('0');
    if cells.iter().any(|cell| cell.contains(char::is_whitespace))
        || cells[1..].iter().any(is_thousands)
    {
        invalid!(
            Malformed,
            "'{mark}' may part the stacks or group digits here; part all stacks in one way, and write 1000 or 1_000"
        );
    }
    Ok(cells)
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
    heights(&cells(text)?)
}

/// Reads one position a line. It knows the heading of the lab's own CSV, and skips further columns.
#[derive(Default)]
pub struct Lines {
    /// How many columns the heading has for stacks, and in all.
    columns: Option<[usize; 2]>,
}

impl Lines {
    /// A blank line, a comment or the heading gives no position.
    pub fn read(&mut self, line: &str) -> Result<Option<Vec<u64>>, Refusal> {
        let cells = cells(line.trim_start_matches('\u{FEFF}').split('#').next().unwrap_or(""))?;
        let named = cells.iter().take_while(|cell| cell.to_lowercase().starts_with(COLUMN)).count();
        match self.columns {
            _ if cells.is_empty() => Ok(None),
            _ if named > 0 && cells[0].ends_with('1') => {
                self.columns = Some([named, cells.len()]);
                Ok(None)
            }
            Some([stacks, all]) if cells.len() == all => heights(&cells[..stacks]).map(Some),
            Some([_, all]) => {
                invalid!(Malformed, "there are {} cells, but the heading has {all}", cells.len())
            }
            None => heights(&cells).map(Some),
        }
    }
}
