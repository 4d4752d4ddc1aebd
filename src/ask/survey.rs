//! The lost positions of a box.

use crate::games::stacks::take_census;
use crate::games::{Census, StackGame, StackSolver};
use crate::lookup::Outcome;
use crate::search::{Budget, Refusal};

/// A search of all positions of `stacks` stacks that are at most `height`.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    pub stacks: usize,
    pub height: u64,
    /// Whether each lost position is a finding.
    pub lists: bool,
    /// Whether each position on which formula and search disagree is a finding.
    pub checks: bool,
    /// Whether only the least position of each class under the game's symmetries is listed.
    pub up_to_symmetry: bool,
    pub is_misere: bool,
}

pub enum Finding<'a> {
    Lost { stacks: &'a [u64], family: Option<u8> },
    Counterexample { stacks: &'a [u64], outcome: Outcome },
}

pub struct Totals {
    pub census: Census,
    /// Whether only the positions in ascending order were visited.
    pub is_sorted: bool,
    /// The positions that a formula covers, and the counterexamples among them.
    pub check: Option<[u64; 2]>,
    pub classes: Option<u64>,
}

impl Survey {
    /// The findings are handed over one by one, since a list may be far larger than the search.
    pub fn run<G: StackGame>(
        self,
        game: &G,
        budget: Budget,
        mut found: impl FnMut(Finding),
    ) -> Result<Totals, Refusal> {
        let (mut checked, mut wrong, mut classes) = (0, 0, 0);
        let solver = StackSolver::new(game.clone(), self.is_misere, budget);
        let is_least = |stacks: &[u64]| {
            game.start(stacks).is_ok_and(|start| game.canonical(start).as_ref() == stacks)
        };
        let visit = |stacks: &[u64], outcome: Outcome| {
            if !outcome.is_win() && (!self.up_to_symmetry || is_least(stacks)) {
                classes += 1;
                if self.lists {
                    found(Finding::Lost { stacks, family: solver.family(stacks) });
                }
            }
            if self.checks
                && let Some((claimed, _)) = game.formula(stacks)
            {
                checked += 1;
                if claimed != outcome {
                    wrong += 1;
                    found(Finding::Counterexample { stacks, outcome });
                }
            }
        };
        let census = take_census(game, self.is_misere, self.stacks, self.height, budget, visit)?;
        Ok(Totals {
            census,
            is_sorted: G::IS_SYMMETRIC,
            check: self.checks.then_some([checked, wrong]),
            classes: self.up_to_symmetry.then_some(classes),
        })
    }
}
