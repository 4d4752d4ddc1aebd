//! Finds where piles end, and which are too long, in the masks of their digits.

/// Follows the piles through the masks of the digits, block after block.
pub(super) struct Piles<const WORDS: usize> {
    by_one: Shift,
    by_two: Shift,
    by_words: [Shift; WORDS],
}

impl<const WORDS: usize> Piles<WORDS> {
    pub(super) const START: Self =
        Self { by_one: Shift(0), by_two: Shift(0), by_words: [Shift(0); WORDS] };

    /// The bytes that follow a pile, and the digits that have `4 * WORDS` more before them.
    #[inline(always)]
    pub(super) fn next(&mut self, digits: u64) -> (u64, u64) {
        let after_digits = self.by_one.next(digits, 1);
        let two = digits & after_digits;
        let four = two & self.by_two.next(two, 2);
        let mut excess = digits;
        for (word, shift) in (0..).zip(&mut self.by_words) {
            excess &= shift.next(four, 4 * word + 1);
        }
        (after_digits & !digits, excess)
    }
}

/// Shifts a series of masks as if they were one. It holds the bits that left the last.
#[derive(Clone, Copy)]
struct Shift(u64);

impl Shift {
    #[inline(always)]
    fn next(&mut self, mask: u64, bits: u32) -> u64 {
        mask << bits | core::mem::replace(&mut self.0, mask >> (u64::BITS - bits))
    }
}
