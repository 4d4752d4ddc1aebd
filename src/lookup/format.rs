//! The packed format, for the packer and the reader alike.
//!
//! Row n is the mask of winning takes on a fresh pile of n, and fills the bits from n × width
//! on. Bits count from the low end of the first byte, so byte order and word size play no part.
//! A table stores at least one whole period, and larger piles fold back into it.

use super::Period;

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
    start: u16,
    length: u16,
}

impl Rows<'_> {
    #[inline]
    pub(crate) const fn period(&self) -> Period {
        Period { start: self.start as u64, length: self.length as u64 }
    }

    /// The row of any pile.
    #[inline]
    pub(crate) const fn get(&self, pile: u64) -> u64 {
        let is_stored = pile < self.stored as u64;
        let row = if is_stored { pile } else { self.period().fold_past(pile - self.start as u64) };
        let bit = first_bit(row as usize, self.width);
        // Thanks to the padding this always holds. The test stands in for a bounds check, which
        // would bring the code for a panic with it.
        if bit / 8 + PADDING < self.bytes.len()
            && let Some(word) = self.bytes.split_at(bit / 8).1.first_chunk()
        {
            return u64::from_le_bytes(*word) >> (bit % 8) & ((1 << self.width) - 1);
        }
        0
    }
}

/// Where one table lies on a [`Shelf`], how many rows it stores, and its [`Period`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) offset: u32,
    pub(crate) stored: u16,
    pub(crate) start: u16,
    pub(crate) length: u16,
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
        let Entry { stored, start, length, .. } = entry;
        Some(Rows { bytes, width: k, stored: stored as u32, start, length })
    }
}
