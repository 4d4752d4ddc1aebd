//! The packed format, for the packer and the reader alike.
//!
//! Row n is the mask of winning takes on a fresh pile of n, and fills the bits from n × width
//! on. Bits count from the low end of the first byte, so byte order and word size play no part.
//! A table stores at least one whole period, and larger piles fold back into it.

use crate::period::Period;

/// The bytes that must follow the last row, so that any row can be read with one 8-byte load.
pub(crate) const PADDING: usize = 7;

/// The first bit of a row.
pub(crate) const fn first_bit(row: usize, width: u32) -> usize {
    row * width as usize
}

/// A packed table of at most 57 bits a row.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) width: u32,
    pub(crate) stored: u32,
    pub(crate) period: Period,
}

impl Rows<'_> {
    /// The row of any pile.
    #[inline]
    pub(crate) const fn get(&self, pile: u64) -> u64 {
        let Period { start, length } = self.period;
        let row =
            if pile < self.stored as u64 { pile } else { start + remainder(pile - start, length) };
        let bit = first_bit(row as usize, self.width);
        // The padding makes this true of every row. Testing it leaves no way to panic.
        if bit / 8 + PADDING < self.bytes.len()
            && let Some(word) = self.bytes.split_at(bit / 8).1.first_chunk()
        {
            return u64::from_le_bytes(*word) >> (bit % 8) & ((1 << self.width) - 1);
        }
        0
    }
}

/// `number % divisor`, for a divisor below 2^31. It has no way to panic.
#[inline]
const fn remainder(mut number: u64, divisor: u64) -> u64 {
    if cfg!(any(target_pointer_width = "64", target_family = "wasm")) {
        return if divisor > 0 { number % divisor } else { 0 };
    }
    // On a small processor, the compiler's 64-bit division is several times the size of the tables.
    let (mut rest, mut bits) = (0_u32, 0);
    while bits < u64::BITS {
        rest = rest << 1 | (number >> 63) as u32;
        if rest >= divisor as u32 {
            rest -= divisor as u32;
        }
        (number, bits) = (number << 1, bits + 1);
    }
    rest as u64
}

/// Where one table lies on a [`Shelf`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) offset: u32,
    pub(crate) stored: u16,
    pub(crate) start: u16,
    pub(crate) period: u16,
}

/// The tables of one game for k = 1, 2, ..., one after another and then padded.
#[derive(Clone, Copy)]
pub(crate) struct Shelf<'a> {
    pub(crate) entries: &'a [Entry],
    pub(crate) bytes: &'a [u8],
}

impl<'a> Shelf<'a> {
    #[inline]
    pub(crate) const fn rows(self, k: u32) -> Option<Rows<'a>> {
        if k == 0 || k > self.entries.len() as u32 {
            return None;
        }
        let entry = self.entries[k as usize - 1];
        let Some((_, bytes)) = self.bytes.split_at_checked(entry.offset as usize) else {
            return None;
        };
        let period = Period { start: entry.start as u64, length: entry.period as u64 };
        Some(Rows { bytes, width: k, stored: entry.stored as u32, period })
    }
}
