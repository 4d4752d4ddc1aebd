//! The logic of the AVX-512 kernel, over named operations on 64 bytes.
//!
//! `avx512` has the operations as instructions, and `arrays` as plain code for any machine.

use core::array::from_fn;

use super::run::Job;
use super::vector::{Arithmetic, BLOCK, Slots, Vector, Window};
use super::weigh;

/// Operations that see a vector of 16 lanes as 64 bytes.
pub(super) trait Bytes: Arithmetic {
    fn load_bytes(self, bytes: &[u8; BLOCK]) -> Self::Lanes;
    fn to_bytes(self, bytes: Self::Lanes) -> [u8; BLOCK];
    /// The mask of the bytes from `first` to `last`.
    fn between(self, bytes: Self::Lanes, first: u8, last: u8) -> u64;
    /// The bytes in the mask, moved to the front. The places after them keep their own bytes.
    fn compress(self, bytes: Self::Lanes, mask: u64) -> Self::Lanes;
    /// The bytes of `table` at the `places`, mod 64. Outside the mask, those of `otherwise`.
    fn look_up(
        self,
        table: Self::Lanes,
        places: Self::Lanes,
        mask: u64,
        otherwise: Self::Lanes,
    ) -> Self::Lanes;
    /// The bytes of a table of 128 at the `places`, mod 128.
    fn look_up_in_two(self, table: [Self::Lanes; 2], places: Self::Lanes) -> Self::Lanes;

    #[inline(always)]
    fn digits_in(self, bytes: Self::Lanes) -> u64 {
        self.between(bytes, b'0', b'9')
    }

    #[inline(always)]
    fn load_each<const N: usize>(self, blocks: [&[u8; BLOCK]; N]) -> [Self::Lanes; N] {
        from_fn(|index| self.load_bytes(blocks[index]))
    }
}

/// Each number from `first` on, `copies` times.
const fn spread(first: usize, copies: usize) -> [u8; BLOCK] {
    let mut bytes = [0; BLOCK];
    let mut at = 0;
    while at < BLOCK {
        bytes[at] = (first + at / copies) as u8;
        at += 1;
    }
    bytes
}

// These are statics so that the linker script can find them.
static PLACES: [u8; BLOCK] = spread(BLOCK, 1);
static LANE_OF_BYTE: [u8; BLOCK] = spread(0, 4);

impl<V: Bytes> Vector for V {
    #[inline(always)]
    fn digits(self, block: &[u8; BLOCK]) -> u64 {
        self.digits_in(self.load_bytes(block))
    }

    #[inline(always)]
    fn either(self, block: &[u8; BLOCK], a: u8, b: u8) -> u64 {
        let bytes = self.load_bytes(block);
        self.between(bytes, a, a) | self.between(bytes, b, b)
    }

    #[inline(always)]
    fn gather<const WORDS: usize>(
        self,
        window: &Window,
        ends: u64,
        mut planes: [&mut Slots; WORDS],
    ) {
        let before = window.first_chunk().unwrap();
        let block = window.last_chunk().unwrap();
        let text = [self.load_bytes(before), self.load_bytes(block)];
        let places = self.compress(self.load_bytes(&PLACES), ends);
        for first in [0, 16] {
            let piles = self.add(self.load_bytes(&LANE_OF_BYTE), self.splat(first * 0x0101_0101));
            let places = self.look_up(places, piles, u64::MAX, piles);
            for (back, plane) in (0..).zip(&mut planes) {
                // The place of an end is 64 or more, so in a pile's lane no byte borrows.
                let word = self.sub(places, self.splat(0x0102_0304 + back * 0x0404_0404));
                self.store(self.look_up_in_two(text, word), &mut plane[first as usize..]);
            }
            if ends.count_ones() <= 16 {
                break;
            }
        }
    }

    #[inline(always)]
    fn answer_by_weights(self, job: &mut Job, length: &mut usize) {
        weigh::answer(self, job, length);
    }
}
