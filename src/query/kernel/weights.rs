//! The tables by which the contest's own input is answered. They are made at build time.
//!
//! The weight of a digit is the row of the folded table for its value, such as 700 for a 7 in the
//! hundreds. The weights of a pile add up to a small pile that has the same answer.

use core::array::from_fn;

use super::vector::BLOCK;
use crate::lookup::{Game, Table};
use crate::query::limits::Limits;
use crate::query::lines::MAX_SHORT;
use crate::query::spell::spell;

/// The most digits of a pile that is weighed.
pub(super) const DIGITS: usize = 4;
/// Every sum of weights is below this.
const SUMS: usize = 3 * BLOCK;
/// The most lines that are printed at once.
pub(super) const MAX_AT_ONCE: usize = 16;

static WEIGHTS: [Weights; Limits::CONTEST.k as usize] = {
    let mut all = [const { Weights::new(1) }; Limits::CONTEST.k as usize];
    let mut k = 1;
    while k < all.len() {
        k += 1;
        all[k - 1] = Weights::new(k as u32);
    }
    all
};

/// The tables for one k of the main game.
#[repr(C, align(64))]
pub(in crate::query) struct Weights {
    /// For the units, the tens, ...: each digit's weight, at its byte mod 64. A blank weighs 0.
    pub(super) of_digit: [[u8; BLOCK]; DIGITS],
    /// For each sum, where its line starts in `text`.
    pub(super) places: [[u8; BLOCK]; SUMS / BLOCK],
    /// An empty line and then the distinct lines, each padded with NULs to the longest.
    pub(super) text: [[u8; BLOCK]; 2],
    /// In a vector of padded lines, the line and the column of each byte.
    pub(super) line_of_byte: [u8; BLOCK],
    pub(super) column_of_byte: [u8; BLOCK],
    /// How many whole lines such a vector holds, and the mask of their bytes.
    pub(super) at_once: usize,
    pub(super) used: u64,
}

impl Weights {
    pub(in crate::query) fn of(table: &Table) -> Option<&'static Self> {
        if table.game() == Game::Marbles { WEIGHTS.get(table.k() as usize - 1) } else { None }
    }

    /// The line of a small pile, the first byte lowest, and its length.
    pub(in crate::query) fn line(&self, pile: usize) -> (u128, usize) {
        let text = self.text.as_flattened();
        let place = self.places.as_flattened()[pile];
        // It has no branch, since at start-up each would be guessed wrongly.
        let padded: [u8; 8] = from_fn(|column| text[(usize::from(place) + column) % text.len()]);
        let feeds = u64::from_le_bytes(padded.map(|byte| u8::from(byte == b'\n')));
        let length = feeds.trailing_zeros() as usize / 8 + 1;
        ((u64::from_le_bytes(padded) & ((1 << (8 * length)) - 1)).into(), length)
    }

    const fn new(k: u32) -> Self {
        let Ok(table) = Table::new(Game::Marbles, k) else { panic!("a table is missing") };
        let (places, text, width) = distinct_lines(&table);
        assert!(width <= MAX_SHORT);
        let mut line_of_byte = [0; BLOCK];
        let mut column_of_byte = [0; BLOCK];
        let mut byte = 0;
        while byte < BLOCK {
            (line_of_byte[byte], column_of_byte[byte]) =
                ((byte / width) as u8, (byte % width) as u8);
            byte += 1;
        }
        let at_once = if BLOCK / width < MAX_AT_ONCE { BLOCK / width } else { MAX_AT_ONCE };
        let used = u64::MAX >> (BLOCK - at_once * width);
        Self {
            of_digit: of_digit(&table),
            places,
            text,
            line_of_byte,
            column_of_byte,
            at_once,
            used,
        }
    }
}

const fn of_digit(table: &Table) -> [[u8; BLOCK]; DIGITS] {
    let period = table.period();
    // So a digit above the units is past the start, and only its remainder counts.
    assert!(period.start <= 10);
    assert!(9 + (DIGITS as u64 - 1) * period.end() <= SUMS as u64);
    let mut weights = [[0; BLOCK]; DIGITS];
    let mut index = 0;
    while index < 10 * DIGITS {
        let place = index / 10;
        let digit = index % 10;
        let value = digit as u64 * 10_u64.pow(place as u32);
        weights[place][b'0' as usize + digit] = period.fold(value) as u8;
        index += 1;
    }
    weights
}

/// The places, the text, and the width of a padded line.
const fn distinct_lines(table: &Table) -> ([[u8; BLOCK]; SUMS / BLOCK], [[u8; BLOCK]; 2], usize) {
    // Each is looked up once. On a 32-bit target a look-up is a loop, and the compiler limits its work.
    let mut rows = [table.winning_moves(0); SUMS];
    let mut width = 0;
    let mut sum = 0;
    while sum < SUMS {
        rows[sum] = table.winning_moves(sum as u64);
        let length = spell(rows[sum]).1;
        (width, sum) = (if length > width { length } else { width }, sum + 1);
    }
    let mut places = [[0; BLOCK]; SUMS / BLOCK];
    let mut text = [[0; BLOCK]; 2];
    let mut free = width;
    // The sum 0 comes last, with the shortest line. For k = 9 its padding then wraps round into the
    // empty line, and the rest just fits.
    while sum > 0 {
        sum -= 1;
        let moves = rows[sum];
        let mut same = 0;
        while rows[same].bits() != moves.bits() {
            same += 1;
        }
        if same == sum {
            let (line, length) = spell(moves);
            let room = text.as_flattened_mut().split_at_mut(free).1.split_at_mut(length).0;
            room.copy_from_slice(line.to_le_bytes().split_at(length).0);
            while same < SUMS {
                if rows[same].bits() == moves.bits() {
                    places.as_flattened_mut()[same] = free as u8;
                }
                same += 1;
            }
            free += width;
        }
    }
    (places, text, width)
}
