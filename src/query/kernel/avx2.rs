//! The operations in AVX2.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::cpuid::Features;
use super::run::{Answer, Job, answer};
use super::shuffle::Shuffle;
use super::vector::{Arithmetic, BLOCK, Slots, Vector, Window, Word, by_intrinsics, compiled_with};

pub(super) fn kernel(features: Features) -> Option<Answer> {
    // It has a name, by which the linker script finds it.
    fn run(job: Job) -> usize {
        answer(Avx2, job)
    }
    features.has_avx2().then_some(run)
}

/// The only value is made above, where the features are known.
#[derive(Clone, Copy)]
struct Avx2;

impl Arithmetic for Avx2 {
    type Lanes = __m256i;

    compiled_with!("avx2,bmi1,bmi2,popcnt");

    by_intrinsics! {
        fn load(words: &[Word]) -> __m256i { transmute::<[Word; 8], __m256i>(*words.first_chunk().unwrap()) }
        fn store(lanes: __m256i, words: &mut [Word]) {
            words[..8].copy_from_slice(&transmute::<__m256i, [Word; 8]>(lanes))
        }
        fn splat(value: u32) -> __m256i { _mm256_set1_epi32(value as i32) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn sub(a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi32(a, b) }
        fn mul(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi32(a, b) }
        fn min(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu32(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn shift_right(a: __m256i, bits: u32) -> __m256i {
            _mm256_srlv_epi32(a, _mm256_set1_epi32(bits as i32))
        }
        fn blanks(text: __m256i) -> __m256i { _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), text) }
        fn join(digits: __m256i) -> __m256i {
            let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
            _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
        }
    }
}

impl Avx2 {
    by_intrinsics! {
        fn halves(block: &[u8; BLOCK]) -> [__m256i; 2] { transmute::<[u8; BLOCK], [__m256i; 2]>(*block) }
        fn mask(low: __m256i, high: __m256i) -> u64 {
            u64::from(_mm256_movemask_epi8(low) as u32) | (_mm256_movemask_epi8(high) as u64) << 32
        }
        fn equal(bytes: __m256i, byte: u8) -> __m256i {
            _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))
        }
        fn is_digit(bytes: __m256i) -> __m256i {
            // The sum moves the digits to the ten lowest signed bytes.
            let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8((128 - b'0') as i8));
            _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 10), moved)
        }
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn digits(self, block: &[u8; BLOCK]) -> u64 {
        let [low, high] = self.halves(block);
        self.mask(self.is_digit(low), self.is_digit(high))
    }

    #[inline(always)]
    fn either(self, block: &[u8; BLOCK], a: u8, b: u8) -> u64 {
        let [low, high] = self.halves(block);
        self.mask(
            self.or(self.equal(low, a), self.equal(low, b)),
            self.or(self.equal(high, a), self.equal(high, b)),
        )
    }

    #[inline(always)]
    fn gather<const WORDS: usize>(self, window: &Window, ends: u64, planes: [&mut Slots; WORDS]) {
        self.gather_by_shuffles(window, ends, planes);
    }
}

impl Shuffle for Avx2 {
    by_intrinsics! {
        fn shuffle(text: [u8; 16], places: [u8; 16]) -> [Word; 4] {
            let [text, places] = transmute::<[[u8; 16]; 2], [__m128i; 2]>([text, places]);
            transmute::<__m128i, [Word; 4]>(_mm_shuffle_epi8(text, places))
        }
    }
}
