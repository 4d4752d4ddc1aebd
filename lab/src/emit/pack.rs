//! Packs the rows of a table for a file that reads them by shifts.

use bitvec::field::BitField;
use bitvec::order::Lsb0;
use bitvec::vec::BitVec;

/// Rows of `width` bits, end to end, from the low end of the first byte.
pub(crate) fn pack_rows(rows: impl ExactSizeIterator<Item = u64>, width: u32) -> Vec<u8> {
    let mut bits = BitVec::<u8, Lsb0>::repeat(false, rows.len() * width as usize);
    bits.chunks_mut(width as usize).zip(rows).for_each(|(bits, row)| bits.store_le(row));
    bits.into_vec()
}
