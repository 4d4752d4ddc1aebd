//! What an instruction set must supply.

use super::run::Job;

/// The bytes that are scanned at once. Each has a bit in a mask, the first byte the lowest.
pub(super) const BLOCK: usize = 64;
/// A block, after the block before it. A pile may begin there.
pub(super) type Window = [u8; 2 * BLOCK];
/// Four bytes of input, or a lane with its lowest byte first.
pub(in crate::query) type Word = [u8; 4];
/// Room for one word of each pile in a block. Only half as many piles fit, but the compiler cannot
/// know that, and gathering may write a few words too many.
pub(super) type Slots = [Word; BLOCK + 4];

/// Arithmetic on vectors of 32-bit lanes. A value of the type proves that the processor has it.
pub(super) trait Arithmetic: Copy {
    type Lanes: Copy;
    const LANES: usize = size_of::<Self::Lanes>() / 4;

    /// Runs `work` in a function of its own, in which the compiler may use these instructions.
    /// The closure and all that it calls must be inlined. It handles piles of that many words.
    #[inline(never)]
    fn compiled<R>(self, _words: usize, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The first words of the slice.
    fn load(self, words: &[Word]) -> Self::Lanes;
    fn store(self, lanes: Self::Lanes, words: &mut [Word]);
    fn splat(self, value: u32) -> Self::Lanes;
    /// These three wrap.
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn mul(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn min(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn or(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The bits of `a` that are not in `b`.
    fn without(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn shift_right(self, a: Self::Lanes, bits: u32) -> Self::Lanes;
    /// 0xFF for each byte that is a blank or NUL, and 0 for each digit. Other bytes give either.
    fn blanks(self, text: Self::Lanes) -> Self::Lanes;
    /// The number whose four digits are the bytes of each lane. They are 0 to 9, the highest first.
    fn join(self, digits: Self::Lanes) -> Self::Lanes;
}

/// The operations on bytes.
pub(super) trait Vector: Arithmetic {
    /// The mask of the digits.
    fn digits(self, block: &[u8; BLOCK]) -> u64;
    /// The mask of the bytes that are `a` or `b`, which are ASCII.
    fn either(self, block: &[u8; BLOCK], a: u8, b: u8) -> u64;

    /// For the i-th bit of `ends`, puts the p-th word before that byte in `planes[p][i]`.
    #[inline(always)]
    fn gather<const WORDS: usize>(self, window: &Window, ends: u64, planes: [&mut Slots; WORDS]) {
        gather_one_by_one(window, ends, planes);
    }

    /// Answers what it can by [digit weights](super::weigh), which need look-ups in 64 bytes.
    #[inline(always)]
    fn answer_by_weights(self, _: &mut Job, _length: &mut usize) {}
}

#[inline(always)]
pub(super) fn gather_one_by_one<const WORDS: usize>(
    window: &Window,
    mut ends: u64,
    mut planes: [&mut Slots; WORDS],
) {
    // Four at a time, so that the number of rounds seldom changes from one block to the next.
    for first in (0..BLOCK).step_by(4) {
        for slot in first..first + 4 {
            let end = BLOCK + ends.trailing_zeros() as usize;
            ends &= ends.wrapping_sub(1);
            for (back, plane) in planes.iter_mut().enumerate() {
                plane[slot] = *window[..end - 4 * back].last_chunk().unwrap();
            }
        }
        if ends == 0 {
            break;
        }
    }
}

/// Implements methods by intrinsics that work on registers alone.
#[allow(unused_macros, reason = "not every processor has a vector kernel")]
macro_rules! by_intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name(self, $($argument: $type),*) $(-> $result)? {
            // SAFETY: `self` proves that the processor has the instructions. No body uses a pointer.
            // Each transmutes only between vectors and arrays of integers, of which any bits are
            // valid, and whose sizes the compiler compares.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports)]
pub(super) use by_intrinsics;

/// Implements [`Arithmetic::compiled`] for features that are found at run time.
#[allow(unused_macros, reason = "not every processor has such a kernel")]
macro_rules! compiled_with {
    ($features:literal) => {
        #[inline(always)]
        fn compiled<R>(self, words: usize, work: impl FnOnce() -> R) -> R {
            // The two differ only in name, by which the linker script keeps the first close by.
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn short_piles<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn long_piles<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` exists only where `Features` has found these features, or says why it
            // may assume them.
            unsafe { if words == 1 { short_piles(work) } else { long_piles(work) } }
        }
    };
}
#[allow(unused_imports)]
pub(super) use compiled_with;
