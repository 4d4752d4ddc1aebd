//! Finds and validates plain piles by bit masks, and counts the lines between them.

use super::vector::{BLOCK, Slots, Vector, Window, Word};
use super::weigh::Sums;

/// A batch ends once it has this many piles. It then fits the fastest cache with room to spare.
const FULL: usize = 512;
/// The words of the longest plain pile.
pub(super) const MAX_WORDS: usize = 5;

/// One word of each pile in a batch.
pub(super) type Plane = [Word; FULL + size_of::<Slots>() / size_of::<Word>() + 12];

/// What is kept of some piles between two passes.
#[repr(C, align(64))]
pub(in crate::query) struct Batch {
    /// Plane 0 has the last four bytes of each pile, plane 1 the four before, ...
    pub(super) planes: [Plane; MAX_WORDS],
    pub(super) sums: Sums,
}

impl Batch {
    /// A batch of fewer words uses the last planes.
    pub(in crate::query) const SHORT_PILES_OFFSET: usize = (MAX_WORDS - 1) * size_of::<Plane>();
    pub(in crate::query) const EMPTY: Self =
        Self { planes: [[0; size_of::<Plane>() / 4]; MAX_WORDS], sums: [0; size_of::<Sums>()] };
}

/// A stretch of input that holds only plain piles and blanks, and does not end inside a pile.
#[derive(Clone, Copy)]
pub(in crate::query) struct Run {
    /// Where it ends in the input.
    pub(in crate::query) end: usize,
    pub(in crate::query) piles: u64,
    /// How many of those were answered by their weights.
    pub(in crate::query) weighed: u64,
    /// By how much it raises the line number. An LF after CRs from before may lower it.
    pub(in crate::query) lines: i64,
    /// The number of CRs at its end.
    pub(in crate::query) returns: u64,
}

impl Run {
    /// An empty run at the start of the input, or after a blank.
    pub(in crate::query) fn starting(at: usize, returns: u64) -> Self {
        Self { end: at, piles: 0, weighed: 0, lines: 0, returns }
    }

    /// The run with `text` and its piles added, once their lines have been counted.
    #[inline(always)]
    pub(super) fn extended(self, text: &[u8], piles: usize) -> Self {
        // The last digits belong to a pile whose end has not been seen.
        let open = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        Self { end: self.end + text.len() - open, piles: self.piles + piles as u64, ..self }
    }

    /// Counts the lines in the first `length` bytes of a block, as the checked reader does: each CR
    /// or LF ends one, but any number of CRs and then an LF end only one.
    #[inline(always)]
    pub(super) fn count_lines(&mut self, feeds: u64, returns: u64, length: u32) {
        self.lines += i64::from(feeds.count_ones());
        if returns | self.returns == 0 || length == 0 {
            return;
        }
        self.lines += i64::from(returns.count_ones());
        let mut absorbed = feeds >> 1 & returns;
        while absorbed != 0 {
            self.lines -= i64::from(absorbed.count_ones());
            absorbed = absorbed >> 1 & returns;
        }
        let first_other = !returns & returns.wrapping_add(1);
        self.lines -= self.returns as i64 * i64::from(feeds & first_other != 0);
        let trailing = (returns << (u64::BITS - length)).leading_ones();
        self.returns = u64::from(trailing) + if trailing == length { self.returns } else { 0 };
    }
}

pub(in crate::query) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// The masks of a block's LFs, its CRs, and its bytes that are neither blanks nor `digits`.
#[inline(always)]
pub(super) fn blanks<V: Vector>(vector: V, block: &[u8; BLOCK], digits: u64) -> (u64, u64, u64) {
    let feeds = vector.either(block, b'\n', b'\n');
    if digits | feeds == u64::MAX {
        return (feeds, 0, 0);
    }
    let returns = vector.either(block, b'\r', b'\r');
    (feeds, returns, !(digits | feeds | returns | vector.either(block, b' ', b'\t')))
}

/// Why a batch ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Full,
    /// The next pile has more digits than the batch takes.
    LongPile,
    /// The input has ended, enough piles have been read, or the next is not plain.
    Done,
}

/// Extends `run` by a batch of at most `wanted` piles, each of at most `WORDS` words.
#[inline(always)]
pub(super) fn scan<V: Vector, const WORDS: usize>(
    vector: V,
    input: &[u8],
    mut run: Run,
    wanted: u64,
    planes: &mut [Plane; WORDS],
) -> (Run, Stop) {
    let mut at = run.end;
    let wanted = wanted.min(2 * FULL as u64) as usize;
    let [blank, mut spares @ ..] = [[0; 2 * BLOCK]; 3];
    let mut windows = Windows { input, rest: &[], spares: spares.iter_mut() };
    let mut count = 0;
    let mut half_before = 0;
    let mut stop = Stop::Full;
    // Gathering runs one block behind, so that it need not wait for the masks.
    let mut found = Found { window: &blank, ends: 0, slot: 0 };
    while count < FULL {
        let window = windows.next(at);
        let block = window.last_chunk().unwrap();
        let digits = vector.digits(block);
        let (mut feeds, mut returns, strays) = blanks(vector, block, digits);
        // A pile ends at the byte after its last digit.
        let mut ends = !digits & (digits << 1 | half_before >> 31);
        // A long pile may span two blocks, so their adjoining halves are tested too.
        let seam = digits << 32 | half_before;
        let excess = excess_digits::<WORDS>(digits) | excess_digits::<WORDS>(seam) >> 32;

        let mut length = u64::BITS;
        if strays | excess != 0 || count + ends.count_ones() as usize > wanted {
            (length, stop) = cut(strays | without_first(ends, wanted - count), excess);
            let kept = (1 << length) - 1;
            (ends, feeds, returns) = (ends & kept, feeds & kept, returns & kept);
        }
        core::mem::replace(&mut found, Found { window, ends, slot: count }).gather(vector, planes);
        count += ends.count_ones() as usize;
        run.count_lines(feeds, returns, length);
        (at, half_before) = (at + length as usize, digits >> 32);
        if length < u64::BITS {
            break;
        }
    }
    found.gather(vector, planes);
    (run.extended(&input[run.end..at], count), stop)
}

/// The piles that end in one block, and the place of the first in the batch.
struct Found<'a> {
    window: &'a Window,
    ends: u64,
    slot: usize,
}

impl Found<'_> {
    #[inline(always)]
    fn gather<V: Vector, const WORDS: usize>(self, vector: V, planes: &mut [Plane; WORDS]) {
        let slots =
            planes.each_mut().map(|plane| plane[self.slot % FULL..].first_chunk_mut().unwrap());
        vector.gather(self.window, self.ends, slots);
    }
}

/// The windows of consecutive blocks. NULs stand for the bytes outside the input.
struct Windows<'a> {
    input: &'a [u8],
    /// The input from the next window on, or nothing if that is not known yet.
    rest: &'a [u8],
    /// For the first and the last window, which may reach outside.
    spares: core::slice::IterMut<'a, Window>,
}

impl<'a> Windows<'a> {
    /// The window of the block at `at`.
    #[inline(always)]
    fn next(&mut self, at: usize) -> &'a Window {
        if self.rest.len() < 2 * BLOCK {
            self.rest = self.input.get(at.wrapping_sub(BLOCK)..).unwrap_or_default();
        }
        let Some(window) = self.rest.first_chunk() else {
            return padded(self.input, at, self.spares.next().unwrap());
        };
        self.rest = &self.rest[BLOCK..];
        window
    }
}

#[cold]
fn padded<'a>(input: &[u8], at: usize, spare: &'a mut Window) -> &'a Window {
    let inside = &input[at.saturating_sub(BLOCK)..input.len().min(at + BLOCK)];
    spare[BLOCK.saturating_sub(at)..][..inside.len()].copy_from_slice(inside);
    spare
}

/// The digits that have `4 * WORDS` more before them.
#[inline(always)]
fn excess_digits<const WORDS: usize>(digits: u64) -> u64 {
    let two = digits & digits << 1;
    let four = two & two << 2;
    (0..WORDS).fold(digits, |excess, word| excess & four << (4 * word + 1))
}

#[inline(never)]
fn without_first(mut ends: u64, count: usize) -> u64 {
    (0..count.min(BLOCK)).for_each(|_| ends &= ends.wrapping_sub(1));
    ends
}

/// The number of good bytes in a block that has a bad one, and the reason.
#[inline(always)]
fn cut(unwanted: u64, excess: u64) -> (u32, Stop) {
    let length = (unwanted | excess).trailing_zeros();
    (length, if excess.trailing_zeros() == length { Stop::LongPile } else { Stop::Done })
}
