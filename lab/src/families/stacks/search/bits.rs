//! The lost positions of a box, a bit each.

use super::Lost;
use crate::families::stacks::boxes::{is_cube, size, sorted_size};
use crate::support::{Meter, Needs, Refusal};

/// A **row** has every stack fixed but one.
pub(crate) struct Bits {
    top: Vec<u64>,
    /// The stack that varies within a row.
    along: usize,
    /// The bits of a row. It is a power of two, or a multiple of 64.
    stride: u64,
    /// If the order of the stacks plays no part, only the rows in ascending order are kept. Then this has
    /// what each height adds to a row's number, for each stack.
    ranks: Option<Vec<Vec<u64>>>,
    words: Vec<u64>,
}

/// The most stacks of a table that keeps only the rows in ascending order.
const MAX_SORTED: usize = 12;

impl Bits {
    /// It is refused unless a search with these needs fits beside it.
    pub(super) fn new(
        top: &[u64],
        along: usize,
        is_symmetric: bool,
        search: Needs,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let heights = top[along].saturating_add(1);
        let stride = if heights < 64 {
            heights.next_power_of_two()
        } else {
            heights.div_ceil(64).saturating_mul(64)
        };
        let others = [&top[..along], &top[along + 1..]].concat();
        let is_sorted = is_symmetric && is_cube(top) && (3..=MAX_SORTED).contains(&top.len());
        let rows = if is_sorted { sorted_size(&others) } else { size(&others) };
        let words = rows.saturating_mul(stride).div_ceil(64);
        meter.admit(Needs { memory: search.memory.saturating_add(8 * words), ..search })?;
        let below = |count: usize| {
            (0..heights)
                .map(|it| it.checked_sub(1).map_or(0, |it| sorted_size(&vec![it; count])))
                .collect()
        };
        let ranks = is_sorted.then(|| (1..top.len()).map(below).collect());
        Ok(Self { top: top.into(), along, stride, ranks, words: meter.filled(0, words)? })
    }

    /// Where the bit of some stacks is.
    #[inline]
    fn index(&self, stacks: &[u64]) -> u64 {
        let others = (0..stacks.len()).filter(|&place| place != self.along);
        let row = match &self.ranks {
            None => others.fold(0, |row, place| row * (self.top[place] + 1) + stacks[place]),
            Some(ranks) => {
                let sorted = &mut [0; MAX_SORTED][..ranks.len()];
                sorted.iter_mut().zip(others).for_each(|(to, place)| *to = stacks[place]);
                sorted.sort_unstable();
                ranks.iter().zip(sorted).map(|(ranks, height)| ranks[*height as usize]).sum()
            }
        };
        row * self.stride + stacks[self.along]
    }

    #[inline]
    pub(super) fn insert(&mut self, Lost { stacks, word, .. }: Lost) {
        // The symmetric table's rows lie along the last stack.
        if self.ranks.is_none() || stacks[..stacks.len() - 1].is_sorted() {
            let index = self.index(stacks);
            self.words[(index / 64) as usize] |= word << (index % 64);
        }
    }

    pub(crate) fn is_lost(&self, stacks: &[u64]) -> bool {
        let index = self.index(stacks);
        self.words[(index / 64) as usize] >> (index % 64) & 1 == 1
    }

    /// A hash of the lost positions within a block, as seen from its least corner, and the steps that it took.
    pub(crate) fn fingerprint(&self, corner: &[u64], sides: &[u64]) -> (u64, u64) {
        if corner.iter().zip(&self.top).any(|(corner, top)| corner > top) {
            return (0, 1);
        }
        let ends = Vec::from_iter(
            (0..corner.len()).map(|at| (corner[at] + sides[at]).min(self.top[at] + 1)),
        );
        let length = ends[self.along] - corner[self.along];
        let mut stacks = corner.to_vec();
        let mut hash = 0;
        let mut steps = 0;
        loop {
            let start = self.index(&stacks);
            for offset in (0..length).step_by(64) {
                let word = self.word_at(start + offset)
                    & u64::MAX >> 64_u64.saturating_sub(length - offset);
                if word != 0 {
                    let place = stacks.iter().zip(corner).fold(offset, |place, (it, from)| {
                        (place << 1 | 1).wrapping_mul(MIXER).wrapping_add(it - from)
                    });
                    hash = mixed(mixed(hash, place), word);
                }
            }
            steps += corner.len() as u64 + length / 32;
            let can_rise = |&place: &usize| place != self.along && stacks[place] + 1 < ends[place];
            let Some(raised) = (0..stacks.len()).rfind(can_rise) else { return (hash, steps) };
            stacks[raised] += 1;
            stacks[raised + 1..].copy_from_slice(&corner[raised + 1..]);
        }
    }

    /// The 64 bits from this one on.
    #[inline]
    fn word_at(&self, index: u64) -> u64 {
        let word = (index / 64) as usize;
        let pair = u128::from(self.words[word])
            | u128::from(*self.words.get(word + 1).unwrap_or(&0)) << 64;
        (pair >> (index % 64)) as u64
    }
}

const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash with one more number in it.
#[inline]
pub(crate) fn mixed(hash: u64, number: u64) -> u64 {
    let product = u128::from(hash.rotate_left(23) ^ number ^ MIXER) * u128::from(MIXER);
    product as u64 ^ (product >> 64) as u64
}
