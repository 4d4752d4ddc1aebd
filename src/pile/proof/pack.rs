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
    let width = takes.len() as u32;
    // Bytes, `Lsb0` and `store_le` are the one choice that reads the same on every target.
    let mut bits = BitVec::<u8, Lsb0>::repeat(false, first_bit(piles, width));
    for pile in 0..piles {
        bits[first_bit(pile, width)..first_bit(pile + 1, width)].store_le(row(states, takes, pile));
    }
    bits.into_vec()
}
