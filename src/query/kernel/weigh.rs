//! Answers the contest's own input by the [weights](super::weights) of its digits.
//!
//! It takes only whole blocks of blanks and short piles, and leaves the rest to the general passes.

use super::run::Job;
use super::scan::{Run, blanks};
use super::vector::BLOCK;
use super::weights::{DIGITS, MAX_AT_ONCE, Weights};
use super::wide::Bytes;

/// A batch ends once it has this many piles.
const FULL: usize = 512;

/// A byte for each pile in a batch, and room for the vectors that reach past the last.
pub(super) type Sums = [u8; FULL + 2 * BLOCK];

/// Extends the run as far as it can, and the text of `length` bytes with it.
#[inline(always)]
pub(super) fn answer<V: Bytes>(v: V, job: &mut Job, length: &mut usize) {
    let Some(weights) = job.lines.weights else { return };
    let sums = &mut job.batch.sums;
    let run = &mut *job.run;
    while let Some(input) = job.input.get(run.end.wrapping_sub(DIGITS)..) {
        // A block ends at most half as many piles as it has bytes, so these are all wanted.
        let blocks = (job.wanted - run.piles).min(input.len() as u64) as usize / (BLOCK / 2);
        let input = &input[..input.len().min(DIGITS + blocks * BLOCK)];
        let count = v.compiled(
            1,
            #[inline(always)]
            || add_up(v, weights, input, run, sums),
        );
        let output = &mut job.output[*length..];
        *length += v.compiled(
            1,
            #[inline(always)]
            || print(v, weights, sums, count, output),
        );
        run.weighed += count as u64;
        if count == 0 {
            return;
        }
    }
}

/// Finds the sum of each pile in a batch, and returns their number. `input` begins [`DIGITS`] bytes
/// before the run's end.
#[inline(always)]
fn add_up<V: Bytes>(
    v: V,
    weights: &Weights,
    input: &[u8],
    run: &mut Run,
    sums: &mut Sums,
) -> usize {
    let [units, tens, hundreds, thousands] = v.load_each(weights.of_digit.each_ref());
    let mut rest = input;
    let mut count = 0;
    let mut counted = *run;
    while count < FULL
        && let Some(window) = rest.first_chunk::<{ DIGITS + BLOCK }>()
    {
        // For each byte of the block, the byte that is 0 to 4 before it.
        let text = |back: usize| window[DIGITS - back..].first_chunk().unwrap();
        let [b0, b1, b2, b3, b4] = v.load_each([text(0), text(1), text(2), text(3), text(4)]);
        // Comparing again is cheaper than shifting the mask.
        let d0 = v.digits_in(b0);
        let d1 = v.digits_in(b1);
        let d2 = v.digits_in(b2);
        let d3 = v.digits_in(b3);
        let d4 = v.digits_in(b4);
        let (feeds, returns, strays) = blanks(v, text(0), d0);
        if strays | d0 & d1 & d2 & d3 & d4 != 0 {
            break;
        }
        // A digit counts only if no blank lies between it and the pile's end. No sum passes a byte.
        let zero = v.splat(0);
        let high =
            v.add(v.look_up(hundreds, b3, d2, zero), v.look_up(thousands, b4, d2 & d3, zero));
        let low = v.add(v.look_up(tens, b2, !0, zero), v.look_up(units, b1, !0, zero));
        let ends = d1 & !d0;
        sums[count..][..BLOCK].copy_from_slice(&v.to_bytes(v.compress(v.add(high, low), ends)));
        count += ends.count_ones() as usize;
        counted.count_lines(feeds, returns, u64::BITS);
        rest = &rest[BLOCK..];
    }
    *run = counted.extended(&input[DIGITS..][..input.len() - rest.len()], count);
    count
}

/// Writes the line of each sum, and returns the length of the text.
#[inline(always)]
fn print<V: Bytes>(
    v: V,
    weights: &Weights,
    sums: &mut Sums,
    count: usize,
    output: &mut [u8],
) -> usize {
    let [first, second, third] = v.load_each(weights.places.each_ref());
    for block in &mut sums.as_chunks_mut().0[..count.div_ceil(BLOCK)] {
        let sums = v.load_bytes(block);
        let places = v.look_up_in_two([first, second], sums);
        *block = v.to_bytes(v.look_up(third, sums, v.between(sums, 128, 255), places));
    }
    // The last vector is filled up with empty lines.
    sums[count..][..MAX_AT_ONCE].fill(0);

    let text = v.load_each(weights.text.each_ref());
    let [lines, columns] = v.load_each([&weights.line_of_byte, &weights.column_of_byte]);
    let mut done = 0;
    let mut length = 0;
    while done < count {
        let places = v.load_bytes(sums[done..].first_chunk().unwrap());
        let places = v.add(v.look_up(places, lines, !0, places), columns);
        let padded = v.look_up_in_two(text, places);
        let kept = weights.used & !v.between(padded, 0, 0);
        output[length..][..BLOCK].copy_from_slice(&v.to_bytes(v.compress(padded, kept)));
        (done, length) = (done + weights.at_once, length + kept.count_ones() as usize);
    }
    length
}
