//! Counts the lost positions of a box.

use num_bigint::BigUint;

use super::boxes::Visit;
use crate::support::{Meter, Natural, Needs, Refusal};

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

impl Census {
    /// Counts what `search` visits on so many stacks, and passes that on. If it visits only sorted
    /// positions, each stands for all its orders.
    pub(super) fn take(
        count: usize,
        is_sorted: bool,
        meter: &mut Meter,
        visit: Visit,
        search: impl FnOnce(&mut Meter, Visit) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        // Counting the orders of a position is quadratic in the number of stacks.
        let share = if is_sorted { 1 + count as u64 / 32 } else { 1 };
        let mut positions = 0;
        let mut lost = 0;
        let mut ordered = BigUint::ZERO;
        let searched = meter.share(meter.steps_left() / share, |meter| {
            search(meter, &mut |stacks, outcome| {
                positions += 1;
                if !outcome.is_win() {
                    lost += 1;
                    if is_sorted {
                        ordered += orders(stacks);
                    }
                }
                visit(stacks, outcome);
            })
        });
        let in_all = |needs: Option<Needs>| {
            Some(Needs { steps: needs?.steps.checked_mul(share)?, ..needs? })
        };
        searched.map_err(|refusal| refusal.map_needs(in_all))?;
        Ok(Self {
            positions,
            lost,
            lost_in_any_order: if is_sorted { Natural(ordered) } else { lost.into() },
        })
    }
}

/// The number of distinct orders of sorted stacks: a multinomial coefficient.
fn orders(sorted: &[u64]) -> BigUint {
    let ranks = sorted.chunk_by(u64::eq).flat_map(|equal| 1..=equal.len());
    ranks.zip(1_usize..).fold(BigUint::from(1_u8), |orders, (rank, placed)| orders * placed / rank)
}
