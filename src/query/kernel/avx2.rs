//! Reads plain lines 56 bytes at a time.
//!
//! Piles of up to four digits go through three passes without a branch on the data: copy the
//! four bytes before each line end, fold eight such words at once into the table, and append
//! each one's line. Longer piles are converted one to a vector.

use core::arch::x86_64::*;

use crate::lookup::Period;
use crate::query::answers::{Answers, BATCH, LINE_SIZE};

/// The bytes that must come before the first line, since a pile is loaded from its end.
pub(super) const LOOK_BACK: usize = 32;
const BLOCK: usize = 56;
/// The most lines in a block.
const BLOCK_LINES: usize = BLOCK / 2;

/// Proof that the processor and the system support AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    /// Asks the processor itself, since `is_x86_feature_detected!` needs std.
    // The `cpuid` functions are safe only in compilers newer than the oldest that is supported.
    #[allow(unused_unsafe)]
    pub(super) fn detect() -> Option<Self> {
        let has = |register: u32, bits: u32| register & bits == bits;
        let (popcnt, osxsave, avx) = (1 << 23, 1 << 27, 1 << 28);
        let (bmi1, avx2, bmi2) = (1 << 3, 1 << 5, 1 << 8);
        let saves_vectors = 0b110;
        // SAFETY: every x86-64 processor has `cpuid`, and `xgetbv` runs only after OSXSAVE.
        let is_supported = unsafe {
            __cpuid(0).eax >= 7
                && has(__cpuid(1).ecx, popcnt | osxsave | avx)
                && has(_xgetbv(0) as u32, saves_vectors)
                && has(__cpuid_count(7, 0).ebx, bmi1 | avx2 | bmi2)
        };
        is_supported.then_some(Self(()))
    }

    pub(super) fn answer_lines(
        self,
        input: &[u8],
        at: &mut usize,
        wanted: u64,
        answers: &mut Answers,
    ) -> u64 {
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { answer_lines(input, at, wanted, answers) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn answer_lines(input: &[u8], at: &mut usize, wanted: u64, answers: &mut Answers) -> u64 {
    let mut left = wanted;
    loop {
        let before = left;
        answer_short_piles(input, at, &mut left, answers);
        answer_long_piles(input, at, &mut left, answers);
        if left == before {
            return wanted - left;
        }
    }
}

/// A stretch of input that holds nothing but plain lines, or parts of them.
///
/// It is scanned with the 8 bytes before it, which make up 64, so that no block waits for the
/// one before. In a mask, bit 8 + i stands for byte i of the block.
struct Block<'a> {
    /// The block, after the look-back.
    window: &'a [u8; LOOK_BACK + BLOCK],
    digits: u64,
    /// The bytes that follow the last digit of a pile.
    ends: u64,
}

impl<'a> Block<'a> {
    const OWN_BITS: u64 = u64::MAX << 8;

    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn scan(input: &'a [u8], at: usize) -> Option<Self> {
        let window = input.get(at - LOOK_BACK..)?.first_chunk()?;
        let (low, high) = (load(window, LOOK_BACK - 8), load(window, LOOK_BACK + 24));
        let mask = |test: &dyn Fn(__m256i) -> __m256i| {
            let half = |bytes| u64::from(_mm256_movemask_epi8(test(bytes)) as u32);
            half(low) | half(high) << 32
        };
        let all = |byte: u8| _mm256_set1_epi8(byte as i8);
        // The sum moves the digits to the ten lowest signed bytes.
        let digits = mask(&|bytes| {
            _mm256_cmpgt_epi8(all(128 + 10), _mm256_add_epi8(bytes, all(128 - b'0')))
        });
        let feeds = mask(&|bytes| _mm256_cmpeq_epi8(bytes, all(b'\n')));
        let ends = !digits & digits << 1;

        // A pile ends with one of `returns`, or else an LF. An LF comes there and after a CR.
        let is_plain_with = |returns: u64| {
            let misplaced_feeds = feeds ^ (ends & !returns | returns << 1);
            let stray_bytes = !(digits | ends | feeds);
            (misplaced_feeds | stray_bytes) & Self::OWN_BITS == 0
        };
        // Only a block that is wrong without CRs pays for finding them.
        let is_plain = is_plain_with(0) && window[LOOK_BACK - 1] != b'\r'
            || is_plain_with(mask(&|bytes| _mm256_cmpeq_epi8(bytes, all(b'\r'))));
        is_plain.then_some(Self { window, digits, ends: ends & Self::OWN_BITS })
    }

    #[inline]
    fn lines(&self) -> u64 {
        self.ends.count_ones().into()
    }

    /// Whether five digits stand in a row.
    #[inline]
    fn has_long_pile(&self) -> bool {
        let two = self.digits & self.digits << 1;
        two & two << 2 & self.digits << 4 & Self::OWN_BITS != 0
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load<const N: usize>(bytes: &[u8; N], at: usize) -> __m256i {
    let bytes = &bytes[at..at + 32];
    // SAFETY: the slice holds 32 bytes, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}

/// For the line ends among the last 8 of 16 bytes, the shuffle that picks the 4 bytes before each.
static SHUFFLES: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut index = 0;
    while index < 256 {
        let (mut ends, mut byte) = (index as u8, 0);
        while byte < 16 {
            shuffles[index][byte] = (ends.trailing_zeros() as usize + 4 + byte % 4) as u8;
            if byte % 4 == 3 {
                ends &= ends.wrapping_sub(1);
            }
            byte += 1;
        }
        index += 1;
    }
    shuffles
};

/// Answers one batch of piles that have at most four digits.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn answer_short_piles(input: &[u8], at: &mut usize, left: &mut u64, answers: &mut Answers) {
    let words = &mut *answers.words;
    let (mut count, mut next) = (0, *at);
    let most = (*left).min(BATCH as u64) as usize;
    while count + BLOCK_LINES <= most
        && let Some(block) = Block::scan(input, next)
        && !block.has_long_pile()
    {
        for at in (0..BLOCK).step_by(8) {
            let ends = (block.ends >> (8 + at)) as u8;
            let text = &block.window[LOOK_BACK + at - 8..][..16];
            // SAFETY: `text` and a shuffle hold 16 bytes. A block adds at most `BLOCK_LINES`
            // words, four at a time, and the loop's condition left room for them.
            unsafe {
                let shuffle = _mm_loadu_si128(SHUFFLES[usize::from(ends)].as_ptr().cast());
                let four = _mm_shuffle_epi8(_mm_loadu_si128(text.as_ptr().cast()), shuffle);
                _mm_storeu_si128(words.as_mut_ptr().add(count).cast(), four);
            }
            count += ends.count_ones() as usize;
        }
        next += BLOCK;
    }
    // The LF after a last CR has not been checked.
    count -= usize::from(input[next - 1] == b'\r');
    if count > 0 {
        words_to_offsets(&mut words[..count.next_multiple_of(8)], answers.period);
        append_lines(count, answers);
        *at = next - input[..next].iter().rev().take_while(|&&byte| byte != b'\n').count();
        *left -= count as u64;
    }
}

/// Replaces the last four bytes of each line by the offset of the line that answers it.
#[inline]
#[target_feature(enable = "avx2")]
fn words_to_offsets(words: &mut [u32], period: Period) {
    let (start, length) = (period.start as u32, period.length as u32);
    // Multiplying and shifting so divides every number below 2^14 exactly.
    let shift = 14 + length.next_power_of_two().ilog2();
    let reciprocal = (1_u32 << shift).div_ceil(length);
    let all = |value: u32| _mm256_set1_epi32(value as i32);
    for eight in words.as_chunks_mut::<8>().0 {
        // SAFETY: the array holds 32 bytes, and the load needs no alignment.
        let text = unsafe { _mm256_loadu_si256(eight.as_ptr().cast()) };
        // An LF and all before it belong to earlier lines.
        let earlier = _mm256_cmpeq_epi8(text, _mm256_set1_epi8(b'\n' as i8));
        let earlier = _mm256_or_si256(earlier, _mm256_srli_epi32::<8>(earlier));
        let earlier = _mm256_or_si256(earlier, _mm256_srli_epi32::<16>(earlier));
        let piles = join_fours(_mm256_andnot_si256(earlier, text));
        let past = _mm256_subs_epu16(piles, all(start));
        let cycles = _mm256_srlv_epi32(_mm256_mullo_epi32(past, all(reciprocal)), all(shift));
        let rows = _mm256_sub_epi32(piles, _mm256_mullo_epi16(cycles, all(length)));
        let offsets = _mm256_slli_epi32::<{ LINE_SIZE.ilog2() as i32 }>(rows);
        // SAFETY: as for the load.
        unsafe { _mm256_storeu_si256(eight.as_mut_ptr().cast(), offsets) };
    }
}

/// Turns each four bytes, which are digits or 0, into their number.
#[inline]
#[target_feature(enable = "avx2")]
fn join_fours(text: __m256i) -> __m256i {
    let digits = _mm256_and_si256(text, _mm256_set1_epi8(0x0F));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
}

/// Appends the lines at the first `count` offsets.
#[inline]
fn append_lines(count: usize, answers: &mut Answers) {
    if answers.longest >= size_of::<u64>() {
        return (0..count).for_each(|i| answers.push_row(answers.words[i] as usize / LINE_SIZE));
    }
    // One register holds both text and length, as it does for every k of the contest.
    let room = answers.output[answers.len..][..count * size_of::<u64>()].as_mut_ptr();
    let lines = answers.lines.as_ptr().cast::<u64>();
    let mut len = 0;
    for &offset in &answers.words[..count] {
        // SAFETY: the offset is that of a pile folded below the period's end, and `Answers::load`
        // made that many lines. `room` has eight bytes for each, and none is as long.
        unsafe {
            let line = lines.byte_add(offset as usize).read();
            room.add(len).cast::<u64>().write_unaligned(line);
            len += (line >> 56) as usize;
        }
    }
    answers.len += len;
}

/// Answers blocks for as long as each holds a pile of five digits or more.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn answer_long_piles(input: &[u8], at: &mut usize, left: &mut u64, answers: &mut Answers) {
    let (mut line, mut next, mut wanted) = (*at, *at, *left);
    'blocks: while let Some(block) = Block::scan(input, next)
        && block.has_long_pile()
        && block.lines() <= wanted
    {
        let mut ends = block.ends >> 8;
        while ends != 0 {
            let offset = ends.trailing_zeros() as usize;
            let end = next + offset;
            // The LF after a CR may lie past the block.
            let feed = end + usize::from(block.window[LOOK_BACK + offset] == b'\r');
            match (read_pile(load(block.window, offset), end - line), input.get(feed)) {
                (Some(pile), Some(b'\n')) => answers.push(pile),
                _ => break 'blocks,
            }
            (line, wanted) = (feed + 1, wanted - 1);
            ends &= ends - 1;
        }
        next += BLOCK;
    }
    (*at, *left) = (line, wanted);
}

/// The number in the last `digits` bytes of `text`, if it is below 2^64.
#[inline]
#[target_feature(enable = "avx2")]
fn read_pile(text: __m256i, digits: usize) -> Option<u64> {
    /// Loaded from offset d, it keeps the last d bytes.
    const KEEP: [u8; 64] = {
        let mut keep = [0xFF; 64];
        *keep.first_chunk_mut().unwrap() = [0; 32];
        keep
    };
    if digits > 24 {
        return None;
    }
    let fours = join_fours(_mm256_and_si256(text, load(&KEEP, digits)));
    let fours =
        _mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256::<1>(fours));
    let eights = _mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000));
    let (high, low) =
        (_mm_extract_epi32::<1>(eights) as u64, _mm_extract_epi64::<1>(eights) as u64);
    let low = (low & 0xFFFF_FFFF) * 100_000_000 + (low >> 32);
    high.checked_mul(10_u64.pow(16))?.checked_add(low)
}
