//! Finds and validates plain piles by bit masks, and counts the lines between them.

use super::piles::Piles;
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
    pub(in crate::query) const EMPTY: Self = Self {
        planes: [[[0; 4]; size_of::<Plane>() / 4]; MAX_WORDS],
        sums: [0; size_of::<Sums>()],
    };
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
    /// Another batch may follow at once.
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
    // A pile may begin in the block before that of its end, so one more block comes first.
    let spare;
    let blocks = match input.get(run.end.wrapping_sub(BLOCK)..) {
        Some(text) if text.len() >= size_of::<Padded>() => text.as_chunks().0,
        _ => {
            spare = padded(&input[run.end..]);
            &spare[..]
        }
    };
    let wanted = wanted.min(FULL as u64) as usize;
    let mut piles = Piles::<WORDS>::START;
    let mut rest = blocks;
    let mut count = 0;
    let mut last_bytes = 0;
    let mut stop = Stop::Full;
    // Gathering runs one block behind, so that it need not wait for the masks.
    let mut found =
        Found { window: blocks.as_flattened().first_chunk().unwrap(), ends: 0, slot: 0 };
    while let Some(window) = rest.as_flattened().first_chunk::<{ 2 * BLOCK }>() {
        let block = window.last_chunk().unwrap();
        let digits = vector.digits(block);
        let (ends, excess) = piles.next(digits);
        let (feeds, returns, strays) = blanks(vector, block, digits);
        found.gather(vector, planes);
        if strays | excess != 0 || count + ends.count_ones() as usize > wanted {
            last_bytes = (strays | excess | without_first(ends, wanted - count)).trailing_zeros();
            let kept = (1 << last_bytes) - 1;
            run.count_lines(feeds & kept, returns & kept, last_bytes);
            found = Found { window, ends: ends & kept, slot: count };
            count += found.ends.count_ones() as usize;
            if excess.trailing_zeros() == last_bytes {
                stop = Stop::LongPile;
            } else if count < FULL {
                stop = Stop::Done;
            }
            break;
        }
        run.count_lines(feeds, returns, u64::BITS);
        found = Found { window, ends, slot: count };
        count += ends.count_ones() as usize;
        rest = &rest[1..];
    }
    found.gather(vector, planes);
    let length = (blocks.len() - rest.len()) * BLOCK + last_bytes as usize;
    (run.extended(&input[run.end..][..length], count), stop)
}

/// The piles that end in one block, and the place of the first in the batch.
#[derive(Clone, Copy)]
struct Found<'a> {
    window: &'a Window,
    ends: u64,
    slot: usize,
}

impl Found<'_> {
    #[inline(always)]
    fn gather<V: Vector, const WORDS: usize>(self, vector: V, planes: &mut [Plane; WORDS]) {
        let slots = planes.each_mut().map(|plane| plane[self.slot..].first_chunk_mut().unwrap());
        vector.gather(self.window, self.ends, slots);
    }
}

/// A short batch near either end of the input, with NULs before and after its text.
type Padded = [[u8; BLOCK]; 3];

#[cold]
fn padded(text: &[u8]) -> Padded {
    let mut blocks = [[0; BLOCK]; 3];
    let inside = &text[..text.len().min(2 * BLOCK)];
    blocks.as_flattened_mut()[BLOCK..][..inside.len()].copy_from_slice(inside);
    blocks
}

#[inline(never)]
fn without_first(mut ends: u64, count: usize) -> u64 {
    (0..count.min(BLOCK)).for_each(|_| ends &= ends.wrapping_sub(1));
    ends
}
