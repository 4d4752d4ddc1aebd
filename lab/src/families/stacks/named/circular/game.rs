//! The game, and its outcomes where a formula gives them.

use marbles::Outcome;

use super::formulas::Formula;
use crate::engine::Basis;
use crate::engine::nim::nim_sum;

/// Circular Nim CN(n, k): n stacks stand on a circle, and a move lowers any of the stacks in k
/// consecutive places. Empty stacks keep their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circular {
    /// k, from 1 to the number of stacks.
    pub window: usize,
}

impl Circular {
    /// The outcome by formula, with no heap, if this game is solved.
    ///
    /// Those are k = 1, n − 1 and n, and (n, k) = (4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 3),
    /// (7, 4), (8, 3) and (8, 6).
    pub fn known_outcome(self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let count = stacks.len();
        let least = *stacks.iter().min()?;
        let is_lost = match self.rule(count)? {
            LostWhen::Nim => nim_sum(stacks) == 0,
            LostWhen::AllEmpty => stacks.iter().all(|&stack| stack == 0),
            LostWhen::AllEqual => stacks.iter().all(|&stack| stack == least),
            LostWhen::Readings(formula) => formula.case_met_by(stacks).is_some(),
        };
        Some((Outcome::win_if(!is_lost), Basis::Formula))
    }

    /// The family, from 1 to 4, of a lost position of CN(7, 4). Other positions have none.
    pub fn family(self, stacks: &[u64]) -> Option<u8> {
        let formula =
            Formula::of(stacks.len(), self.window).filter(|rule| !rule.families.is_empty())?;
        formula.case_met_by(stacks).map(|case| formula.families[case])
    }

    pub(super) fn rule(self, count: usize) -> Option<LostWhen> {
        match self.window {
            1 => Some(LostWhen::Nim),
            window if window == 0 || window > count => None,
            window if window == count => Some(LostWhen::AllEmpty),
            window if window + 1 == count => Some(LostWhen::AllEqual),
            window => Formula::of(count, window).map(LostWhen::Readings),
        }
    }
}

/// What makes a position lost.
pub(super) enum LostWhen {
    Nim,
    AllEmpty,
    AllEqual,
    Readings(Formula),
}
