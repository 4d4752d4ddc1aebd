//! The lost positions of a box.

use marbles::Outcome;

use crate::families::stacks::boxes::is_cube;
use crate::families::stacks::{Census, StackGame, StackSolver};
use crate::support::{Budget, Refusal, invalid};

/// A search of all positions whose stacks are at most those of `top`.
#[derive(Clone, Default)]
pub struct Survey {
    pub top: Vec<u64>,
    /// Whether each lost position is a finding.
    pub lists: bool,
    /// Whether each position on which formula and search disagree is a finding.
    pub checks: bool,
    /// Whether only the least position of each class under the game's symmetries is listed.
    pub up_to_symmetry: bool,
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
        &self,
        game: &G,
        is_misere: bool,
        budget: Budget,
        mut found: impl FnMut(Finding),
    ) -> Result<Totals, Refusal> {
        let Self { ref top, lists, checks, up_to_symmetry } = *self;
        if up_to_symmetry && !is_cube(top) {
            invalid!(Inapplicable, "classes up to symmetry need a box of equal heights");
        }
        let mut solver = StackSolver::new(game.clone(), is_misere, budget);
        let is_least = |stacks: &[u64]| {
            game.start(stacks).is_ok_and(|start| game.canonical(start).as_ref() == stacks)
        };
        // Where the formula's lost positions can be counted, the won ones need no visit.
        let is_counted = is_cube(top) && game.count_by_formula(&vec![0; top.len()]).is_some();
        let mut classes = 0;
        let mut check = [0, 0];
        let census = solver.census(top, checks && !is_counted, &mut |stacks, outcome| {
            if !outcome.is_win() && (!up_to_symmetry || is_least(stacks)) {
                classes += 1;
                if lists {
                    let family = if is_misere { None } else { game.family_of(stacks) };
                    found(Finding::Lost { stacks, family });
                }
            }
            if checks && !(is_counted && outcome.is_win()) {
                compare(game, stacks, outcome, &mut check, &mut found);
            }
        })?;
        if checks
            && is_counted
            && let Some([covered, lost]) = game.count_by_formula(top)
        {
            // The formula calls some won position lost, so those must be visited after all.
            if lost != check[0] - check[1] {
                solver.census(top, true, &mut |stacks, outcome| {
                    if outcome.is_win() {
                        compare(game, stacks, outcome, &mut check, &mut found);
                    }
                })?;
            }
            check[0] = covered;
        }
        let check = checks.then_some(check);
        Ok(Totals {
            census,
            is_sorted: StackSolver::<G>::is_sorted(top),
            check,
            classes: up_to_symmetry.then_some(classes),
        })
    }
}

/// Counts a position that the formula covers, and a counterexample.
fn compare(
    game: &impl StackGame,
    stacks: &[u64],
    outcome: Outcome,
    [checked, wrong]: &mut [u64; 2],
    found: &mut impl FnMut(Finding),
) {
    if let Some((claimed, _)) = game.formula(stacks) {
        *checked += 1;
        if claimed != outcome {
            *wrong += 1;
            found(Finding::Counterexample { stacks, outcome });
        }
    }
}
