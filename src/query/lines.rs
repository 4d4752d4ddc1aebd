//! The ready-made answer lines of one folded table, and how they are copied to the output.

use core::borrow::Borrow;

use super::limits::Limits;
use crate::lookup::{Game, MAX_K, Moves, Period, Table};

/// No folded table has more rows.
pub(super) const MAX_ROWS: usize = 2048;
/// No line is longer, with its LF.
pub(super) const MAX_LINE: usize = 9;
/// A line is copied as this many bytes, of which the last holds its length.
pub(super) const LINE_SIZE: usize = 16;
/// The longest line that fits a register together with its length.
pub(super) const MAX_SHORT: usize = 7;
/// The lines that are copied together.
pub(super) const GROUP: usize = 16;
/// The most rows of a table that is also kept by columns.
const COLUMN_ROWS: usize = 64;

// The build fails unless every table keeps these limits.
const _: () = {
    let mut index = 0;
    while index < Game::ALL.len() * MAX_K as usize {
        let (game, k) = (Game::ALL[index / MAX_K as usize], index as u32 % MAX_K + 1);
        let Ok(table) = Table::new(game, k) else { panic!("a table is missing") };
        let mut row = table.period().end();
        assert!(row <= MAX_ROWS as u64);
        while row > 0 {
            row -= 1;
            assert!(spell(table.winning_moves(row)).1 <= MAX_LINE);
        }
        index += 1;
    }
};

/// The contest's lines, for each k and row. They are spelt at build time.
static CONTEST_LINES: [[u64; COLUMN_ROWS]; Limits::CONTEST.k as usize] = {
    let mut lines = [[0; COLUMN_ROWS]; Limits::CONTEST.k as usize];
    let mut index = 0;
    while index < COLUMN_ROWS * lines.len() {
        let (k, row) = (index / COLUMN_ROWS + 1, index % COLUMN_ROWS);
        let Ok(table) = Table::new(Game::Marbles, k as u32) else { panic!("a table is missing") };
        let (text, length) = spell(table.winning_moves(row as u64));
        assert!(table.period().end() <= COLUMN_ROWS as u64 && length <= MAX_SHORT);
        lines[k - 1][row] = short_line(text, length);
        index += 1;
    }
    lines
};

const fn short_line(text: u128, length: usize) -> u64 {
    text as u64 | (length as u64) << 61
}

/// The same lines in up to three forms. The small ones come first, to share a page.
#[repr(C, align(64))]
pub(super) struct Lines {
    /// For at most 64 short lines: byte i of each, or 0 past its end.
    pub(super) columns: [[u8; COLUMN_ROWS]; MAX_SHORT],
    pub(super) period: Period,
    pub(super) longest: usize,
    pub(super) has_columns: bool,
    is_short: bool,
    /// For at most 256 short lines. The top three bits hold the length.
    short: [u64; 256],
    /// For any other table.
    long: [[u8; LINE_SIZE]; MAX_ROWS],
}

impl Lines {
    pub(super) const EMPTY: Self = Self {
        columns: [[0; COLUMN_ROWS]; MAX_SHORT],
        period: Period { start: 0, length: 0 },
        longest: 0,
        has_columns: false,
        is_short: false,
        short: [0; 256],
        long: [[0; LINE_SIZE]; MAX_ROWS],
    };

    pub(super) fn load(&mut self, table: &Table) {
        self.period = table.period();
        let rows = self.period.end() as usize;
        match CONTEST_LINES.get(table.k() as usize - 1).filter(|_| table.game() == Game::Marbles) {
            Some(lines) => {
                self.short[..COLUMN_ROWS].copy_from_slice(lines);
                self.longest =
                    lines.iter().fold(0, |longest, line| longest.max(line >> 61)) as usize;
            }
            None => self.spell_all(table, rows),
        }
        self.is_short = self.longest <= MAX_SHORT && rows <= self.short.len();
        self.has_columns = self.is_short && rows <= COLUMN_ROWS;
        for (index, column) in self.columns.iter_mut().enumerate() {
            *column = core::array::from_fn(|row| (self.short[row] >> (8 * index)) as u8);
        }
    }

    #[inline(never)]
    fn spell_all(&mut self, table: &Table, rows: usize) {
        self.longest = 0;
        for row in 0..rows {
            let (text, length) = spell(table.winning_moves(row as u64));
            self.long[row] = (text | (length as u128) << 120).to_le_bytes();
            self.short[row % 256] = short_line(text, length);
            self.longest = self.longest.max(length);
        }
    }

    /// Like [`copy`](Self::copy), for the few rows that fill no group.
    #[inline(never)]
    pub(super) fn copy_few(&self, rows: &[u32], output: &mut [u8]) -> usize {
        rows.iter().fold(0, |length, &row| length + self.copy(&[row], &mut output[length..]))
    }

    /// Copies the line of each row to `output`, and returns the length of the text.
    ///
    /// The output needs [`LINE_SIZE`] bytes for each row. Each copy writes past the end of its
    /// line, and the next writes over that.
    #[inline(always)]
    pub(super) fn copy<const ROWS: usize>(&self, rows: &[u32; ROWS], output: &mut [u8]) -> usize {
        if self.is_short {
            copy_each(rows, output, |row| {
                let line = self.short[usize::from(row as u8)];
                (line.to_le_bytes(), (line >> 61) as usize)
            })
        } else {
            copy_each(rows, output, |row| {
                let line = &self.long[row as usize % MAX_ROWS];
                (line, usize::from(line[LINE_SIZE - 1]) % LINE_SIZE)
            })
        }
    }
}

#[inline(always)]
fn copy_each<const ROWS: usize, const SIZE: usize, Text: Borrow<[u8; SIZE]>>(
    rows: &[u32; ROWS],
    output: &mut [u8],
    line: impl Fn(u32) -> (Text, usize),
) -> usize {
    // The compiler can see that the lines fit this room, and so checks the bounds only once.
    let (room, mut at) = (&mut output[..ROWS * SIZE], 0);
    for &row in rows {
        let (text, length) = line(row);
        room[at..at + SIZE].copy_from_slice(text.borrow());
        at += length;
    }
    at
}

/// An answer line with its LF, the first byte lowest, and its length.
const fn spell(mut moves: Moves) -> (u128, usize) {
    let (mut text, mut length) = (0, 0);
    loop {
        let take = if let Some(take) = moves.first() { take } else { 0 };
        moves = moves.without(take);
        let after = if moves.is_empty() { b'\n' } else { b' ' };
        let word = u32::from_le_bytes([b'0' + take as u8 / 10, b'0' + take as u8 % 10, after, 0]);
        let (word, bytes) = if take < 10 { (word >> 8, 2) } else { (word, 3) };
        (text, length) = (text | (word as u128) << (8 * length), length + bytes);
        if moves.is_empty() {
            return (text, length);
        }
    }
}
