//! Writes the packed format that `lookup::format` reads.

use alloc::vec::Vec;

use bitvec::{field::BitField, order::Lsb0, vec::BitVec};

use super::recurrence::{State, wins_by};
use crate::lookup::format::first_bit;

/// The row of a solved pile: bit i is set if `takes[i]` wins.
pub(crate) fn row(states: &[State], takes: &[u64], pile: usize) -> u64 {
    takes.iter().rev().fold(0, |row, &take| row << 1 | u64::from(wins_by(states, pile, take)))
}

/// Packs the rows of the first `piles` piles, for at most 64 takes.
pub(crate) fn pack(states: &[State], takes: &[u64], piles: usize) -> Vec<u8> {
    pack_rows((0..piles).map(|pile| row(states, takes, pile)), takes.len() as u32)
}

/// Packs rows of `width` bits.
pub(crate) fn pack_rows(rows: impl ExactSizeIterator<Item = u64>, width: u32) -> Vec<u8> {
    // Bytes, `Lsb0` and `store_le` are the one choice that reads the same on every target.
    let mut bits = BitVec::<u8, Lsb0>::repeat(false, first_bit(rows.len(), width));
    for (pile, row) in rows.enumerate() {
        bits[first_bit(pile, width)..first_bit(pile + 1, width)].store_le(row);
    }
    bits.into_vec()
}
