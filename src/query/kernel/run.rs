//! Answers a run of plain piles, batch by batch.

use super::fold::Fold;
use super::scan::{Batch, MAX_WORDS, Run, Stop, scan};
use super::vector::Vector;
use crate::query::lines::Lines;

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
    let (fold, mut length) = (Fold::new(job.lines.period), 0);
    loop {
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
    let planes = job.batch.0.first_chunk_mut::<WORDS>().unwrap();
    let mut run = *job.run;
    let stop = scan(vector, job.input, &mut run, job.wanted - job.run.piles, planes);
    let count = (run.piles - job.run.piles) as usize;
    if !fold.apply(vector, planes, count) {
        // The checked reader will go through this batch, and name the pile that is too large.
        return Stop::Done;
    }
    *length += vector.copy_lines(job.lines, &planes[0][..count], &mut job.output[*length..]);
    *job.run = run;
    stop
}
