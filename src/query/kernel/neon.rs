//! The operations in NEON.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::run::{Job, answer};
use super::shuffle::Shuffle;
use super::vector::{Arithmetic, BLOCK, Slots, Vector, Window, Word, by_intrinsics};

pub(super) fn run(job: Job) -> usize {
    answer(Neon, job)
}

/// This file is compiled only for targets that always have NEON.
#[derive(Clone, Copy)]
struct Neon;

impl Arithmetic for Neon {
    type Lanes = uint32x4_t;

    by_intrinsics! {
        fn load(words: &[Word]) -> uint32x4_t {
            transmute::<[Word; 4], uint32x4_t>(*words.first_chunk().unwrap())
        }
        fn store(lanes: uint32x4_t, words: &mut [Word]) {
            words[..4].copy_from_slice(&transmute::<uint32x4_t, [Word; 4]>(lanes))
        }
        fn splat(value: u32) -> uint32x4_t { vdupq_n_u32(value) }
        fn add(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vaddq_u32(a, b) }
        fn sub(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vsubq_u32(a, b) }
        fn mul(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vmulq_u32(a, b) }
        fn min(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vminq_u32(a, b) }
        fn or(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vorrq_u32(a, b) }
        fn without(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vbicq_u32(a, b) }
        fn shift_right(a: uint32x4_t, bits: u32) -> uint32x4_t { vshlq_u32(a, vdupq_n_s32(-(bits as i32))) }
        fn blanks(text: uint32x4_t) -> uint32x4_t {
            vreinterpretq_u32_u8(vcltq_u8(vreinterpretq_u8_u32(text), vdupq_n_u8(b'0')))
        }
        fn join(digits: uint32x4_t) -> uint32x4_t {
            let pairs = vshrq_n_u16::<8>(vmulq_n_u16(vreinterpretq_u16_u32(digits), 10 << 8 | 1));
            vshrq_n_u32::<16>(vmulq_n_u32(vreinterpretq_u32_u16(pairs), 100 << 16 | 1))
        }
    }
}

impl Neon {
    by_intrinsics! {
        fn quarters(block: &[u8; BLOCK]) -> [uint8x16_t; 4] {
            transmute::<[u8; BLOCK], [uint8x16_t; 4]>(*block)
        }
        fn mask(tests: [uint8x16_t; 4]) -> u64 {
            // Each byte keeps the bit of its place, and adding neighbours thrice joins eight of them.
            let bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let [a, b, c, d] = tests.map(|test| vandq_u8(test, bits));
            let sums = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)))
        }
        fn is_digit(bytes: uint8x16_t) -> uint8x16_t {
            vcltq_u8(vsubq_u8(bytes, vdupq_n_u8(b'0')), vdupq_n_u8(10))
        }
        fn is_either(bytes: uint8x16_t, a: u8, b: u8) -> uint8x16_t {
            vorrq_u8(vceqq_u8(bytes, vdupq_n_u8(a)), vceqq_u8(bytes, vdupq_n_u8(b)))
        }
    }
}

impl Vector for Neon {
    #[inline(always)]
    fn digits(self, block: &[u8; BLOCK]) -> u64 {
        self.mask(self.quarters(block).map(|bytes| self.is_digit(bytes)))
    }

    #[inline(always)]
    fn either(self, block: &[u8; BLOCK], a: u8, b: u8) -> u64 {
        self.mask(self.quarters(block).map(|bytes| self.is_either(bytes, a, b)))
    }

    #[inline(always)]
    fn gather<const WORDS: usize>(self, window: &Window, ends: u64, planes: [&mut Slots; WORDS]) {
        self.gather_by_shuffles(window, ends, planes);
    }
}

impl Shuffle for Neon {
    by_intrinsics! {
        fn shuffle(text: [u8; 16], places: [u8; 16]) -> [Word; 4] {
            let [text, places] = transmute::<[[u8; 16]; 2], [uint8x16_t; 2]>([text, places]);
            transmute::<uint8x16_t, [Word; 4]>(vqtbl1q_u8(text, places))
        }
    }
}
