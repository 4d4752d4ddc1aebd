//! The ready-made answer lines of one folded table, and how they are copied to the output.

use super::kernel::{Weights, Word};
use super::spell::spell;
use crate::lookup::{LONGEST_LINE, MOST_FOLDED_ROWS, Period, Table};

/// No folded table has more rows.
pub(super) const MAX_ROWS: usize = 2048;
/// No line is longer, with its LF.
pub(super) const MAX_LINE: usize = 9;
/// A line is kept in this many bytes, of which the last holds its length. Its place is its row times
/// this.
pub(super) const LINE_SIZE: usize = 16;
/// The longest line that fits a register together with its length.
pub(super) const MAX_SHORT: usize = 7;
/// The lines that are copied together.
pub(super) const GROUP: usize = 16;
/// The room that a copy asks for each line. No length is more, so none needs a check.
pub(super) const ROOM: usize = u8::MAX as usize;

/// The lines in the form that is the fastest to copy. The small fields come first, to share a page.
#[repr(C)]
pub(super) struct Lines {
    pub(super) period: Period,
    pub(super) weights: Option<&'static Weights>,
    /// Whether no line is longer than [`MAX_SHORT`].
    is_short: bool,
    text: Text,
}

/// Any `u16` is a place in it, so none needs a check.
#[repr(align(16))]
struct Text([u8; (1 << u16::BITS) + LINE_SIZE]);

impl Lines {
    pub(super) const EMPTY: Self = Self {
        period: Period { start: 0, length: 0 },
        weights: None,
        is_short: false,
        text: Text([0; size_of::<Text>()]),
    };

    pub(super) fn load(&mut self, table: &Table) {
        // The build fails unless every table keeps the limits.
        const {
            assert!(MAX_ROWS * LINE_SIZE <= 1 << u16::BITS);
            assert!(MOST_FOLDED_ROWS <= MAX_ROWS && LONGEST_LINE <= MAX_LINE);
        }
        (self.period, self.weights, self.is_short) = (table.period(), Weights::of(table), true);
        let Some(weights) = self.weights else { return self.spell_all(table) };
        // The contest's lines were spelt at build time, so its packed rows need not be paged in.
        (0..self.period.end() as usize).for_each(|row| self.set(row, weights.line(row)));
    }

    #[inline(never)]
    fn spell_all(&mut self, table: &Table) {
        for row in 0..self.period.end() {
            self.set(row as usize, spell(table.winning_moves(row)));
        }
    }

    fn set(&mut self, row: usize, (text, length): (u128, usize)) {
        // A short line has its length in the top three bits of its first word as well.
        let ones = if length <= MAX_SHORT { 1 << 120 | 1 << 61 } else { 1 << 120 };
        self.text.0.as_chunks_mut().0[row] = (text | (length as u128 * ones)).to_le_bytes();
        self.is_short &= length <= MAX_SHORT;
    }

    /// Like [`copy`](Self::copy), for the few places that fill no group.
    #[inline(never)]
    pub(super) fn copy_few(&self, places: &[Word], output: &mut [u8]) -> usize {
        places.iter().fold(0, |length, &place| length + self.copy(&[place], &mut output[length..]))
    }

    /// Copies the line at each place to `output`, and returns the length of the text.
    ///
    /// The output needs [`ROOM`] for each. Each copy writes past the end of its line, and the next
    /// writes over that.
    #[inline(always)]
    pub(super) fn copy<const N: usize>(&self, places: &[Word; N], output: &mut [u8]) -> usize {
        if self.is_short {
            self.copy_each(places, output, |line| (u64::from_le_bytes(*line) >> 61) as u8)
        } else {
            self.copy_each(places, output, |line: &[u8; LINE_SIZE]| line[LINE_SIZE - 1])
        }
    }

    #[inline(always)]
    fn copy_each<const N: usize, const SIZE: usize>(
        &self,
        places: &[Word; N],
        output: &mut [u8],
        length_of: impl Fn(&[u8; SIZE]) -> u8,
    ) -> usize {
        // The compiler can see that the lines fit this room, and so checks the bounds only once.
        let room = &mut output[..N * ROOM];
        let mut at = 0;
        let mut copy = |place: u16| {
            let line = self.text.0[usize::from(place)..].first_chunk().unwrap();
            let length = length_of(line);
            room[at..at + SIZE].copy_from_slice(line);
            at += usize::from(length);
        };
        // The loads hold the stores up, so one fetches two places.
        let (twos, last) = places.as_flattened().as_chunks();
        for &two in twos {
            let two = u64::from_le_bytes(two);
            copy(two as u16);
            copy((two >> 32) as u16);
        }
        if let Some(&place) = last.first_chunk() {
            copy(u16::from_le_bytes(place));
        }
        at
    }
}
