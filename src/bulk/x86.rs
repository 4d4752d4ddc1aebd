//! The blocks in AVX-512 and AVX2.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{BLOCK, Divisor, Job, PileSize, ROWS, Set};
use crate::query::Features;

pub(super) fn has(set: Set) -> bool {
    // The processor is asked once, since that traps in a virtual machine. 0 stands for not yet.
    static LEVEL: AtomicU8 = AtomicU8::new(0);
    if LEVEL.load(Relaxed) == 0 {
        let features = Features::detect(0);
        LEVEL.store(
            1 + u8::from(features.has_avx2()) + u8::from(cfg!(avx512) && features.has_avx512()),
            Relaxed,
        );
    }
    LEVEL.load(Relaxed) >= if set == Set::Avx512 { 3 } else { 2 }
}

pub(super) fn answer<P: PileSize>(set: Set, job: Job<P>) {
    // SAFETY: `Lanes` holds only a set that the processor has.
    unsafe {
        match set {
            #[cfg(avx512)]
            Set::Avx512 => avx512(job),
            _ => avx2(job),
        }
    }
}

/// The compiler makes a multiply-high of three slower instructions if one side is the same in each round.
#[inline(always)]
fn reloaded<T: Copy>(value: &T) -> T {
    // SAFETY: a reference is valid to read.
    unsafe { core::ptr::read_volatile(value) }
}

/// The same bytes as another type.
macro_rules! cast {
    ($value:expr, $from:ty => $to:ty) => {
        // SAFETY: both types are plain numbers, and the compiler checks that they have one size.
        unsafe { transmute::<$from, $to>($value) }
    };
}

#[cfg(avx512)]
#[allow(clippy::incompatible_msrv)]
#[target_feature(enable = "avx512f,avx512bw")]
fn avx512<P: PileSize>(job: Job<P>) {
    let Divisor { start, length, .. } = job.fold;
    let [start, length, reciprocal] =
        [start, length, job.fold.short_reciprocal()].map(|it| _mm512_set1_epi16(it as i16));
    let [low, high] = cast!(job.rows, [u16; ROWS] => [__m512i; 2]);
    job.each_block(|piles, masks| {
        let piles = cast!(piles, [u16; BLOCK] => __m512i);
        let past = _mm512_subs_epu16(piles, start);
        let rest = _mm512_sub_epi16(past, _mm512_mullo_epi16(_mm512_mulhi_epu16(past, reloaded(&reciprocal)), length));
        let rest = _mm512_min_epu16(rest, _mm512_sub_epi16(rest, length));
        let rows = _mm512_add_epi16(rest, _mm512_sub_epi16(piles, past));
        let [first, second] = cast!(_mm512_permutex2var_epi16(low, rows, high), __m512i => [__m256i; 2]);
        *masks = cast!([_mm512_cvtepu16_epi32(first), _mm512_cvtepu16_epi32(second)], [__m512i; 2] => [u32; BLOCK]);
    });
}

#[target_feature(enable = "avx2")]
fn avx2<P: PileSize>(job: Job<P>) {
    let Divisor { start, length, .. } = job.fold;
    let [start, length, reciprocal] =
        [start, length, job.fold.short_reciprocal()].map(|it| _mm256_set1_epi16(it as i16));
    // A shuffle looks up 16 bytes, and gives 0 for a place below 0. So each table holds only how it differs
    // from the one before, and the four answers are joined by xor.
    let difference = |row: usize| job.rows[row] ^ row.checked_sub(16).map_or(0, |it| job.rows[it]);
    let [low, high] = [0, 8].map(|shift| {
        let bytes = core::array::from_fn(|at| (difference(at / 32 * 16 + at % 16) >> shift) as u8);
        cast!(bytes, [u8; 2 * ROWS] => [__m256i; 4])
    });
    let row = |piles| {
        let past = _mm256_subs_epu16(piles, start);
        let rest = _mm256_sub_epi16(
            past,
            _mm256_mullo_epi16(_mm256_mulhi_epu16(past, reloaded(&reciprocal)), length),
        );
        let rest = _mm256_min_epu16(rest, _mm256_sub_epi16(rest, length));
        _mm256_add_epi16(rest, _mm256_sub_epi16(piles, past))
    };
    job.each_block(|piles, masks| {
        let [first, second] = cast!(piles, [u16; BLOCK] => [__m256i; 2]);
        let mut rows = _mm256_packus_epi16(row(first), row(second));
        let [mut lows, mut highs] = [_mm256_setzero_si256(); 2];
        for table in 0..4 {
            lows = _mm256_xor_si256(lows, _mm256_shuffle_epi8(low[table], rows));
            highs = _mm256_xor_si256(highs, _mm256_shuffle_epi8(high[table], rows));
            rows = _mm256_sub_epi8(rows, _mm256_set1_epi8(16));
        }
        // Unpacking undoes the order that packing made.
        let narrow = [_mm256_unpacklo_epi8(lows, highs), _mm256_unpackhi_epi8(lows, highs)];
        let [a, b, c, d] = cast!(narrow, [__m256i; 2] => [__m128i; 4]);
        let wide = [
            _mm256_cvtepu16_epi32(a),
            _mm256_cvtepu16_epi32(b),
            _mm256_cvtepu16_epi32(c),
            _mm256_cvtepu16_epi32(d),
        ];
        *masks = cast!(wide, [__m256i; 4] => [u32; BLOCK]);
    });
}
