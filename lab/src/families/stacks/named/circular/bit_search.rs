//! Finds the lost positions of a box by words.
//!
//! A **row** has every stack fixed but the last, whose heights are the bits of a word or of several.
//! At most one is lost: the least from which no window reaches a lost position. A **line** is the rows
//! for every height of the stack before the last. Its words are joined a vector at a time.

use std::cell::Cell;
use std::ops::{BitOr, Not};

use super::reach::{Plan, Walk};
use crate::support::{Countdown, Limit, Meter, Needs};

trait Word: Copy + Default + PartialEq + BitOr<Output = Self> + Not<Output = Self> + Into<u64> {
    fn bit(place: usize) -> Self;
    /// The bits from the lowest set one up.
    fn upwards(self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn bit(place: usize) -> Self {
                1 << (place as u32 % Self::BITS)
            }

            fn upwards(self) -> Self {
                self | self.wrapping_neg()
            }
        }
    )*};
}
words!(u16, u32, u64);

/// The bytes that are joined at once.
const CHUNK: u64 = 32;

pub(super) struct BitSearch<'a> {
    /// The heights of each axis, and a mask of the axes of each window.
    sides: &'a [u64],
    windows: &'a [u64],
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

impl<'a> BitSearch<'a> {
    pub(super) fn new(sides: &'a [u64], windows: &'a [u64]) -> Result<Self, Limit> {
        let (outer, &[rows, heights]) = sides.split_last_chunk().expect("a shape has two axes");
        let bits = heights.min(64).next_power_of_two().max(16);
        let words = heights.div_ceil(bits);
        let chunks = (rows * words).div_ceil(8 * CHUNK / bits);
        let plan = Plan::new(outer, windows, chunks.try_into().map_err(|_| Limit::Size)?)?;
        Ok(Self { sides, windows, plan, bits, words, chunks, lines: outer.iter().product() })
    }

    /// For one pass.
    pub(super) fn needs(&self) -> Needs {
        let joins = self.plan.tables() + self.plan.ends.len() as u64;
        let rows = self.sides[self.sides.len() - 2] * self.words;
        let each = 4 + joins.saturating_mul(self.chunks) / 3 + rows / 4;
        let chunks = (self.plan.cells() as u64).saturating_add(2 * self.chunks);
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
        meter: &mut Meter,
        countdown: &mut Countdown,
        left_out: impl FnMut(u64, &mut dyn FnMut(usize, usize)),
        lost: impl FnMut(&[u64], [u64; 2]),
    ) -> Result<(), Limit> {
        meter.temporary(|meter| match self.bits {
            16 => self.pass_in::<u16, 16>(meter, countdown, left_out, lost),
            32 => self.pass_in::<u32, 8>(meter, countdown, left_out, lost),
            _ => self.pass_in::<u64, 4>(meter, countdown, left_out, lost),
        })
    }

    fn pass_in<W: Word, const LANES: usize>(
        &self,
        meter: &mut Meter,
        countdown: &mut Countdown,
        mut left_out: impl FnMut(u64, &mut dyn FnMut(usize, usize)),
        mut lost: impl FnMut(&[u64], [u64; 2]),
    ) -> Result<(), Limit> {
        let nothing = [W::default(); LANES];
        let words = self.words as usize;
        let bits = 8 * size_of::<W>();
        let &[rows, heights] = self.sides.last_chunk().expect("a shape has two axes");
        // A window's kind says whether it holds the last two stacks: 1 for the one before the last, 2 for the last.
        let kind = |window: u64| (window >> (self.sides.len() - 2)) as usize;
        let ends = self.plan.ends.iter().zip(self.windows);
        let mut nodes = <[Vec<usize>; 4]>::default();
        ends.for_each(|(&end, &window)| nodes[kind(window)].extend(end));
        let is_joint = self.windows.iter().any(|&window| kind(window) == 3);

        let mut cells = self.plan.tables_for(nothing, meter)?;
        let mut sums = [meter.filled(nothing, self.chunks)?, meter.filled(nothing, self.chunks)?];
        let mut carried = meter.filled(0, self.words)?;
        let mut walk = self.plan.walk(&mut cells, nothing);
        for number in 0.. {
            walk.gather(|to, from| each_lane(to, from, W::bitor));
            for (kind, sum) in sums.iter_mut().enumerate() {
                sum_up(sum, &walk, &nodes[kind], &nodes[kind + 2], words);
            }
            let [own, onward] = &mut sums;
            let own = &mut own.as_flattened_mut()[..rows as usize * words];
            let onward = &onward.as_flattened()[..own.len()];
            left_out(number, &mut |row, height| {
                let word = &mut own[row * words + height / bits];
                *word = *word | W::bit(height);
            });
            let found = |row: usize, height: usize| {
                let word = row * words + height / bits;
                for cell in walk.cells_at(word / LANES) {
                    let lane = &Cell::<[W]>::as_slice_of_cells(cell)[word % LANES];
                    lane.set(lane.get() | W::bit(height));
                }
                lost(&walk.heights, [row as u64, height as u64]);
            };
            let line = Line { own, onward, heights: heights as usize, is_joint };
            // With one word, all that is carried stays in registers.
            if words == 1 {
                line.solve([0], found)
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

#[inline(always)]
fn each_lane<W: Word, const LANES: usize>(
    mut to: [W; LANES],
    from: [W; LANES],
    join: impl Fn(W, W) -> W,
) -> [W; LANES] {
    for lane in 0..LANES {
        to[lane] = join(to[lane], from[lane]);
    }
    to
}

/// The heights from which some windows reach an earlier line. Those `with_last` can lower the last stack too.
#[inline(always)]
fn sum_up<W: Word, const LANES: usize>(
    sum: &mut [[W; LANES]],
    walk: &Walk<[W; LANES]>,
    without_last: &[usize],
    with_last: &[usize],
    words: usize,
) {
    // The first overwrites the last line's sum, which saves a pass.
    let rest = match (with_last, without_last) {
        ([first, rest @ ..], _) => {
            add(sum, walk.line(*first), |_, from| from.upwards());
            for &node in rest {
                add(sum, walk.line(node), |to, from| to | from.upwards());
            }
            if words > 1 {
                for row in sum.as_flattened_mut().chunks_mut(words) {
                    let above = row.iter_mut().skip_while(|word| **word == W::default()).skip(1);
                    above.for_each(|word| *word = !W::default());
                }
            }
            without_last
        }
        ([], [first, rest @ ..]) => {
            add(sum, walk.line(*first), |_, from| from);
            rest
        }
        ([], []) => return sum.fill([W::default(); LANES]),
    };
    for &node in rest {
        add(sum, walk.line(node), W::bitor);
    }
}

#[inline(always)]
fn add<W: Word, const LANES: usize>(
    sum: &mut [[W; LANES]],
    line: &[Cell<[W; LANES]>],
    join: impl Fn(W, W) -> W + Copy,
) {
    for (to, from) in sum.iter_mut().zip(line) {
        *to = each_lane(*to, from.get(), join);
    }
}

/// For each row, the heights that earlier lines show to be won.
struct Line<'a, W> {
    /// These hold for the row alone.
    own: &'a [W],
    /// These hold for the later rows too, since their windows can lower the stack before the last.
    onward: &'a [W],
    heights: usize,
    /// Whether some window holds both of the last two stacks.
    is_joint: bool,
}

impl<W: Word> Line<'_, W> {
    /// `carried` has a word for each of a row's. Inlined, the loop would be short of registers.
    #[inline(never)]
    fn solve(&self, mut carried: impl AsMut<[u64]>, mut found: impl FnMut(usize, usize)) {
        let carried = carried.as_mut();
        let words = carried.len();
        carried.fill(0);
        // No height lies past the box.
        carried[words - 1] = u64::MAX << 1 << ((self.heights - 1) % 64);
        let rows = self.own.chunks_exact(words).zip(self.onward.chunks_exact(words));
        for (row, (own, onward)) in rows.enumerate() {
            carried.iter_mut().zip(onward).for_each(|(carried, &won)| *carried |= won.into());
            let open = |word: usize| !(carried[word] | own[word].into());
            let Some(word) = (0..words).find(|&word| open(word) != 0) else { continue };
            let bit = open(word).trailing_zeros() as usize;
            found(row, 64 * word + bit);
            carried[word] |= if self.is_joint { u64::MAX << bit } else { 1 << bit };
            if self.is_joint {
                carried[word + 1..].fill(u64::MAX);
            }
        }
    }
}
