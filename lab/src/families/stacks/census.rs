//! Counts the lost positions of a box.

use marbles::Outcome;
use num_bigint::BigUint;

use super::boxes::{Measure, Visit, advance, is_cube, size, sorted_size};
use super::search::{Lost, Words};
use super::{StackRules, StackSolver, Symmetry};
use crate::engine::Solve;
use crate::support::{Meter, Natural, Needs, Refusal};

/// Which positions of a box must be visited. A search may visit more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// None: only the counts matter.
    Counts,
    /// The lost ones.
    Lost,
    /// The won ones too.
    All,
}

/// The counts of a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The positions in the box.
    pub positions: u64,
    /// The lost ones among them.
    pub lost: u64,
    /// The lost positions when each order of the stacks counts.
    pub lost_in_any_order: Natural,
}

impl Census {
    /// Counts what `search` visits on so many stacks, and passes that on. If it visits only sorted
    /// positions, each stands for all its orders.
    fn take(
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

impl StackRules {
    /// Whether a census of this box goes only through the positions in ascending order.
    pub(crate) fn is_sorted(&self, top: &[u64]) -> bool {
        self.symmetry == Symmetry::AnyOrder && is_cube(top)
    }
}

impl StackSolver {
    /// Counts the lost positions whose stacks are at most those of `top`, by search, and visits them.
    ///
    /// Where the order of the stacks plays no part and the heights are equal, it goes only through the
    /// positions in ascending order.
    pub fn census(&mut self, top: &[u64], wanted: Wanted, visit: Visit) -> Result<Census, Refusal> {
        let rules = self.rules().clone();
        rules.check_count(top.len())?;
        let is_sorted = rules.is_sorted(top);
        self.meter().temporary(|meter| {
            if !rules.has_own_table()
                && let Some(words) = Words::new(&rules, top, wanted != Wanted::Counts, meter).or_else(|refusal| {
                    if refusal.is_spent() && is_sorted { Ok(None) } else { Err(refusal) }
                })?
                // On many stacks, the few positions in ascending order may be quicker to try one by one.
                && !(is_sorted && rules.steps_of_plain_search(top) < words.needs().steps)
            {
                return by_words(&rules, &words, top, wanted, meter, visit);
            }
            Census::take(top.len(), is_sorted, meter, visit, |meter, visit| {
                rules.own_census(top, meter, visit).unwrap_or_else(|| {
                    Self::new(rules.clone(), meter.budget).borrowing(meter, |solver| {
                        solver.tabulate_in(top, Measure::Outcome, is_sorted, &mut |stacks, wins| {
                            visit(stacks, Outcome::win_if(wins == 1));
                            true
                        })
                    })
                })
            })
        })
    }
}

/// The search finds only the lost positions. Those between them are the won ones.
fn by_words(
    rules: &StackRules,
    words: &Words,
    top: &[u64],
    wanted: Wanted,
    meter: &mut Meter,
    visit: Visit,
) -> Result<Census, Refusal> {
    let is_sorted = rules.is_sorted(top);
    if wanted == Wanted::All {
        let visits = size(top).saturating_mul(top.len() as u64).div_ceil(2);
        meter.admit(Needs { steps: words.needs().steps.max(visits), ..words.needs() })?;
    }
    let mut next = (wanted == Wanted::All).then(|| vec![0; top.len()]);
    let mut visit_up_to = |lost: &[u64]| {
        while let Some(stacks) = &mut next {
            let is_reached = stacks == lost;
            if !is_reached && (!is_sorted || stacks.is_sorted()) && rules.allows(stacks) == Ok(true)
            {
                visit(stacks, Outcome::Win);
            }
            next.take_if(|stacks| !advance(stacks, top));
            if is_reached {
                break;
            }
        }
        if !lost.is_empty() {
            visit(lost, Outcome::Loss);
        }
    };
    let mut lost = 0;
    let mut in_any_order = 0;
    let positions = words.visit(meter, &mut |mut found: Lost| {
        in_any_order += u64::from(found.word.count_ones());
        if let (true, [others @ .., before, first]) = (is_sorted, &*found.stacks) {
            let is_ascending = others.is_sorted() && others.last().is_none_or(|it| it <= before);
            let lower = u32::try_from(before.saturating_sub(*first)).unwrap_or(u32::MAX);
            found.word &= if is_ascending { u64::MAX.unbounded_shl(lower) } else { 0 };
        }
        lost += u64::from(found.word.count_ones());
        if wanted != Wanted::Counts {
            found.for_each(&mut visit_up_to);
        }
    })?;
    visit_up_to(&[]);
    let positions = if is_sorted { sorted_size(top) } else { positions };
    Ok(Census { positions, lost, lost_in_any_order: in_any_order.into() })
}

/// The number of distinct orders of sorted stacks: a multinomial coefficient.
fn orders(sorted: &[u64]) -> BigUint {
    let ranks = sorted.chunk_by(u64::eq).flat_map(|equal| 1..=equal.len());
    ranks.zip(1_usize..).fold(BigUint::from(1_u8), |orders, (rank, placed)| orders * placed / rank)
}
