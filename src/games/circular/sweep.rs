//! Solves any Circular Nim in one pass over the positions, at O(n) for each.
//!
//! Each position gets a mask with one bit for each window. Bit w says that lowering only stacks of
//! window w can reach a lost position, perhaps this one. Any such lowering starts with one token, so
//! a mask follows from the masks of the positions that have one token less. If no bit follows, the
//! position is itself lost.

use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, Not};

use crate::lookup::Outcome;
use crate::search::{Budget, Limit, Meter, Needs, Refusal};

trait Mask:
    Copy
    + Default
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + TryFrom<u64>
{
}
impl Mask for u8 {}
impl Mask for u16 {}
impl Mask for u64 {}

/// A stack that is not empty, as one axis of the box.
struct Axis {
    place: usize,
    /// How far apart two positions lie that differ by one token here.
    stride: usize,
    /// The windows that hold this stack.
    windows: u64,
}

/// Visits every position up to `top` in lexicographic order, and returns a winning move from `top`.
pub(super) fn run(
    top: &[u64],
    window: usize,
    budget: Budget,
    mut visit: impl FnMut(&[u64], Outcome),
) -> Result<Option<Vec<u64>>, Refusal> {
    let places: Vec<_> = (0..top.len()).filter(|&place| top[place] > 0).collect();
    let sides = places.iter().map(|&place| usize::try_from(top[place]).ok()?.checked_add(1));
    let size = sides
        .into_iter()
        .try_fold(1_usize, |size, side| size.checked_mul(side?))
        .ok_or(Limit::Size)?;
    // A window that starts at an empty stack offers nothing that the next one does not. So there
    // are as many windows as axes, which the size keeps below 64.
    let mut stride = size;
    let axis = |&place: &usize| {
        stride /= top[place] as usize + 1;
        let holds = |start: usize| (place + top.len() - start) % top.len() < window;
        Axis {
            place,
            stride,
            windows: places.iter().rfold(0, |mask, &start| mask << 1 | u64::from(holds(start))),
        }
    };
    let axes: Vec<_> = places.iter().map(axis).collect();
    match axes.len() {
        0 => {
            visit(top, Outcome::Loss);
            Ok(None)
        }
        1..=8 => sweep::<u8>(top, &axes, size, budget, visit),
        9..=16 => sweep::<u16>(top, &axes, size, budget, visit),
        _ => sweep::<u64>(top, &axes, size, budget, visit),
    }
}

fn sweep<M: Mask>(
    top: &[u64],
    axes: &[Axis],
    size: usize,
    budget: Budget,
    mut visit: impl FnMut(&[u64], Outcome),
) -> Result<Option<Vec<u64>>, Refusal> {
    let (none, all) = (M::default(), !M::default());
    let windows: Vec<_> =
        axes.iter().map(|axis| M::try_from(axis.windows).unwrap_or(all)).collect();
    let (last, outer) = (&axes[axes.len() - 1], &axes[..axes.len() - 1]);
    let steps = (size as u64).saturating_mul(axes.len() as u64).div_ceil(2);
    budget.admit(Needs::exactly(steps, (size as u64).saturating_mul(size_of::<M>() as u64)))?;
    let mut meter = Meter::new(budget);
    let mut countdown = meter.prepay(steps, size as u64)?;
    let mut masks = meter.filled(none, size as u64)?;

    // Along the last axis the masks lie side by side, so the other axes add whole rows at once.
    let length = top[last.place] as usize + 1;
    let mut stacks = vec![0; top.len()];
    let mut is_top_lost = false;
    for at in (0..size).step_by(length) {
        let (earlier, row) = masks[..at + length].split_at_mut(at);
        for (axis, &windows) in
            outer.iter().zip(&windows).filter(|(axis, _)| stacks[axis.place] > 0)
        {
            for (mask, &lower) in row.iter_mut().zip(&earlier[at - axis.stride..]) {
                *mask = *mask | lower & windows;
            }
        }
        let (mut lower, windows) = (none, windows[outer.len()]);
        for (height, mask) in (0..).zip(row) {
            let found = *mask | lower & windows;
            is_top_lost = found == none;
            lower = if is_top_lost { all } else { found };
            *mask = lower;
            stacks[last.place] = height;
            visit(&stacks, Outcome::win_if(!is_top_lost));
        }
        for &Axis { place, .. } in outer.iter().rev() {
            stacks[place] = if stacks[place] < top[place] { stacks[place] + 1 } else { 0 };
            if stacks[place] > 0 {
                break;
            }
        }
        countdown.advance(length as u64)?;
    }
    if is_top_lost {
        return Ok(None);
    }

    // Lower one token at a time while some one window still leads to a lost position. That ends
    // at the lost position, since no move leads from it to another.
    let (mut stacks, mut at, mut open) = (top.to_vec(), size - 1, all);
    for (axis, &windows) in axes.iter().zip(&windows) {
        while stacks[axis.place] > 0 && masks[at - axis.stride] & windows & open != none {
            at -= axis.stride;
            open = masks[at] & windows & open;
            stacks[axis.place] -= 1;
        }
    }
    Ok(Some(stacks))
}
