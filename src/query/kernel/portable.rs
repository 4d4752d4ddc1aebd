//! The operations on bytes in ordinary registers, eight at a time.

use super::arrays::Arrays;
use super::vector::{BLOCK, Vector};

pub(super) const PORTABLE: Arrays<4> = Arrays;

const fn each_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// Sets the top bit of each byte that is at most `most`, and no other bit.
#[inline(always)]
fn at_most(bytes: u64, most: u8) -> u64 {
    // Without their top bits, the sums cannot carry from one byte into the next.
    !(((bytes & each_byte(0x7F)) + each_byte(0x7F - most)) | bytes) & each_byte(0x80)
}

/// Joins the top bits that `test` sets.
#[inline(always)]
fn mask(block: &[u8; BLOCK], test: impl Fn(u64) -> u64) -> u64 {
    block.as_chunks().0.iter().rfold(0, |mask, &bytes| {
        // The product has a copy of each bit in the top byte.
        mask << 8 | test(u64::from_le_bytes(bytes)).wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}

impl Vector for Arrays<4> {
    #[inline(always)]
    fn digits(self, block: &[u8; BLOCK]) -> u64 {
        mask(block, |bytes| at_most(bytes ^ each_byte(b'0'), 9))
    }

    #[inline(always)]
    fn either(self, block: &[u8; BLOCK], a: u8, b: u8) -> u64 {
        mask(block, |bytes| at_most(bytes ^ each_byte(a), 0) | at_most(bytes ^ each_byte(b), 0))
    }
}
