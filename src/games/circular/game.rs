//! The game, and its outcomes where a formula gives them.

use super::formulas::Formula;
use crate::games::Basis;
use crate::games::nim::nim_sum;
use crate::lookup::Outcome;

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
        let (count, least) = (stacks.len(), *stacks.iter().min()?);
        let is_lost = match self.window {
            0 => return None,
            1 => nim_sum(stacks) == 0,
            window if window == count => stacks.iter().all(|&stack| stack == 0),
            window if window == count - 1 => stacks.iter().all(|&stack| stack == least),
            window => Formula::of(count, window)?.is_met_by(stacks),
        };
        let is_fitted = matches!((count, self.window), (7 | 8, 3));
        Some((Outcome::win_if(!is_lost), if is_fitted { Basis::Fitted } else { Basis::Formula }))
    }
}
