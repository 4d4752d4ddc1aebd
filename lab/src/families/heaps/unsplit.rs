//! Misère play of one heap, where no move splits it.
//!
//! An outcome then depends only on those of the heaps within one take, so a repeated window proves a period.

use super::code::Code;
use crate::families::pile::Recurrence;

/// A cell says whether the heap is won.
pub(super) struct Unsplit(pub(super) Code);

impl Recurrence for Unsplit {
    type Cell = bool;

    /// One more than the largest take, since a take that empties the heap has a rule of its own.
    fn depth(&self) -> usize {
        self.0.digits.len()
    }

    fn row_cost(&self) -> usize {
        self.0.digits.len()
    }

    fn extend(&mut self, wins: &mut Vec<bool>, rows: usize) -> u64 {
        let steps = (rows - wins.len()) * self.row_cost();
        for heap in wins.len()..rows {
            let leaves = |take: usize| if take == heap { Code::NONE } else { Code::ONE };
            let digits = self.0.digits.iter().enumerate().take(heap + 1);
            let mut takes = digits.filter(|&(take, digit)| digit & leaves(take) != 0).peekable();
            let is_won = takes.peek().is_none() || takes.any(|(take, _)| !wins[heap - take]);
            wins.push(is_won);
        }
        steps as u64
    }
}
