//! Turns the digits of piles into rows of the folded table, a vector of piles at once.
//!
//! A pile is never converted whole. Each word of four digits is multiplied by the remainder of its
//! power of 10,000, and the sum has the same remainder as the pile.

use super::scan::{MAX_WORDS, Plane};
use super::vector::Arithmetic;
use crate::lookup::Period;
use crate::query::lines::{LINE_SIZE, MAX_ROWS};

/// The bits of the numbers that are divided exactly.
const EXACT_BITS: u32 = 15;
/// The bits that are dropped for a rough quotient, and the bits of its reciprocal's fraction.
const ROUGH: (u32, u32) = (12, 16);

// The lanes are wide enough for the longest pile and the longest period.
const _: () = {
    let rows = MAX_ROWS as u64;
    let high_words = 9999 * (MAX_WORDS as u64 - 1);
    assert!(high_words << ROUGH.1 <= u32::MAX as u64);
    let rough_rest =
        (1 << ROUGH.0) + rows + rows * ((high_words * rows) >> (ROUGH.0 + ROUGH.1)) + rows;
    assert!(9999 + rough_rest + rows < 1 << EXACT_BITS);
    // A pile with a high word is past the start of any period.
    assert!(rows <= 10_000);
};

/// A period, as the constants that folding needs.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    start: u32,
    length: u32,
    /// Multiplying by the first and shifting by the second divides by the length.
    exact: (u32, u32),
    rough: u32,
    /// The remainder of each power of 10,000, from 1 to the length. None is 0, so the weighted sum of
    /// the high words is 0 only if they all are.
    weights: [u32; MAX_WORDS],
    /// A multiple of the length that is at least the start.
    lift: u32,
}

impl Fold {
    #[inline(never)]
    pub(super) fn new(period: Period) -> Self {
        let (start, length) = (period.start as u32, period.length as u32);
        let shift = EXACT_BITS + length.next_power_of_two().ilog2();
        let mut weights = [1; MAX_WORDS];
        (1..MAX_WORDS)
            .for_each(|word| weights[word] = (weights[word - 1] * 10_000 - 1) % length + 1);
        Self {
            start,
            length,
            exact: ((1_u32 << shift).div_ceil(length), shift),
            rough: (1 << (ROUGH.0 + ROUGH.1)) / length,
            weights,
            lift: start.next_multiple_of(length),
        }
    }

    /// Replaces a vector of words in plane 0 by the places of their lines. Returns 1 in each lane
    /// whose pile is too large.
    #[inline(always)]
    pub(super) fn apply<V: Arithmetic, const WORDS: usize>(
        &self,
        v: V,
        planes: &mut [Plane; WORDS],
        at: usize,
    ) -> V::Lanes {
        let zero = v.splat(0);
        let one = v.splat(1);
        let length = v.splat(self.length);
        let mut low = zero;
        let mut high = zero;
        let mut borrow = zero;
        let mut is_past = zero;
        for (word, plane) in planes.iter().enumerate() {
            // A blank, and every byte before it, is no part of the pile.
            let text = v.load(&plane[at..]);
            let earlier = v.blanks(text);
            let earlier = v.or(earlier, v.shift_right(earlier, 8));
            let earlier = v.or(v.or(earlier, v.shift_right(earlier, 16)), is_past);
            is_past = v.sub(zero, v.min(earlier, one));
            let four = v.join(v.without(text, v.or(earlier, v.splat(0xF0F0_F0F0))));
            if word == 0 {
                low = four;
            } else {
                high = v.add(high, v.mul(four, v.splat(self.weights[word])));
            }
            // Long subtraction from 2^64 − 1. A borrow is left if the pile is larger.
            let most = v.splat((u64::MAX / 10_000_u64.pow(word as u32) % 10_000) as u32);
            borrow = v.shift_right(v.sub(v.sub(most, four), borrow), 31);
        }

        let mut pile = low;
        if WORDS > 1 {
            // A quotient that may fall short still leaves a number that can be divided exactly.
            let rounds = v.mul(v.shift_right(high, ROUGH.0), v.splat(self.rough));
            let rest = v.sub(high, v.mul(v.shift_right(rounds, ROUGH.1), length));
            pile = v.add(v.add(low, rest), v.mul(v.min(high, one), v.splat(self.lift)));
        }
        let past_start = v.sub(pile, v.min(pile, v.splat(self.start)));
        let rounds = v.shift_right(v.mul(past_start, v.splat(self.exact.0)), self.exact.1);
        let row = v.sub(pile, v.mul(rounds, length));
        v.store(v.mul(row, v.splat(LINE_SIZE as u32)), &mut planes[0][at..]);
        if WORDS == MAX_WORDS { borrow } else { zero }
    }
}
