//! Proves that a round of blocks does the same thing every time.
//!
//! Each bit of the block before the round is either fixed at its real value or **free**. The round
//! is run on that, and each fixed bit that does not come back is freed, until all do. By induction
//! the result then holds for every later round, whatever the free bits are.

use super::rule::{BlockRule, Offsets, Rival};
use crate::support::{Limit, Meter};

/// The offsets that are fragile in every round, and those that are in some.
type Bounds = [Offsets; 2];

pub(super) struct Round {
    k: u64,
    pub(super) lengths: Vec<u64>,
    blocks: Vec<Bounds>,
}

/// What decides whether an offset is fragile.
pub(super) enum Source {
    Fixed(bool),
    /// A free bit of the block before the round.
    Free {
        offset: u64,
        is_negated: bool,
    },
}

impl Round {
    /// Tries to prove that blocks of these `lengths` follow `base` for ever. `base` has the last length.
    pub(super) fn prove(
        k: u64,
        base: &Offsets,
        lengths: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        let mut round = Self { k, lengths: lengths.to_vec(), blocks: Vec::new() };
        for _ in lengths {
            round.blocks.push([Offsets::none(k, meter)?, Offsets::none(k, meter)?]);
        }
        let mut start = [base.clone(), base.clone()];
        loop {
            meter.spend((k / 4 + 64) * lengths.len() as u64)?;
            if !round.run(&start) {
                meter.release(round.bytes());
                return Ok(None);
            }
            let before = start.clone();
            let [sure, possible] = &round.blocks[lengths.len() - 1];
            start[0].0.iter_mut().zip(&sure.0).for_each(|(word, next)| *word &= next);
            start[1].0.iter_mut().zip(&possible.0).for_each(|(word, next)| *word |= next);
            if start == before {
                break;
            }
        }
        // A free bit that comes back fixed has not settled yet.
        let is_settled = round.blocks.last() == Some(&start);
        if !is_settled {
            meter.release(round.bytes());
        }
        Ok(is_settled.then_some(round))
    }

    fn bytes(&self) -> u64 {
        self.blocks.iter().flatten().map(Offsets::bytes).sum()
    }

    /// The rule of a block of the round.
    pub(super) fn rule(&self, block: usize) -> BlockRule {
        BlockRule {
            k: self.k,
            gap: self.lengths[(block + self.lengths.len() - 1) % self.lengths.len()],
        }
    }

    /// Says whether each length came out as guessed, and no bit depends on two free ones.
    fn run(&mut self, start: &Bounds) -> bool {
        (0..self.lengths.len()).all(|index| {
            let rule = self.rule(index);
            let (earlier, rest) = self.blocks.split_at_mut(index);
            let before = earlier.last().unwrap_or(start);
            let block = &mut rest[0];
            rule.next(before, block);
            let has_two_sources = |word| {
                let sure = rule.rivals_in(word, &block[0], &before[0]);
                let possible = rule.rivals_in(word, &block[1], &before[1]);
                (sure[0] ^ possible[0]) & (sure[1] ^ possible[1]) != 0
            };
            block.iter().all(|set| BlockRule::length(rule.k, set) == self.lengths[index])
                && !(0..=rule.k as usize / 64).any(has_two_sources)
        })
    }

    fn is_free(&self, block: usize, offset: u64) -> bool {
        let [sure, possible] = &self.blocks[block];
        sure.contains(offset) != possible.contains(offset)
    }

    /// The free bits of the last block that reach into the next round.
    pub(super) fn free_offsets(&self) -> impl Iterator<Item = u64> {
        let last = self.lengths.len() - 1;
        (self.lengths[last] / 2 + 1..=self.k).filter(move |&offset| self.is_free(last, offset))
    }

    /// Follows an offset of a block back to what decides it.
    pub(super) fn source(&self, mut block: usize, mut offset: u64) -> Source {
        if !self.is_free(block, offset) {
            return Source::Fixed(self.blocks[block][0].contains(offset));
        }
        // A free bit has just one free rival, and is its negation.
        let mut is_negated = false;
        loop {
            is_negated = !is_negated;
            let rule = self.rule(block);
            match rule.rivals(offset).next() {
                Some(Rival::Within(half)) if self.is_free(block, half) => offset = half,
                _ if block == 0 => {
                    return Source::Free { offset: (rule.gap + offset) / 2, is_negated };
                }
                _ => (block, offset) = (block - 1, (rule.gap + offset) / 2),
            }
        }
    }

    /// The source of an offset past the middle of the block before `block`.
    pub(super) fn source_before(&self, block: usize, offset: u64) -> Source {
        let last = self.lengths.len() - 1;
        match block.checked_sub(1) {
            None if self.is_free(last, offset) => Source::Free { offset, is_negated: false },
            before => self.source(before.unwrap_or(last), offset),
        }
    }
}
