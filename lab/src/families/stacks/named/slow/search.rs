//! Searches Slow SetNim, with one value for each position in ascending order.

use std::marker::PhantomData;

use marbles::Outcome;

use crate::engine::quantity::Quantity;
use crate::families::stacks::boxes::check_searched;
use crate::support::{Limit, Meter, Needs, Refusal, Set};

/// The bytes of a table that is made even outside the budget, to say how much a search needs.
const SMALL_TABLE: u64 = 1 << 20;

/// Visits the ascending positions up to `top` with their values, each after its options.
pub(super) fn search<Q: Quantity>(
    sizes: &Set,
    top: &[u64],
    is_misere: bool,
    meter: &mut Meter,
    mut visit: impl FnMut(&[u64], u32),
) -> Result<Ranked<Q>, Refusal> {
    check_searched(top.len())?;
    let steps_each = most_options(sizes, top).saturating_add(top.len() as u64);
    // The exact count takes a table as tall as the stacks, so for tall ones an easy bound comes first.
    let largest = top[top.len() - 1];
    let rest = &top[..top.len() - 1];
    let table = top.iter().fold(0_u64, |bytes, height| {
        bytes.saturating_add(height.saturating_add(1).saturating_mul(8))
    });
    if table > SMALL_TABLE {
        let least = largest
            .saturating_add(1)
            .saturating_mul(rest.last().map_or(0, |second| second / 2) + 1);
        meter.admit(Needs::at_least(least.saturating_mul(steps_each), table))?;
    }
    let ways = count_ways(top, &mut Meter::new(meter.budget.with_memory(table)))?;
    let positions = ways[top.len() - 1].iter().fold(0, |sum, &ways| ways.saturating_add(sum));
    let words = positions.div_ceil(32 / Q::BITS as u64);
    meter.admit(Needs::exactly(
        positions.saturating_mul(steps_each),
        table.saturating_add(words.saturating_mul(4)),
    ))?;
    let mut countdown = meter.prepay(positions.saturating_mul(steps_each), positions)?;
    meter.claim(table)?;
    let cells = meter.filled(0, words)?;
    let stacks = vec![0; top.len()];

    let mut table = Ranked {
        sizes: sizes.clone(),
        ways,
        cells,
        stacks,
        lowered: Vec::new(),
        quantity: PhantomData,
    };
    let ending = Q::at_end(Outcome::win_if(is_misere))?;
    for index in 0..positions as usize {
        table.lowered.clear();
        let empty = table.stacks.partition_point(|&stack| stack == 0);
        let mut so_far = Q::default();
        table.add_options(index, empty, &mut so_far);
        let value =
            if ((top.len() - empty) as u64) < sizes.runs()[0].0 { ending } else { so_far.value() };
        table.cells[index / (32 / Q::BITS)] |= value << (index % (32 / Q::BITS) * Q::BITS);
        visit(&table.stacks, value);
        countdown.advance(1)?;
        let stacks = &mut table.stacks;
        let can_rise = |&i: &usize| {
            stacks[i] < top[i] && stacks.get(i + 1).is_none_or(|&next| stacks[i] < next)
        };
        if let Some(raised) = (0..top.len()).find(can_rise) {
            stacks[raised] += 1;
            stacks[..raised].fill(0);
        }
    }
    Ok(table)
}

/// For each stack and height, the ascending ways to fill the stacks before it within `top`.
fn count_ways(top: &[u64], meter: &mut Meter) -> Result<Vec<Vec<u64>>, Limit> {
    let mut ways: Vec<Vec<u64>> = Vec::new();
    for &height in top {
        let mut row = meter.filled(0, height + 1)?;
        let mut lower = ways.last().map_or(&[1][..], Vec::as_slice).iter();
        let mut total = 0_u64;
        row.fill_with(|| {
            total = total.saturating_add(*lower.next().unwrap_or(&0));
            total
        });
        ways.push(row);
    }
    Ok(ways)
}

/// A bound on the distinct options of any position up to `top`.
fn most_options(sizes: &Set, top: &[u64]) -> u64 {
    let count = top.iter().filter(|&&stack| stack > 0).count() as u64;
    let choose = |size: u64| {
        (1..=size.min(count - size))
            .try_fold(1_u64, |ways, i| Some(ways.checked_mul(count + 1 - i)? / i))
    };
    let subsets =
        sizes.up_to(count).iter().try_fold(0_u64, |sum, size| sum.checked_add(choose(size)?));
    // Among equal stacks it matters only how many are chosen.
    let heights = top[top.len() - 1].min(count).max(1);
    subsets.unwrap_or(u64::MAX).min((count.div_ceil(heights) + 1).saturating_pow(heights as u32))
}

/// The values so far, indexed by rank in colexicographic order.
pub(super) struct Ranked<Q> {
    sizes: Set,
    /// `ways[i][h]` counts the ways to fill the stacks before stack i when that one has height h.
    /// So the rank falls by `ways[i][h − 1]` when stack i loses a token.
    ways: Vec<Vec<u64>>,
    cells: Vec<u32>,
    stacks: Vec<u64>,
    /// The stacks that a move lowers. After a search of outcomes it is a winning one from the top, if any is.
    pub(super) lowered: Vec<usize>,
    quantity: PhantomData<fn() -> Q>,
}

impl<Q: Quantity> Ranked<Q> {
    /// The value of stacks in ascending order.
    pub(super) fn value(&self, sorted: &[u64]) -> u32 {
        let below =
            |(ways, &height): (&Vec<u64>, &u64)| ways[..height as usize].iter().sum::<u64>();
        self.get(self.ways.iter().zip(sorted).map(below).sum::<u64>() as usize)
    }

    fn get(&self, rank: usize) -> u32 {
        self.cells[rank / (32 / Q::BITS)] >> (rank % (32 / Q::BITS) * Q::BITS)
            & u32::MAX >> (32 - Q::BITS)
    }

    /// Completes the move in every way by lowering stacks from `first` on. It stops, and says so, once the value is settled.
    fn add_options(&mut self, mut rank: usize, first: usize, so_far: &mut Q) -> bool {
        let size = self.lowered.len();
        if size + (self.stacks.len() - first) < self.sizes.runs()[0].0 as usize {
            return false;
        }
        if first == self.stacks.len() || size as u64 == self.sizes.largest() {
            if self.sizes.contains(size as u64) {
                so_far.add(self.get(rank));
            }
            return so_far.is_settled();
        }
        // Of equal stacks the first ones are lowered, which keeps the position ascending.
        let height = self.stacks[first];
        let end = first + self.stacks[first..].iter().take_while(|&&stack| stack == height).count();
        for next in first..=end {
            if self.add_options(rank, end, so_far) {
                return true;
            }
            if next == end || self.lowered.len() as u64 == self.sizes.largest() {
                break;
            }
            rank -= self.ways[next][height as usize - 1] as usize;
            self.lowered.push(next);
        }
        self.lowered.truncate(size);
        false
    }
}
