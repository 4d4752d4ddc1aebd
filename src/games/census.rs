//! Counts the lost positions of a box.

use num_bigint::BigUint;

use super::boxes::{self, Measure};
use super::{StackGame, StackSolver};
use crate::lookup::Outcome;
use crate::search::{Budget, Natural, Needs, Refusal};

/// The counts of a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The positions that were visited.
    pub positions: u64,
    /// The lost ones among them.
    pub lost: u64,
    /// The lost positions when each order of the stacks counts.
    pub lost_in_any_order: Natural,
}

/// Whether only the positions in ascending order are visited.
pub(crate) fn is_sorted<G: StackGame>(top: &[u64]) -> bool {
    G::IS_SYMMETRIC && top.iter().all(|&height| height == top[0])
}

/// Visits the lost positions, and the won ones too if they are wanted or cost nothing.
pub(crate) fn take_census<G: StackGame>(
    game: &G,
    top: &[u64],
    is_misere: bool,
    wants_wins: bool,
    budget: Budget,
    mut visit: impl FnMut(&[u64], Outcome),
) -> Result<Census, Refusal> {
    game.start(&vec![0; top.len()])?;
    let is_sorted = is_sorted::<G>(top);
    // Counting the orders of a position is quadratic in the number of stacks.
    let share = if is_sorted { 1 + top.len() as u64 / 32 } else { 1 };
    let budget = budget.with_steps(budget.steps / share);
    let (mut positions, mut lost, mut ordered) = (0, 0, BigUint::ZERO);
    let mut count = |stacks: &[u64], outcome: Outcome| {
        positions += 1;
        if !outcome.is_win() {
            lost += 1;
            if is_sorted {
                ordered += orders(stacks);
            }
        }
        visit(stacks, outcome);
    };
    let own = game.visit_box(top, is_misere, wants_wins, budget, &mut count);
    let (skips_wins, mut solver) =
        (own.is_some() && !is_sorted, StackSolver::new(game.clone(), is_misere, budget));
    let searched = own.unwrap_or_else(|| match (is_sorted, is_misere) {
        (true, false) => game.search_box(top.len(), top[0], budget, count),
        (true, true) => {
            // The game's own search only walks the box here. The generic one gives the outcomes.
            let mut result = Ok(());
            let walked = game.search_box(top.len(), top[0], budget, |stacks, _| {
                if result.is_ok() {
                    let wins =
                        game.start(stacks).and_then(|at| solver.searched(&at, Measure::Outcome));
                    result = wins.map(|wins| count(stacks, Outcome::win_if(wins == 1)));
                }
            });
            walked.map_err(Refusal::into_lower_bound).and(result)
        }
        (false, _) => solver.tabulate(top, Measure::Outcome, |stacks, wins| {
            count(stacks, Outcome::win_if(wins == 1));
            true
        }),
    });
    let in_all =
        |needs: Option<Needs>| Some(Needs { steps: needs?.steps.checked_mul(share)?, ..needs? });
    searched.map_err(|refusal| refusal.map_needs(in_all))?;
    let positions = if skips_wins { boxes::size(top) } else { positions };
    Ok(Census {
        positions,
        lost,
        lost_in_any_order: if is_sorted { Natural(ordered) } else { lost.into() },
    })
}

/// The number of distinct orders of sorted stacks: a multinomial coefficient.
fn orders(sorted: &[u64]) -> BigUint {
    let ranks = sorted.chunk_by(u64::eq).flat_map(|equal| 1..=equal.len());
    ranks.zip(1_usize..).fold(BigUint::from(1_u8), |orders, (rank, placed)| orders * placed / rank)
}
