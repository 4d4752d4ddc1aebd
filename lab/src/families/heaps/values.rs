//! The Grundy values of the heaps 0, 1, 2, ..., by the sparse space where there is one.
//!
//! Under a mask of bits, most heaps may have values of odd parity. The others are **rare**. Two
//! common heaps xor to even parity, so the splits with a rare part give every odd option. Only the
//! even values below the least missing odd one need the other splits, and those turn up soon.
//! A poor mask costs time, and never changes a value.

use std::ops::Range;

use super::code::Code;

/// The heaps that are solved in one go, so that each rare heap is fetched once for all.
const LANES: usize = 8;
/// The splits that are compared without a branch.
const CHUNK: usize = 32;

/// Which values are odd for a heap.
#[derive(Clone, Copy)]
struct Space {
    mask: u16,
    /// 1 if the parity of what a split shares out counts as a further bit.
    by_size: usize,
    /// Any take after which a split may follow. If the size counts, all have one parity.
    take: usize,
}

impl Space {
    fn is_odd(self, value: usize, heap: usize) -> bool {
        ((value as u16 & self.mask).count_ones() as usize + self.by_size * (heap + self.take)) % 2
            == 1
    }
}

pub(super) struct Values {
    code: Code,
    /// The takes after which a split may follow.
    splitting: Vec<usize>,
    pub(super) values: Vec<u16>,
    /// A power of two above every value, and so above every xor.
    bound: usize,
    /// None while too many heaps would be rare. Then all count as rare, and all values as odd.
    space: Option<Space>,
    /// The heaps below this count as rare too, since their splits find most even options in one pass.
    head: usize,
    /// In ascending order.
    pub(super) rare: Vec<u32>,
    /// For each value, the heaps of this go that have it as an option.
    seen: Box<[[bool; LANES]; 1 << 16]>,
    /// The splits that have been marked since the last call of `extend`.
    marked: usize,
    /// What the searches for single values have cost since the space was chosen, in such splits.
    searched: usize,
}

impl Values {
    pub(super) fn new(code: Code) -> Self {
        let splitting = code.takes(Code::TWO).map(|take| take as usize).collect();
        let seen = vec![[false; LANES]; 1 << 16].try_into().expect("the length is right");
        let values = Vec::new();
        let rare = Vec::new();
        Self {
            code,
            splitting,
            values,
            bound: 1,
            space: None,
            head: 2 * LANES,
            rare,
            seen,
            marked: 0,
            searched: 0,
        }
    }

    /// Solves `LANES` more heaps, and returns the splits that it tried. None if a value passes 16 bits.
    pub(super) fn extend(&mut self) -> Option<u64> {
        let first = self.values.len();
        if first.is_power_of_two() && first >= self.head {
            self.choose_space();
        }
        let searched = self.searched;
        self.seen[..self.bound].fill([false; LANES]);
        let takes = 0..self.splitting.len();
        let left = Vec::from_iter(takes.map(|at| self.mark_lanes(self.splitting[at])));
        for (lane, heap) in (first..first + LANES).enumerate() {
            self.mark_rest(heap, lane, &left);
            let value = u16::try_from(self.mex(heap, lane)).ok()?;
            self.values.push(value);
            self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
            self.rare.extend(self.is_rare(heap).then_some(heap as u32));
        }
        let upkeep = LANES * (self.bound / 4 + 32 * self.splitting.len() + self.code.digits.len());
        Some((std::mem::take(&mut self.marked) + (self.searched - searched) + upkeep) as u64)
    }

    fn is_rare(&self, heap: usize) -> bool {
        let is_common =
            |space: Space| heap >= self.head && space.is_odd(self.values[heap].into(), heap);
        heap > 0 && !self.space.is_some_and(is_common)
    }

    /// Marks the splits whose parts are known and unequal in every lane. Returns the rare heaps that it skips.
    /// Inlined into a closure, it would load the fields again after each store.
    #[inline(never)]
    fn mark_lanes(&mut self, take: usize) -> [Range<usize>; 3] {
        let rest = self.values.len().saturating_sub(take);
        let below =
            |heap: usize| self.rare.partition_point(|&rare| (rare as usize) < heap.max(LANES));
        let [least, half, past_half] = [0, rest / 2, rest / 2 + LANES].map(below);
        // If all heaps are rare, the larger parts would only give each split again.
        let (whole, end) = if self.space.is_some() {
            (below(rest).max(past_half), usize::MAX)
        } else {
            (past_half, past_half)
        };
        for parts in [&self.rare[least..half], &self.rare[past_half..whole]] {
            self.marked += LANES * parts.len();
            for &part in parts {
                let value = self.values[part as usize];
                for (lane, other) in self.values[rest - part as usize..][..LANES].iter().enumerate()
                {
                    self.seen[usize::from(value ^ other)][lane] = true;
                }
            }
        }
        // A small heap can split into two that are both still unsolved. So `mark_rest` marks all its splits.
        [0..least, half..past_half, whole..if rest < 4 * LANES { usize::MAX } else { end }]
    }

    /// Marks the moves with no split, and the splits that `mark_lanes` left.
    fn mark_rest(&mut self, heap: usize, lane: usize, left: &[[Range<usize>; 3]]) {
        let values = &self.values;
        let seen = &mut self.seen;
        for (take, &digit) in self.code.digits.iter().enumerate().take(heap + 1) {
            if digit & if take == heap { Code::NONE } else { Code::ONE } != 0 {
                seen[usize::from(values.get(heap - take).copied().unwrap_or(0))][lane] = true;
            }
        }
        for (take, ranges) in self.splitting.iter().zip(left) {
            let rest = heap.saturating_sub(*take);
            for range in ranges {
                for &part in &self.rare[range.start..range.end.min(self.rare.len())] {
                    let part = part as usize;
                    if part < rest && (2 * part != rest || !self.code.is_unequal) {
                        seen[usize::from(values[part] ^ values[rest - part])][lane] = true;
                    }
                }
            }
        }
    }

    fn mex(&mut self, heap: usize, lane: usize) -> usize {
        for value in (0..self.bound).filter(|&value| !self.seen[value][lane]) {
            if self.space.is_none_or(|space| space.is_odd(value, heap)) {
                return value;
            }
            let mut has_split = |take: &usize| {
                let rest = heap.saturating_sub(*take);
                let parts = self.head..rest.saturating_sub(self.code.is_unequal.into()) / 2 + 1;
                has_split(&self.values, rest, parts, value as u16, &mut self.searched)
            };
            if !self.splitting.iter().any(&mut has_split) {
                return value;
            }
        }
        self.bound
    }

    /// Takes the mask that leaves the fewest rare heaps. A Walsh transform weighs all masks at once.
    fn choose_space(&mut self) {
        let heaps = self.values.len();
        let searched =
            std::mem::take(&mut self.searched) / (heaps / 2 * self.splitting.len().max(1));
        if searched > 2 * self.head && 16 * self.head < heaps {
            self.head *= 2;
        }
        let take = self.splitting.first().copied().unwrap_or(0);
        let may_count_size = self.splitting.iter().all(|other| other % 2 == take % 2);
        let mut even = vec![0_i64; 2 * self.bound];
        for (heap, &value) in self.values.iter().enumerate() {
            even[2 * usize::from(value) + (heap + take) % 2] += 1;
        }
        for bit in (0..even.len().ilog2()).map(|bit| 1 << bit) {
            for at in (0..even.len()).filter(|at| at & bit == 0) {
                (even[at], even[at | bit]) = (even[at] + even[at | bit], even[at] - even[at | bit]);
            }
        }
        // Each entry is now the rare heaps less the common ones.
        let masks = (0..even.len()).filter(|mask| may_count_size || mask % 2 == 0);
        let best =
            masks.min_by_key(|&mask| even[mask]).filter(|&mask| -2 * even[mask] > heaps as i64);
        self.space = best.map(|mask| Space { mask: (mask / 2) as u16, by_size: mask % 2, take });
        let mut rare = std::mem::take(&mut self.rare);
        rare.clear();
        rare.extend((0..heaps).filter(|&heap| self.is_rare(heap)).map(|heap| heap as u32));
        self.rare = rare;
    }
}

/// Whether a split of `rest`, with its smaller part among `parts`, has this value.
fn has_split(
    values: &[u16],
    rest: usize,
    parts: Range<usize>,
    value: u16,
    work: &mut usize,
) -> bool {
    if parts.is_empty() {
        return false;
    }
    let large = values[rest + 1 - parts.end..=rest - parts.start].rchunks_exact(CHUNK);
    let small = values[parts].chunks_exact(CHUNK);
    let mut hits = |(small, large): (&[u16], &[u16])| {
        *work += CHUNK / 4;
        small.iter().zip(large.iter().rev()).fold(false, |hit, (a, b)| hit | (a ^ b == value))
    };
    let last = (small.remainder(), large.remainder());
    small.zip(large).any(&mut hits) || hits(last)
}
