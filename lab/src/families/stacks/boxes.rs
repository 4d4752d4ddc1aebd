//! A box is every position whose stacks are at most those of its top.
#![allow(missing_docs)]

use std::fmt;

use marbles::Outcome;

use crate::support::{Refusal, invalid};

/// The most stacks in a position.
const MAX_STACKS: usize = 1_000_000;
/// The most in one that is searched.
const MAX_SEARCHED: usize = 10_000;

/// Gets each position of a box, and its outcome.
pub type Visit<'a> = &'a mut dyn FnMut(&[u64], Outcome);

/// What a table holds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// 1 for a win.
    Outcome,
    Grundy,
    /// In a [`Table`] it is a score.
    Remoteness,
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["outcome", "grundy", "remoteness"][*self as usize])
    }
}

/// Looks up any position of its box.
pub type Table = Box<dyn Fn(&[u64]) -> u32 + Send + Sync>;

/// The top of `count` stacks of one height.
pub fn cube(count: usize, height: u64) -> Result<Vec<u64>, Refusal> {
    check_searched(count).map(|()| vec![height; count])
}

/// The number of positions, or 2^64 − 1 if there are more.
pub fn size(top: &[u64]) -> u64 {
    top.iter().fold(1, |size, height| size.saturating_mul(height.saturating_add(1)))
}

/// The number of those in ascending order, if all stacks were as high as the highest.
pub(crate) fn sorted_size(top: &[u64]) -> u64 {
    let height = top.iter().copied().fold(0, u64::max);
    let choose = |ways: u64, count: u64| {
        (u128::from(ways) * (u128::from(height) + u128::from(count)) / u128::from(count))
            .try_into()
            .ok()
    };
    (1..=top.len() as u64).try_fold(1, choose).unwrap_or(u64::MAX)
}

/// Moves to the next position in lexicographic order, if there is one.
pub fn advance(stacks: &mut [u64], top: &[u64]) -> bool {
    let Some(raised) = (0..top.len()).rfind(|&place| stacks[place] < top[place]) else {
        return false;
    };
    stacks[raised] += 1;
    stacks[raised + 1..].fill(0);
    true
}

/// Whether all its stacks have one height.
pub fn is_cube(top: &[u64]) -> bool {
    top.iter().all(|&height| height == top[0])
}

pub(crate) fn check_count(count: usize) -> Result<(), Refusal> {
    if !(1..=MAX_STACKS).contains(&count) {
        invalid!(OutOfRange, "there are {count} stacks; from 1 to {MAX_STACKS} are allowed");
    }
    Ok(())
}

pub(crate) fn check_searched(count: usize) -> Result<(), Refusal> {
    if count > MAX_SEARCHED {
        invalid!(
            OutOfRange,
            "there are {count} stacks; only a formula answers for over {MAX_SEARCHED}, and this question needs a search"
        );
    }
    check_count(count)
}
