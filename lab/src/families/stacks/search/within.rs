//! The moves that stay within a line.

use itertools::Itertools;

use super::Words;
use super::line::{Cells, Shape, Word, add, cells, clear, join_row, put};
use super::plan::{End, Shift, Step};
use crate::support::{Limit, Meter};

/// Their takes, and the take of nothing.
pub(super) struct Within<W> {
    shape: Shape,
    /// Those that stay within a plane, as its first rows.
    rows: Vec<W>,
    /// If they are the same in every row but the first, that row. Then `rows` has only the first.
    onward: Vec<W>,
    /// The words of a row that hold any.
    words: usize,
    /// The first few of `rows` as a list, without the take of nothing.
    first: Vec<Shift>,
    /// As a plane, those that lead to any later plane. It is empty if none does.
    across: Vec<W>,
}

#[inline(always)]
fn places_of<W: Word>(mut word: W) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (!word.is_zero()).then(|| word.trailing_zeros() as usize)?;
        word = word & (word - W::one());
        Some(place)
    })
}

impl<W: Word> Within<W> {
    pub(super) fn new<const LANES: usize>(
        search: &Words,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let shape = search.shape;
        let mut plane = || meter.filled(W::zero(), (shape.chunks * LANES) as u64);
        let [mut rows, mut across, mut own, mut spare] = [plane()?, plane()?, plane()?, plane()?];
        let [all, later, own, spare] =
            [&mut rows, &mut across, &mut own, &mut spare].map(|it| cells(it));
        shape.fill(all, 0, 0..1);
        for End { fixed: Step { shift: [row, height], .. }, inner, .. } in search.inner_ends() {
            shape.fill(all, *row, *height..height + 1);
            if inner.spans_planes || !inner.shifts.is_empty() {
                shape.fill(own, *row, *height..height + 1);
                inner
                    .shifts
                    .iter()
                    .for_each(|&generator| shape.close::<W, LANES>(own, generator, spare));
                put::<W, LANES>(all, own, true);
                put::<W, LANES>(if inner.spans_planes { later } else { all }, own, true);
                clear::<W, LANES>(own);
            }
        }
        (0..shape.rows).for_each(|row| shape.fill(own, row, 0..shape.heights));
        all.iter().zip(own).for_each(|(word, inside)| word.set(word.get() & inside.get()));
        rows.truncate(shape.rows * shape.words);
        across.truncate(across.iter().rposition(|word| !word.is_zero()).map_or(0, |last| last + 1));

        let words = rows
            .iter()
            .positions(|word| !word.is_zero())
            .map(|it| it % shape.words + 1)
            .fold(1, usize::max);
        let later = rows.chunks(shape.words).skip(1).all_equal_value().ok();
        let onward = later
            .filter(|row| row.iter().any(|word| !word.is_zero()))
            .map_or(Vec::new(), |row| row[..words].into());
        let last = rows
            .iter()
            .rposition(|word| !word.is_zero())
            .filter(|_| onward.is_empty())
            .unwrap_or(0);
        rows.truncate((last / shape.words + 1) * shape.words);
        let takes = |(index, &word): (usize, &W)| {
            places_of(word)
                .map(move |bit| [index / shape.words, index % shape.words * W::BITS + bit])
        };
        let first = rows.iter().enumerate().flat_map(takes).skip(1).take(W::BITS).collect();
        Ok(Self { shape, rows, onward, words, first, across })
    }

    /// Whether any of these moves leads to a later plane.
    #[inline(always)]
    pub(super) fn crosses_planes(&self) -> bool {
        !self.across.is_empty()
    }

    /// The lost positions of a word, of those that nothing outside it makes won.
    #[inline(always)]
    pub(super) fn lost_among(&self, mut open: W) -> W {
        let takes = self.rows[0];
        if takes == W::one() {
            return open;
        }
        let mut lost = W::zero();
        while !open.is_zero() {
            let bit = open.trailing_zeros() as usize;
            lost = lost | W::one() << bit;
            open = open & !(takes << bit);
        }
        lost
    }

    /// Marks the positions of later planes that reach some lost ones in a word. `later` stands for all those
    /// planes, from the row of that word on.
    #[inline(always)]
    pub(super) fn mark_across(&self, lost: W, word: usize, later: Cells<W>) {
        for bit in places_of(lost).filter(|_| self.crosses_planes()) {
            self.stamp(&self.across, self.shape.words, [word, bit], later);
        }
    }

    /// Joins some takes, of which each row has so many words, to the rows from a lost position's on.
    #[inline(always)]
    fn stamp(&self, takes: &[W], used: usize, [word, bit]: [usize; 2], rows: Cells<W>) {
        let words = self.shape.words;
        if words == 1 {
            return rows.iter().zip(takes).for_each(|(to, &takes)| add(to, takes << bit));
        }
        for (to, takes) in rows.chunks(words).zip(takes.chunks(words)) {
            join_row(&to[word..], takes.iter().take(used).copied(), bit);
        }
    }

    /// Marks those of the same plane, and returns the steps that it took. `won` begins with the row of that
    /// word, and `onward` is a row that stands for all the later ones.
    #[inline(always)]
    pub(super) fn mark(&self, lost: W, word: usize, won: Cells<W>, onward: Cells<W>) -> u64 {
        let words = self.shape.words;
        if !self.onward.is_empty() {
            places_of(lost)
                .for_each(|bit| join_row(&onward[word..], self.onward.iter().copied(), bit));
        }
        if self.rows.len() == 1 {
            return 4;
        }
        // It goes through the takes or through the lost positions, whichever are fewer.
        let count = lost.count_ones() as usize;
        if self.first.len() < count {
            for &[up, heights] in
                self.first.iter().filter(|[_, heights]| word + heights / W::BITS < words)
            {
                let row = won.get(up * words + word..(up + 1) * words);
                row.into_iter().for_each(|row| join_row(row, [lost].into_iter(), heights));
            }
            return (count + 2 * self.first.len()) as u64;
        }
        for bit in places_of(lost) {
            self.stamp(&self.rows, self.words, [word, bit], won);
        }
        (count * (2 + self.rows.len() / words * self.words / 4)) as u64
    }
}
