//! Writes the packed format.

use alloc::vec::Vec;

use bitvec::{field::BitField, order::Lsb0, vec::BitVec};

use super::format::first_bit;
use crate::set::Set;
use crate::solve::recurrence::States;
use crate::solve::tape::Tape;

/// The row of a pile on the tape: bit i is set if the i-th smallest take wins.
pub(crate) fn row(tape: &Tape<States>, takes: &Set, pile: usize) -> u64 {
    takes.iter().rev().fold(0, |row, take| row << 1 | u64::from(tape.wins_by(pile, take)))
}

/// Packs the rows of the first `piles` piles, for at most 64 takes.
pub(crate) fn pack(tape: &Tape<States>, takes: &Set, piles: usize) -> Vec<u8> {
    let width = takes.len() as u32;
    // Bytes, `Lsb0` and `store_le` are the one choice that reads the same on every target.
    let mut bits = BitVec::<u8, Lsb0>::repeat(false, first_bit(piles, width));
    for pile in 0..piles {
        bits[first_bit(pile, width)..first_bit(pile + 1, width)].store_le(row(tape, takes, pile));
    }
    bits.into_vec()
}
