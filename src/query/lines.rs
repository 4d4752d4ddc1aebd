//! The ready-made answer lines of one folded table, and how they are copied to the output.

use core::borrow::Borrow;

use crate::lookup::{Game, MAX_K, Moves, Period, Table};

/// No folded table has more rows.
pub(super) const MAX_ROWS: usize = 2048;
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
            assert!(3 * table.winning_moves(row).len() < LINE_SIZE);
        }
        index += 1;
    }
};

/// The same lines in up to three forms. The small forms come last, next to the output.
#[repr(C, align(64))]
pub(super) struct Lines {
    /// Every table has this form, unless it has the next.
    long: [[u8; LINE_SIZE]; MAX_ROWS],
    /// For at most 256 short lines, as in the whole contest. The top three bits hold the length.
    short: [u64; 256],
    /// For at most 64 short lines: byte i of each, or 0 past its end.
    pub(super) columns: [[u8; COLUMN_ROWS]; MAX_SHORT],
    pub(super) period: Period,
    pub(super) longest: usize,
    is_short: bool,
    pub(super) has_columns: bool,
}

impl Lines {
    pub(super) const EMPTY: Self = Self {
        long: [[0; LINE_SIZE]; MAX_ROWS],
        short: [0; 256],
        columns: [[0; COLUMN_ROWS]; MAX_SHORT],
        period: Period { start: 0, length: 0 },
        longest: 0,
 is_short: false, has_columns: false,
    };

    pub(super) fn load(&mut self, table: &Table) {
        self.period = table.period();
        let lines = (0..self.period.end()).map(|pile| spell(table.winning_moves(pile)));
        self.longest = lines.clone().fold(0, |longest, (_, length)| length.max(longest));
        self.is_short = self.longest <= MAX_SHORT && self.period.end() <= 256;
 self.has_columns = self.is_short && self.period.end() <= COLUMN_ROWS as u64;
        for (row, (text, length)) in lines.enumerate() {
            if !self.is_short {
                self.long[row] = (text | (length as u128) << 120).to_le_bytes();
                continue;
            }
            self.short[row] = text as u64 | (length as u64) << 61;
            if self.has_columns {
                let bytes = text.to_le_bytes();
                self.columns.iter_mut().zip(bytes).for_each(|(column, byte)| column[row] = byte);
            }
        }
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
///
/// It does without `core::fmt`, whose pages would take longer to touch than a small input to answer.
fn spell(moves: Moves) -> (u128, usize) {
    let (mut text, mut length) = (0, 0);
    let mut push =
        |byte: u8| (text, length) = (text | u128::from(byte) << (8 * length), length + 1);
    let mut rest = moves;
    loop {
        let take = rest.first().unwrap_or(0);
        if take >= 10 {
            push(b'0' + take as u8 / 10);
        }
        push(b'0' + take as u8 % 10);
        rest = rest.without(take);
        push(if rest.is_empty() { b'\n' } else { b' ' });
        if rest.is_empty() {
            return (text, length);
        }
    }
}
