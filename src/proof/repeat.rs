//! Proves a period by a repeated window.
//!
//! A pile's row depends only on the `depth` rows before it, and in the same way for every pile
//! from `depth` on. So once a window of `depth` rows recurs, all that followed it recurs for ever.

use crate::lookup::Period;

/// The least period of rows of `width` cells, if their last window has occurred before.
pub fn find_period<C: Copy + Eq + Into<u64>>(
    cells: &[C],
    depth: usize,
    width: usize,
) -> Option<Period> {
    let shift = nearest_copy(cells, depth.checked_mul(width)?, width)?;
    let mut pairs = cells.iter().zip(&cells[shift..]);
    let start = pairs.rposition(|(a, b)| a != b).map_or(0, |cell| cell / width + 1);
    Some(Period { start: start as u64, length: (shift / width) as u64 })
}

/// The least multiple of `stride` by which the last `window` cells also occur earlier.
///
/// A rolling hash keeps the search linear. A match of hashes is then checked cell by cell.
fn nearest_copy<C: Copy + Eq + Into<u64>>(
    cells: &[C],
    window: usize,
    stride: usize,
) -> Option<usize> {
    // An odd base never shifts a cell out of the hash, and a small one needs no multiplier.
    const BASE: u64 = 5;
    let roll = |hash: u64, cell: u64| hash.wrapping_mul(BASE).wrapping_add(cell);

    let at = cells.len().checked_sub(window)?;
    let last = &cells[at..];
    let wanted = last.iter().rev().fold(0, |hash, &cell| roll(hash, cell.into()));
    let weight = last.iter().fold(1, |weight, _| roll(weight, 0));
    let mut hash = wanted;
    for (from, (&enters, &leaves)) in cells.iter().zip(&cells[window..]).enumerate().rev() {
        hash = roll(hash, enters.into().wrapping_sub(weight.wrapping_mul(leaves.into())));
        if hash == wanted && from % stride == 0 && cells[from..from + window] == *last {
            return Some(at - from);
        }
    }
    None
}
