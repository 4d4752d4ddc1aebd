//! Answers a run of plain piles, batch by batch.

use super::fold::Fold;
use super::scan::{Batch, MAX_WORDS, Plane, Run, Stop, scan};
use super::vector::Vector;
use crate::query::lines::{GROUP, Lines};

/// How many piles folding is ahead of copying.
const LAG: usize = 2 * GROUP;

pub(super) struct Job<'a> {
    pub(super) input: &'a [u8],
    /// It starts empty, and grows as far as the input is plain.
    pub(super) run: &'a mut Run,
    /// The most piles.
    pub(super) wanted: u64,
    pub(super) lines: &'a Lines,
    pub(super) batch: &'a mut Batch,
    pub(super) output: &'a mut [u8],
}

/// [`answer`], compiled for one instruction set.
pub(super) type Answer = fn(Job) -> usize;

/// Returns the length of the text that it has put in the output.
#[inline(always)]
pub(super) fn answer<V: Vector>(vector: V, mut job: Job) -> usize {
    let fold = Fold::new(job.lines.period);
    let mut length = 0;
    loop {
        vector.answer_by_weights(&mut job, &mut length);
        // A batch for short piles is the fastest, so each wider one is tried only when needed.
        let mut stop = batch::<V, 1>(vector, &mut job, &fold, &mut length);
        if stop == Stop::LongPile {
            stop = batch::<V, 3>(vector, &mut job, &fold, &mut length);
        }
        if stop == Stop::LongPile {
            stop = batch::<V, MAX_WORDS>(vector, &mut job, &fold, &mut length);
        }
        if stop != Stop::Full {
            return length;
        }
    }
}

#[inline(always)]
fn batch<V: Vector, const WORDS: usize>(
    vector: V,
    job: &mut Job,
    fold: &Fold,
    length: &mut usize,
) -> Stop {
    let Job { input, lines, .. } = *job;
    let planes = job.batch.planes.last_chunk_mut::<WORDS>().unwrap();
    let wanted = job.wanted - job.run.piles;
    let output = &mut job.output[*length..];
    let start = *job.run;
    let (run, stop) = vector.compiled(
        WORDS,
        #[inline(always)]
        || scan(vector, input, start, wanted, planes),
    );
    let count = (run.piles - start.piles) as usize;
    let text = vector.compiled(
        WORDS,
        #[inline(always)]
        || fold_and_copy(vector, *fold, lines, planes, count, output),
    );
    // If a pile is too large, the checked reader will go through this batch and name it.
    let Some(text) = text else { return Stop::Done };
    (*job.run, *length) = (run, *length + text);
    stop
}

/// Returns the length of the text, unless a pile is too large.
///
/// Folding keeps the processor's arithmetic busy and copying its stores, so they take turns.
#[inline(always)]
fn fold_and_copy<V: Vector, const WORDS: usize>(
    vector: V,
    fold: Fold,
    lines: &Lines,
    planes: &mut [Plane; WORDS],
    count: usize,
    output: &mut [u8],
) -> Option<usize> {
    // The lanes past the last pile then read as the pile 0.
    planes[0][count..][..GROUP].fill([0; 4]);
    let mut too_large = vector.splat(0);
    let mut copied = 0;
    let mut length = 0;
    // The copies stay behind, so that they need not wait for the places.
    for group in (0..count + LAG).step_by(GROUP) {
        if group < count {
            for vectors in 0..GROUP / V::LANES {
                too_large =
                    vector.or(too_large, fold.apply(vector, planes, group + vectors * V::LANES));
            }
        }
        if copied + LAG <= group && copied + GROUP <= count {
            let places = planes[0][copied..].first_chunk().unwrap();
            length += lines.copy::<GROUP>(places, &mut output[length..]);
            copied += GROUP;
        }
    }
    length += lines.copy_few(&planes[0][copied..count], &mut output[length..]);
    let mut flags = [[0; 4]; GROUP];
    vector.store(too_large, &mut flags);
    flags.iter().all(|&flag| flag == [0; 4]).then_some(length)
}
