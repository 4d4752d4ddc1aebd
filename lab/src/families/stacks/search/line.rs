//! A line of a box as bits. Each **row** has a bit for each height of the last stack, in one word or several.
//! Small rows come together as a **plane**, and small planes as a line.
//!
//! Every shift goes up, so whatever is shifted past the box does no harm there.

use std::cell::Cell;
use std::ops::Range;

use num_traits::{PrimInt, WrappingNeg};

use super::plan::Shift;

/// The bytes that are joined at once. A plane is a whole number of these chunks.
pub(super) const CHUNK: usize = 32;

pub(super) trait Word: PrimInt + Default + WrappingNeg + Into<u64> + Send + Sync {
    const BITS: usize = 8 * size_of::<Self>();
}

impl Word for u16 {}
impl Word for u32 {}
impl Word for u64 {}

/// The shape of the lines of a box. Rows of several words have words of 64 bits.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) planes: usize,
    pub(super) rows: usize,
    pub(super) heights: usize,
    /// Of a word.
    pub(super) bits: usize,
    /// In a row.
    pub(super) words: usize,
    /// In a plane.
    pub(super) chunks: usize,
}

/// Words that are written through shared references, so that one loop may reach any two lines.
pub(super) type Cells<'a, W> = &'a [Cell<W>];

#[inline(always)]
pub(super) fn cells<W>(words: &mut [W]) -> Cells<'_, W> {
    Cell::from_mut(words).as_slice_of_cells()
}

/// Sets each word of a line from itself and the same word of another. A chunk has `LANES` words.
#[inline(always)]
fn update<W: Word, const LANES: usize>(to: Cells<W>, from: Cells<W>, word: impl Fn(W, W) -> W) {
    for (to, from) in to.as_chunks::<LANES>().0.iter().zip(from.as_chunks::<LANES>().0) {
        let chunk: [W; LANES] = std::array::from_fn(|lane| word(to[lane].get(), from[lane].get()));
        to.iter().zip(chunk).for_each(|(to, word)| to.set(word));
        // A chunk is one vector already. Without this the compiler would shuffle several into others.
        std::hint::black_box(());
    }
}

/// Joins a line to another, or else copies it there.
#[inline(always)]
pub(super) fn put<W: Word, const LANES: usize>(to: Cells<W>, from: Cells<W>, keeps: bool) {
    match keeps {
        true => update::<W, LANES>(to, from, |to, from| to | from),
        false => update::<W, LANES>(to, from, |_, from| from),
    }
}

#[inline(always)]
pub(super) fn clear<W: Word, const LANES: usize>(line: Cells<W>) {
    update::<W, LANES>(line, line, |_, _| W::zero());
}

#[inline(always)]
pub(super) fn add<W: Word>(to: &Cell<W>, bits: W) {
    to.set(to.get() | bits);
}

/// Joins a row to another, so many heights up.
#[inline(always)]
pub(super) fn join_row<W: Word>(
    to: Cells<W>,
    from: impl Iterator<Item = W> + Clone,
    heights: usize,
) {
    let bits = heights % W::BITS;
    let to = &to[heights / W::BITS..];
    to.iter().zip(from.clone()).for_each(|(to, from)| add(to, from << bits));
    if bits > 0 && to.len() > 1 {
        to[1..].iter().zip(from).for_each(|(to, from)| add(to, from >> (W::BITS - bits)));
    }
}

impl Shape {
    pub(super) fn new(rows: u64, heights: u64) -> Self {
        let [rows, heights] = [rows, heights].map(|it| it.try_into().unwrap_or(usize::MAX));
        let bits = heights.min(64).next_power_of_two().max(16);
        let words = heights.div_ceil(bits);
        Self {
            planes: 1,
            rows,
            heights,
            bits,
            words,
            chunks: rows.saturating_mul(words).div_ceil(8 * CHUNK / bits),
        }
    }

    /// The same as [`put`], but so far up.
    #[inline(always)]
    pub(super) fn put_shifted<W: Word, const LANES: usize>(
        self,
        to: Cells<W>,
        from: Cells<W>,
        keeps: bool,
        shift: Shift,
    ) {
        if shift == [0; 2] {
            return put::<W, LANES>(to, from, keeps);
        }
        if !keeps {
            clear::<W, LANES>(to);
        }
        for (to, from) in self.planes_of(to).zip(self.planes_of(from)) {
            self.join_shifted(to, from, shift);
        }
    }

    #[inline(always)]
    pub(super) fn planes_of<W: Word>(
        self,
        line: Cells<'_, W>,
    ) -> impl Iterator<Item = Cells<'_, W>> {
        line.chunks(self.chunks * CHUNK / size_of::<W>())
    }

    /// Joins a plane to another, so far up.
    #[inline(always)]
    pub(super) fn join_shifted<W: Word>(
        self,
        to: Cells<W>,
        from: Cells<W>,
        [rows, heights]: Shift,
    ) {
        let to = &to[rows * self.words..self.rows * self.words];
        if self.words == 1 || heights == 0 {
            return to.iter().zip(from).for_each(|(to, from)| add(to, from.get() << heights));
        }
        for (to, from) in to.chunks(self.words).zip(from.chunks(self.words)) {
            join_row(to, from.iter().map(Cell::get), heights);
        }
    }

    /// Adds to each plane all that any multiple of a generator leads up to. `spare` is a plane or more.
    #[inline(always)]
    pub(super) fn close<W: Word, const LANES: usize>(
        self,
        line: Cells<W>,
        generator: Shift,
        spare: Cells<W>,
    ) {
        for plane in self.planes_of(line) {
            self.close_plane::<W, LANES>(plane, generator, spare);
        }
    }

    #[inline(always)]
    fn close_plane<W: Word, const LANES: usize>(
        self,
        plane: Cells<W>,
        generator: Shift,
        spare: Cells<W>,
    ) {
        let upwards = |word: W| word | word.wrapping_neg();
        match (generator, self.words) {
            ([0, 1], 1) => update::<W, LANES>(plane, plane, |word, _| upwards(word)),
            ([0, 1], words) => {
                for row in plane.chunks(words) {
                    let mut below = W::zero();
                    for word in row {
                        word.set(upwards(word.get()) | below);
                        below = word.get().signed_shr(W::BITS as u32 - 1);
                    }
                }
            }
            ([1, 0], 1) => {
                let mut below = W::zero();
                for word in plane.as_chunks::<LANES>().0.as_flattened() {
                    below = below | word.get();
                    word.set(below);
                }
            }
            ([1, 0], words) => {
                plane[words..].iter().zip(plane).for_each(|(word, below)| add(word, below.get()))
            }
            _ => {
                for shift in self.multiples(generator) {
                    put::<W, LANES>(spare, plane, false);
                    self.join_shifted(plane, spare, shift);
                }
            }
        }
    }

    /// A generator, doubled for as long as it stays within a plane.
    pub(super) fn multiples(self, generator: Shift) -> impl Iterator<Item = Shift> {
        let doubled = std::iter::successors(Some(generator), |shift| Some(shift.map(|it| 2 * it)));
        doubled.take_while(move |&[rows, heights]| rows < self.rows && heights < self.heights)
    }

    /// Sets some heights of a row.
    pub(super) fn fill<W: Word>(self, plane: Cells<W>, row: usize, heights: Range<usize>) {
        let below = |height: usize| {
            if height >= W::BITS { W::max_value() } else { !(W::max_value() << height) }
        };
        for word in heights.start / W::BITS..heights.end.div_ceil(W::BITS) {
            let [start, end] =
                [heights.start, heights.end].map(|it| it.saturating_sub(word * W::BITS));
            add(&plane[row * self.words + word], below(end) & !below(start));
        }
    }
}
