//! The periods of many games. The jobs are independent, so a caller may run them on many threads.
#![allow(missing_docs)]

use std::cmp::Reverse;
use std::str::FromStr;

use super::{Rules, Sequence, Solver};
use crate::support::{Budget, Limit, Refusal, Set};

/// What each set counts against the budget of the whole sweep, besides having a budget of its own.
const STEPS_PER_SET: u64 = 100;

/// Every N-th job, so that each shard gets hard and easy ones alike. It is written `I/N`.
#[derive(Clone, Copy)]
pub struct Shard {
    first: u64,
    stride: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { first: 0, stride: 1 };

    /// How many of `jobs` jobs are this shard's.
    pub fn share(self, jobs: u64) -> u64 {
        jobs.saturating_sub(self.first).div_ceil(self.stride)
    }

    /// The number, from 0, of the shard's `index`-th job.
    pub fn job(self, index: u64) -> u64 {
        self.first + index * self.stride
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| Some((i.parse::<u64>().ok()?, n.parse().ok()?)));
        match numbers {
            Some((index, stride @ 1..)) if index <= stride => {
                Ok(Self { first: index.checked_sub(1).unwrap_or(stride - 1), stride })
            }
            _ => Err("expected I/N with I at most N, such as 2/8"),
        }
    }
}

/// The sets of takes whose largest is given, as far as they belong to one shard.
pub struct Sets {
    largest: u64,
    shard: Shard,
    budget: Budget,
}

impl Sets {
    /// `largest` is from 1 to 64.
    pub fn new(largest: u64, shard: Shard, budget: Budget) -> Result<Self, Refusal> {
        let sets = Self { largest, shard, budget };
        if sets.count() > budget.steps / STEPS_PER_SET {
            let why = format!("{} sets would pass the budget, so none was tried", sets.count());
            return Err(Limit::Steps.because(0, &why));
        }
        Ok(sets)
    }

    pub fn count(&self) -> u64 {
        self.shard.share(1 << (self.largest - 1))
    }

    /// The record among the `index`-th set alone.
    pub fn solve(&self, index: u64, sequence: Sequence) -> Record {
        let members = self.shard.job(index) | 1 << (self.largest - 1);
        let takes =
            Vec::from_iter((1..=self.largest).filter(|take| members >> (take - 1) & 1 == 1));
        let rules = Rules::new(Set::from_iter(takes.iter().copied()));
        let one = Record { sets: 1, ..Record::default() };
        match rules.and_then(|rules| Solver::new(rules, self.budget).period(sequence)) {
            Ok(period) => Record { period: Some(period.length), takes: Some(takes), ..one },
            Err(refusal) => {
                let lacks_memory =
                    matches!(refusal, Refusal::Unknown(unknown) if unknown.limit == Limit::Memory);
                Record { unknown: 1, lacks_memory, ..one }
            }
        }
    }
}

/// The longest period among some sets.
#[derive(Default)]
pub struct Record {
    pub period: Option<u64>,
    pub takes: Option<Vec<u64>>,
    pub sets: u64,
    pub unknown: u64,
    lacks_memory: bool,
}

impl Record {
    /// The order of merging plays no part, so threads cannot change the result.
    pub fn merge(self, other: Self) -> Self {
        Self {
            sets: self.sets + other.sets,
            unknown: self.unknown + other.unknown,
            lacks_memory: self.lacks_memory || other.lacks_memory,
            ..if self.rank() > other.rank() { self } else { other }
        }
    }

    /// Among equal periods the fewest takes rank highest, and then the smallest.
    fn rank(&self) -> impl Ord {
        (self.period, Reverse(self.takes.as_ref().map(|takes| (takes.len(), takes))))
    }

    /// Fails if the period of some set is unknown.
    pub fn status(&self) -> Result<(), Refusal> {
        let Self { sets, unknown, lacks_memory, .. } = *self;
        if unknown == 0 {
            return Ok(());
        }
        let why =
            format!("{unknown} of {sets} sets have no proven period, and may have a longer one");
        Err(if lacks_memory { Limit::Memory } else { Limit::Steps }.because(0, &why))
    }
}
