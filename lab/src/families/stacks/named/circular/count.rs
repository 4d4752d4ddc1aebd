//! Counts the positions of a box that a formula calls lost, without trying each.
//!
//! If every position that a search finds lost is among them, and they are no more, the two agree on the whole box.

use super::formulas::{Formula, MAX_PLACES, holds};
use crate::expression::Expr;

/// Every number of readings divides it.
const SHARES: u64 = 720_720;

/// Only the first reading is tried. Each position that meets it stands for its share of its class.
pub(super) fn count_lost(formula: &Formula, count: usize, height: u64) -> u64 {
    let due_at = |place: usize| {
        let is_due = |condition: &&Expr| condition.names().into_iter().max() == Some(place);
        let due = |conditions: &'_ [Expr]| conditions.iter().filter(is_due).cloned().collect();
        (due(&formula.shared), formula.cases.iter().map(|case| due(case)).collect())
    };
    let counter = Counter { formula, due: (0..count).map(due_at).collect(), height };
    let all_cases = (1 << formula.cases.len()) - 1;
    (counter.shares(&mut [0; MAX_PLACES][..count], 0, all_cases) / u128::from(SHARES)) as u64
}

struct Counter<'a> {
    formula: &'a Formula,
    /// For each place, the shared conditions and those of each case that read no later one.
    due: Vec<(Vec<Expr>, Vec<Vec<Expr>>)>,
    height: u64,
}

impl Counter<'_> {
    /// Fills the stacks from `place` on, as long as one of the `cases` can still be met.
    fn shares(&self, stacks: &mut [i128], place: usize, cases: u32) -> u128 {
        let Some((shared, own)) = self.due.get(place) else {
            return (2 * place as u64 * SHARES / self.formula.readings_met_by(stacks)).into();
        };
        let mut sum = 0;
        for stack in 0..=self.height {
            stacks[place] = stack.into();
            let hold = |all: &[Expr]| all.iter().all(|it| holds(it, stacks));
            if hold(shared) {
                let open =
                    (0..own.len()).filter(|&case| cases >> case & 1 == 1 && hold(&own[case]));
                let open = open.fold(0, |open, case| open | 1 << case);
                sum += if open == 0 { 0 } else { self.shares(stacks, place + 1, open) };
            }
        }
        sum
    }
}
