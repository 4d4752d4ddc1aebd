//! The winning takes of many piles at once, as bit masks.

use marbles::{Period, Table};

/// Gives each pile its mask, with a multiplication in place of each look-up's division.
pub fn fill(table: &Table, piles: &[u64], masks: &mut [u32]) {
    let Period { start, length } = table.period();
    let mask_of = |pile| table.winning_moves(pile).bits() as u32;
    // The quotient below may fall short by one, so the rows cover two periods.
    let rows = Vec::from_iter((0..start + 2 * length).map(mask_of));
    let reciprocal = u128::from(u64::MAX / length);
    for (mask, &pile) in masks.iter_mut().zip(piles) {
        let periods = (u128::from(pile.saturating_sub(start)) * reciprocal) >> 64;
        *mask = rows[(pile - periods as u64 * length) as usize];
    }
}
