//! The logic of the AVX-512 kernel, over named operations on 64 bytes.
//!
//! `avx512` has the operations as instructions, and `arrays` as plain code for any machine.

use super::vector::{Arithmetic, BLOCK, Slots, Vector, Window};
use crate::query::lines::{GROUP, Lines, MAX_SHORT};

/// Operations that see a vector of 16 lanes as 64 bytes.
pub(super) trait Bytes: Arithmetic {
    fn load_bytes(self, bytes: &[u8; BLOCK]) -> Self::Lanes;
    fn to_bytes(self, bytes: Self::Lanes) -> [u8; BLOCK];
    /// The mask of the bytes from `first` to `last`.
    fn between(self, bytes: Self::Lanes, first: u8, last: u8) -> u64;
    /// The bytes in the mask, moved to the front, and then zeros.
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
}

/// Each number from `first` on, in steps of `step`, `copies` times.
const fn spread(first: usize, step: usize, copies: usize) -> [u8; BLOCK] {
    let (mut bytes, mut at) = ([0; BLOCK], 0);
    while at < BLOCK {
        bytes[at] = (first + at / copies * step) as u8;
        at += 1;
    }
    bytes
}

/// The mask of the first byte of each line, when a vector holds lines of `width` bytes.
const fn first_bytes(width: usize) -> u64 {
    let lines = (BLOCK / width * width) as u32;
    (((1_u128 << lines) - 1) / ((1 << width) - 1)) as u64
}

impl<V: Bytes> Vector for V {
    #[inline(always)]
    fn digits(self, block: &[u8; BLOCK]) -> u64 {
        self.between(self.load_bytes(block), b'0', b'9')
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
        let (before, block) = (window.first_chunk().unwrap(), window.last_chunk().unwrap());
        let text = [self.load_bytes(before), self.load_bytes(block)];
        let places = self.compress(self.load_bytes(&const { spread(BLOCK, 1, 1) }), ends);
        for first in [0, 16] {
            let piles = self
                .add(self.load_bytes(&const { spread(0, 1, 4) }), self.splat(first * 0x0101_0101));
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
    fn copy_lines(self, lines: &Lines, rows: &[u32; GROUP], output: &mut [u8]) -> (usize, usize) {
        match lines.longest {
            _ if !lines.has_columns => (GROUP, lines.copy(rows, output)),
            ..=5 => copy_by_columns::<V, 5>(self, lines, rows, output),
            _ => copy_by_columns::<V, MAX_SHORT>(self, lines, rows, output),
        }
    }
}

/// Fills a vector with lines padded to `WIDTH`, a column at a time, and then drops the padding.
#[inline(always)]
fn copy_by_columns<V: Bytes, const WIDTH: usize>(
    v: V,
    lines: &Lines,
    rows: &[u32; GROUP],
    output: &mut [u8],
) -> (usize, usize) {
    let low_bytes = v.load_bytes(&const { spread(0, 4, WIDTH) });
    let row_of_byte = v.look_up(v.load(rows), low_bytes, u64::MAX, low_bytes);
    let mut text = v.splat(0);
    for column in 0..WIDTH {
        let places = const { first_bytes(WIDTH) } << column;
        text = v.look_up(v.load_bytes(&lines.columns[column]), row_of_byte, places, text);
    }
    let used = !v.between(text, 0, 0);
    output[..BLOCK].copy_from_slice(&v.to_bytes(v.compress(text, used)));
    (BLOCK / WIDTH, used.count_ones() as usize)
}
