//! The operations in AVX-512. `wide` holds the logic that uses them.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::cpuid::Features;
use super::run::{Answer, Job, answer};
use super::vector::{Arithmetic, BLOCK, Word, by_intrinsics, compiled_with};
use super::wide::Bytes;

pub(super) fn kernel(features: Features) -> Option<Answer> {
    // It has a name, by which the linker script finds it.
    fn run(job: Job) -> usize {
        answer(Avx512, job)
    }
    features.has_avx512().then_some(run)
}

/// The only value is made above, where the features are known.
#[derive(Clone, Copy)]
struct Avx512;

impl Arithmetic for Avx512 {
    type Lanes = __m512i;

    compiled_with!("avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt");

    by_intrinsics! {
        fn load(words: &[Word]) -> __m512i { transmute::<[Word; 16], __m512i>(*words.first_chunk().unwrap()) }
        fn store(lanes: __m512i, words: &mut [Word]) {
            words[..16].copy_from_slice(&transmute::<__m512i, [Word; 16]>(lanes))
        }
        fn splat(value: u32) -> __m512i { _mm512_set1_epi32(value as i32) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn sub(a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi32(a, b) }
        fn mul(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi32(a, b) }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu32(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn shift_right(a: __m512i, bits: u32) -> __m512i {
            _mm512_srlv_epi32(a, _mm512_set1_epi32(bits as i32))
        }
        fn blanks(text: __m512i) -> __m512i {
            _mm512_movm_epi8(_mm512_cmplt_epu8_mask(text, _mm512_set1_epi8(b'0' as i8)))
        }
        fn join(digits: __m512i) -> __m512i {
            let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
            _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100))
        }
    }
}

impl Bytes for Avx512 {
    by_intrinsics! {
        fn load_bytes(bytes: &[u8; BLOCK]) -> __m512i { transmute::<[u8; BLOCK], __m512i>(*bytes) }
        fn to_bytes(bytes: __m512i) -> [u8; BLOCK] { transmute::<__m512i, [u8; BLOCK]>(bytes) }
        fn between(bytes: __m512i, first: u8, last: u8) -> u64 {
            let past_first = _mm512_sub_epi8(bytes, _mm512_set1_epi8(first as i8));
            _mm512_cmple_epu8_mask(past_first, _mm512_set1_epi8((last - first) as i8))
        }
        fn compress(bytes: __m512i, mask: u64) -> __m512i {
            // On Zen 4 and 5, the form that fills with zeros waits for its register's last value.
            _mm512_mask_compress_epi8(bytes, mask, bytes)
        }
        fn look_up(table: __m512i, places: __m512i, mask: u64, otherwise: __m512i) -> __m512i {
            _mm512_mask_permutexvar_epi8(otherwise, mask, places, table)
        }
        fn look_up_in_two(table: [__m512i; 2], places: __m512i) -> __m512i {
            _mm512_permutex2var_epi8(table[0], places, table[1])
        }
    }
}
