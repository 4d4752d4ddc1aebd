//! Counts the positions of a box that a formula calls lost, without trying each.
//!
//! If every position that a search finds lost is among them, and they are no more, the two agree on the whole box.

use super::formulas::{Condition, Formula};

/// Every number of readings divides it.
const SHARES: u64 = 720_720;

/// Only the first reading is tried. Each position that meets it stands for its share of its class.
pub(super) fn count_lost(formula: &Formula, count: usize, height: u64) -> u64 {
    let all_cases = (1 << formula.cases.len()) - 1;
    (shares(formula, &mut [0; 8][..count], 0, all_cases, height) / u128::from(SHARES)) as u64
}

/// Fills the stacks from `place` on, as long as one of the `cases` can still be met.
fn shares(formula: &Formula, stacks: &mut [u64], place: usize, cases: u32, height: u64) -> u128 {
    if place == stacks.len() {
        return (2 * place as u64 * SHARES / formula.readings_met_by(stacks)).into();
    }
    let mut sum = 0;
    for stack in 0..=height {
        stacks[place] = stack;
        let hold =
            |all: &[Condition]| all.iter().all(|it| it.last_letter() != place || it.holds(stacks));
        if hold(formula.shared) {
            let open = (0..formula.cases.len())
                .filter(|&case| cases >> case & 1 == 1 && hold(formula.cases[case]));
            let open = open.fold(0, |open, case| open | 1 << case);
            sum += if open == 0 { 0 } else { shares(formula, stacks, place + 1, open, height) };
        }
    }
    sum
}
