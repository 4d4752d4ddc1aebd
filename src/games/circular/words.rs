//! Finds the lost positions of a box by words.
//!
//! A **row** has every stack fixed but the last, whose heights are the bits of a word or of several.
//! At most one is lost: the least from which no window reaches a lost position. A **line** is the rows
//! for every height of the stack before the last. Its words are joined a vector at a time.

use alloc::vec::Vec;
use core::array::from_fn;
use core::cell::Cell;
use core::ops::BitOr;

use super::reach::Plan;
use super::shape::Shape;
use crate::search::{Countdown, Limit, Meter, Needs};

trait Word: Copy + Default + BitOr<Output = Self> + Into<u64> + TryFrom<u64> {}
impl Word for u16 {}
impl Word for u32 {}
impl Word for u64 {}

/// The bytes that are joined at once.
const CHUNK: u64 = 32;

pub(super) struct Words<'a> {
    shape: &'a Shape,
    plan: Plan,
    /// Of a word.
    bits: u64,
    /// In a row.
    words: u64,
    /// In a line.
    chunks: u64,
    /// The lines of the box.
    pub(super) lines: u64,
}

impl<'a> Words<'a> {
    pub(super) fn new(shape: &'a Shape) -> Result<Self, Limit> {
        let (outer, &[rows, heights]) =
            shape.sides.split_last_chunk().expect("a shape has two axes");
        let bits = heights.min(64).next_power_of_two().max(16);
        let words = heights.div_ceil(bits);
        let chunks = (rows * words).div_ceil(8 * CHUNK / bits);
        let plan = Plan::new(outer, &shape.windows, chunks.try_into().map_err(|_| Limit::Size)?)?;
        Ok(Self { shape, plan, bits, words, chunks, lines: outer.iter().product() })
    }

    /// For one pass.
    pub(super) fn needs(&self) -> Needs {
        let joins = self.plan.tables() + self.plan.ends.len() as u64;
        let rows = self.shape.sides[self.shape.sides.len() - 2] * self.words;
        let each = 4 + joins.saturating_mul(self.chunks) / 3 + rows / 4;
        let chunks = (self.plan.cells() as u64).saturating_add(5 * self.chunks);
        Needs::exactly(
            self.lines.saturating_mul(each),
            chunks.saturating_mul(CHUNK).saturating_add(8 * self.words),
        )
    }

    /// Visits the lost positions in lexicographic order, as the heights of the axes.
    ///
    /// `left_out` gets a line's number, and a function that keeps a row and a height from being lost.
    pub(super) fn pass(
        &self,
        mut meter: Meter,
        countdown: &mut Countdown,
        left_out: impl FnMut(u64, &mut dyn FnMut(usize, usize)),
        lost: impl FnMut(&[u64], [u64; 2]),
    ) -> Result<(), Limit> {
        match self.bits {
            16 => self.pass_in::<u16, 16>(&mut meter, countdown, left_out, lost),
            32 => self.pass_in::<u32, 8>(&mut meter, countdown, left_out, lost),
            _ => self.pass_in::<u64, 4>(&mut meter, countdown, left_out, lost),
        }
    }

    fn pass_in<W: Word, const LANES: usize>(
        &self,
        meter: &mut Meter,
        countdown: &mut Countdown,
        mut left_out: impl FnMut(u64, &mut dyn FnMut(usize, usize)),
        mut lost: impl FnMut(&[u64], [u64; 2]),
    ) -> Result<(), Limit> {
        let (nothing, words, bits) =
            ([W::default(); LANES], self.words as usize, self.bits as usize);
        let join = |a: [W; LANES], b: [W; LANES]| from_fn(|lane| a[lane] | b[lane]);
        let bit = |height: usize| W::try_from(1 << (height % bits)).unwrap_or_default();
        let &[rows, heights] = self.shape.sides.last_chunk().expect("a shape has two axes");
        // A window's kind says whether it holds the last two stacks: 1 for the one before the last, 2 for the last.
        let kind = |window: u64| (window >> (self.shape.sides.len() - 2)) as usize;
        let ends = self.plan.ends.iter().zip(&self.shape.windows);
        let mut nodes = <[Vec<usize>; 4]>::default();
        ends.for_each(|(&end, &window)| nodes[kind(window)].extend(end));
        let is_joint = self.shape.windows.iter().any(|&window| kind(window) == 3);

        let (mut cells, mut sums) =
            (self.plan.tables_for(nothing, meter)?, meter.filled(nothing, 4 * self.chunks)?);
        let mut carried = meter.filled(0, self.words)?;
        let mut walk = self.plan.walk(&mut cells, nothing);
        for number in 0.. {
            walk.gather(join);
            for (sum, nodes) in sums.chunks_exact_mut(self.chunks as usize).zip(&nodes) {
                let Some((&first, others)) = nodes.split_first() else { continue };
                sum.iter_mut().zip(walk.line(first)).for_each(|(to, from)| *to = from.get());
                for &node in others {
                    sum.iter_mut()
                        .zip(walk.line(node))
                        .for_each(|(to, from)| *to = join(*to, from.get()));
                }
            }
            let (level, others) =
                sums.as_flattened_mut().split_at_mut(self.chunks as usize * LANES);
            if nodes[0].is_empty() {
                level.fill(W::default());
            }
            left_out(number, &mut |row, height| {
                let word = &mut level[row * words + height / bits];
                *word = *word | bit(height);
            });
            let found = |row: usize, height: usize| {
                let word = row * words + height / bits;
                for cell in walk.cells_at(word / LANES) {
                    let lane = &Cell::<[W]>::as_slice_of_cells(cell)[word % LANES];
                    lane.set(lane.get() | bit(height));
                }
                lost(&walk.heights, [row as u64, height as u64]);
            };
            let sums =
                from_fn(
                    |kind| if kind == 0 { &*level } else { &others[(kind - 1) * level.len()..] },
                );
            let line = Line { sums, rows: rows as usize, heights: heights as usize, is_joint };
            // With one word, all that is carried stays in registers.
            if words == 1 {
                line.solve(&mut [0], found)
            } else {
                line.solve(&mut carried, found)
            }
            countdown.advance(1)?;
            if !walk.advance() {
                break;
            }
        }
        Ok(())
    }
}

struct Line<'a, W> {
    /// The lost positions of earlier lines that the windows of each kind reach, before the last two stacks are lowered.
    sums: [&'a [W]; 4],
    rows: usize,
    heights: usize,
    /// Whether some window holds both of the last two stacks.
    is_joint: bool,
}

impl<W: Word> Line<'_, W> {
    /// `carried` has a word for each of a row's.
    #[inline(always)]
    fn solve(&self, carried: &mut [u64], mut found: impl FnMut(usize, usize)) {
        let words = carried.len();
        let [level, along, down, both] = self.sums.map(|sum| &sum[..self.rows * words]);
        carried.fill(0);
        // The heights from this one up reach a lost position by lowering both of the last two stacks.
        let mut ceiling = self.heights;
        for row in 0..self.rows {
            let (mut open, mut shut) = (usize::MAX, usize::MAX);
            for (word, carried) in carried.iter_mut().enumerate().rev() {
                let at = row * words + word;
                *carried |= along[at].into();
                let least = |bits: u64, otherwise: usize| {
                    if bits == 0 { otherwise } else { 64 * word + bits.trailing_zeros() as usize }
                };
                open = least(!(level[at].into() | *carried), open);
                shut = least(down[at].into(), shut);
                ceiling = ceiling.min(least(both[at].into(), usize::MAX));
            }
            if open < shut.min(ceiling) {
                found(row, open);
                carried[if words == 1 { 0 } else { open / 64 }] |= 1 << (open % 64);
                if self.is_joint {
                    ceiling = open;
                }
            }
            if ceiling == 0 {
                return;
            }
        }
    }
}
