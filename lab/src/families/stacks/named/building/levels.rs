//! Searches the building phase, one level of tokens at a time.

use std::iter::Peekable;
use std::slice::ChunksExact;

use marbles::Outcome;

use crate::engine::nim::nim_sum;
use crate::families::stacks::boxes::check_searched;
use crate::support::{Limit, Meter, Needs, Refusal};

/// Visits, in descending order, the positions that `left` placements can build on `stacks`.
/// Returns the outcome of `stacks`.
///
/// It works back from the full positions one level of tokens at a time, and keeps only the lost
/// positions of the level above.
pub(super) fn search(
    stacks: &[u64],
    left: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(&[u64], Outcome),
) -> Result<Outcome, Refusal> {
    let count = stacks.len();
    check_searched(count)?;
    let mut base = stacks.to_vec();
    base.sort_unstable();
    base.reverse();
    let (positions, widest) = size_of_search(&base, left, meter)?;
    let steps = positions.saturating_mul(STEPS_PER_STACK * count as u64);
    meter.admit(Needs::exactly(steps, widest.saturating_mul(16 * count as u64)))?;
    let mut countdown = meter.prepay(steps, positions)?;
    let capacity = usize::try_from(widest).map_err(|_| Limit::Machine)?.saturating_mul(count);
    let mut above = Vec::new();
    let mut lost = Vec::new();
    // Nothing else is claimed while these live.
    meter.temporary(|meter| {
        meter.reserve(&mut above, capacity).and(meter.reserve(&mut lost, capacity))
    })?;

    let mut is_won = false;
    for added in (0..=left).rev() {
        // Raising the same stack keeps positions in order, so each stack needs only a cursor.
        let mut cursors: Vec<_> =
            (0..count).map(|_| above.chunks_exact(count).peekable()).collect();
        for_each_position(&base, added, |position| {
            let mut distinct = (0..count).filter(|&i| i == 0 || position[i - 1] > position[i]);
            is_won = if added == left {
                nim_sum(position) != 0
            } else {
                distinct.any(|i| reaches_lost(position, i, &mut cursors[i]))
            };
            if !is_won {
                lost.extend_from_slice(position);
            }
            visit(position, Outcome::win_if(is_won));
            countdown.advance(1)
        })?;
        std::mem::swap(&mut above, &mut lost);
        lost.clear();
    }
    Ok(Outcome::win_if(is_won))
}

/// Whether raising one stack gives a position on the descending list, which is read up to there.
fn reaches_lost(position: &[u64], raised: usize, lost: &mut Peekable<ChunksExact<u64>>) -> bool {
    let option = position.iter().enumerate().map(|(i, stack)| stack + u64::from(i == raised));
    let compare = |lost: &&[u64]| lost.iter().copied().cmp(option.clone());
    while lost.next_if(|lost| compare(lost).is_gt()).is_some() {}
    lost.peek().is_some_and(|lost| compare(lost).is_eq())
}

const STEPS_PER_STACK: u64 = 4;

/// Bounds on the positions of all levels together, and of the widest level.
fn size_of_search(base: &[u64], left: u64, meter: &Meter) -> Result<(u64, u64), Refusal> {
    // A small count is made even outside the budget, to say how much the search needs.
    let rest = meter.rest().with_tally(|_| {});
    let roomy = rest.with_steps(rest.steps.max(1 << 26)).with_memory(rest.memory.max(1 << 20));
    // Partitions of each total up to `last`, counted with parts of the given sizes.
    let partitions = |sizes: &mut dyn Iterator<Item = usize>, last: u64| {
        let mut meter = Meter::new(roomy);
        meter.spend(last.saturating_mul(base.len() as u64))?;
        let mut ways = meter.filled(0_u64, last.saturating_add(1))?;
        ways[0] = 1;
        for size in sizes {
            (size..ways.len())
                .for_each(|total| ways[total] = ways[total].saturating_add(ways[total - size]));
        }
        Ok::<_, Limit>(ways)
    };
    // With two stacks or more, level d has over d / 2 positions. That settles a huge search.
    let least = if base.len() > 1 { left.saturating_mul(left) / 4 } else { left };
    if least > roomy.steps {
        meter.admit(Needs::at_least(least, 0))?;
    }
    // The new tokens form one partition on each run of equal stacks.
    let mut widths =
        partitions(&mut base.chunk_by(u64::eq).flat_map(|equal| 1..=equal.len()), left)?;
    // On low stacks those coincide often, and partitions of all the tokens are the better bound.
    let placed: u64 = base.iter().sum();
    if placed / 16 <= left {
        let whole = partitions(&mut (1..=base.len()), placed + left)?;
        widths
            .iter_mut()
            .zip(&whole[placed as usize..])
            .for_each(|(width, &bound)| *width = bound.min(*width));
    }
    Ok((
        widths.iter().fold(0, |sum, &width| width.saturating_add(sum)),
        widths.into_iter().fold(0, u64::max),
    ))
}

/// Visits each descending position that has `added` more tokens than `base`, largest first.
fn for_each_position(
    base: &[u64],
    added: u64,
    mut visit: impl FnMut(&[u64]) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let mut position = base.to_vec();
    let mut first = 0;
    let mut spare = added;
    loop {
        for i in first..base.len() {
            let room = if i > 0 { position[i - 1] - base[i] } else { spare };
            position[i] = base[i] + spare.min(room);
            spare -= spare.min(room);
        }
        visit(&position)?;
        // The last stack that can pass a token on to those after it, which may not outgrow it.
        let mut giver = base.len() - 1;
        let mut after = 0_u128;
        loop {
            let height = position[giver];
            let later = (base.len() - 1 - giver) as u128;
            if height > base[giver] && after < u128::from(height - 1) * later {
                break;
            }
            if giver == 0 {
                return Ok(());
            }
            after += u128::from(height);
            spare += height - base[giver];
            giver -= 1;
        }
        position[giver] -= 1;
        (first, spare) = (giver + 1, spare + 1);
    }
}
