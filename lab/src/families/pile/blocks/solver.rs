//! Works out blocks until it reaches the pile that is wanted, or proves a round.

use super::round::Round;
use super::rule::{BlockRule, Offsets, Rival};
use super::waves::Waves;
use crate::families::pile::Rules;
use crate::support::{Limit, Meter, Natural, Refusal};

/// The number of blocks at the first attempt to prove a round. It grows by a quarter from there.
const FIRST_PROOF: usize = 4;

pub(in crate::families::pile) struct Blocks {
    k: u64,
    is_misere: bool,
    /// The first pile of each block that has been worked out, and then of the next.
    starts: Vec<u64>,
    fragile: Vec<[Offsets; 1]>,
    next_proof: usize,
    /// What follows those blocks, once it is proven.
    future: Option<Future>,
}

struct Future {
    /// The first pile of the first round.
    first: u64,
    /// The number of piles in a round.
    length: u64,
    round: Round,
    waves: Waves,
}

impl Blocks {
    /// Whether the rules are the main game, normal or misère. The smallest k are special cases.
    pub(in crate::families::pile) fn suit(rules: &Rules) -> bool {
        rules.is_no_repeat() && rules.takes().is_initial_range() && rules.takes().largest() >= 3
    }

    pub(in crate::families::pile) fn new(rules: &Rules) -> Self {
        let k = rules.takes().largest();
        let is_misere = rules.is_misere();
        // Under misère the empty pile is won, and 1 and 2 are both lost.
        let starts = vec![if is_misere { 2 } else { 0 }];
        Self { k, is_misere, starts, fragile: Vec::new(), next_proof: FIRST_PROOF, future: None }
    }

    /// The winning takes of a fresh pile, in ascending order.
    pub(in crate::families::pile) fn takes(
        &mut self,
        pile: &Natural,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Refusal> {
        let small = pile.to_u64().unwrap_or(u64::MAX);
        self.reach(small, meter)?;
        Ok(match &self.future {
            Some(future) if small >= future.first => {
                future.takes(|divisor| pile.remainder(divisor))
            }
            _ => self.early_takes(small),
        })
    }

    /// The first lost pile from `pile` on. It must not be near 2^64.
    pub(in crate::families::pile) fn next_lost(
        &mut self,
        pile: u64,
        meter: &mut Meter,
    ) -> Result<u64, Refusal> {
        self.reach(pile, meter)?;
        Ok(match &self.future {
            Some(future) if pile > future.first => match future.place(|divisor| pile % divisor) {
                (_, 0) => pile,
                (block, offset) => pile - offset + future.round.lengths[block],
            },
            _ if self.is_misere && pile <= 1 => 1,
            _ => self.starts[self.starts.partition_point(|&start| start < pile)],
        })
    }

    /// The least start and period of the outcomes.
    pub(in crate::families::pile) fn period_of_outcomes(
        &mut self,
        meter: &mut Meter,
    ) -> Result<(u64, Natural), Refusal> {
        self.reach(u64::MAX, meter)?;
        let future = self.future.as_ref().expect("no block starts at the last pile");
        // Back over the blocks that have the round's lengths, and then pile by pile.
        let lengths = future.round.lengths.iter().rev().cycle();
        let blocks = self.starts.windows(2).rev().zip(lengths);
        let regular = blocks.take_while(|(ends, length)| ends[1] - ends[0] == **length).last();
        let differs = |&pile: &u64| {
            let is_lost = self.starts.binary_search(&pile).is_ok() || self.is_misere && pile == 1;
            is_lost != (future.place(|divisor| pile % divisor).1 == 0)
        };
        let last = (0..regular.map_or(future.first, |(ends, _)| ends[0])).rfind(differs);
        Ok((last.map_or(0, |pile| pile + 1), future.length.into()))
    }

    /// The least start and period of the winning takes.
    pub(in crate::families::pile) fn period_of_moves(
        &mut self,
        meter: &mut Meter,
    ) -> Result<(u64, Natural), Refusal> {
        // Finding the start compares a few blocks pile by pile.
        if meter.steps_left() < 50 * self.k {
            self.reach(0, meter)?;
            return Err(Limit::Steps.before_period(self.end()));
        }
        self.reach(u64::MAX, meter)?;
        let future = self.future.as_ref().expect("no block starts at the last pile");
        let last_difference = |window: u64| {
            let piles = window * self.k..future.first.min((window + 1) * self.k);
            piles
                .rev()
                .find(|&pile| self.early_takes(pile) != future.takes(|divisor| pile % divisor))
        };
        // Once the takes agree on k piles in a row they agree for ever, so halving finds where.
        let mut low = 0;
        let mut high = future.first / self.k;
        let mut start = 0;
        if let Some(pile) = last_difference(high) {
            (low, start) = (high, pile + 1);
        }
        while low < high {
            let middle = (low + high) / 2;
            match last_difference(middle) {
                Some(pile) => (low, start) = (middle + 1, pile + 1),
                None => high = middle,
            }
        }
        Ok((start, Natural(future.waves.period().0 * future.length)))
    }

    fn reach(&mut self, pile: u64, meter: &mut Meter) -> Result<(), Refusal> {
        while self.future.is_none() && pile >= self.end() {
            if let Err(limit) = self.advance(meter) {
                // The next question may have the steps for a proof.
                self.next_proof = self.next_proof.min(self.fragile.len().max(FIRST_PROOF));
                return Err(limit.before_period(self.end()));
            }
        }
        Ok(())
    }

    /// The first pile that has not been worked out.
    fn end(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        if self.fragile.len() >= self.next_proof {
            self.next_proof += self.next_proof / 4;
            // A proof that the budget cuts short is the last, and leaves half the steps to reach a near pile.
            let held = meter.held();
            match meter.share(meter.steps_left() / 2, |meter| self.prove(meter)) {
                Ok(future) => self.future = future,
                Err(Limit::Cancelled) => return Err(Limit::Cancelled),
                Err(_) => {
                    meter.release_to(held);
                    self.next_proof = usize::MAX;
                }
            }
            return Ok(());
        }
        let k = self.k;
        let mut block = [Offsets::none(self.k, meter)?];
        match self.fragile.last() {
            Some(before) => self.rule(self.fragile.len()).next(before, &mut block),
            // Each pile but the last can also be won by leaving 1.
            None if self.is_misere => block[0].0[k as usize / 64] = 1 << (k % 64),
            None => self.rule(0).next(&block.clone(), &mut block),
        }
        self.fragile.try_reserve(1).and(self.starts.try_reserve(1)).map_err(|_| Limit::Machine)?;
        self.starts.push(self.end() + BlockRule::length(k, &block[0]));
        self.fragile.push(block);
        Ok(())
    }

    /// Guesses that the shortest pattern in the later half of the lengths goes on, and tries that.
    fn prove(&self, meter: &mut Meter) -> Result<Option<Future>, Limit> {
        let lengths = Vec::from_iter(self.starts.windows(2).map(|ends| ends[1] - ends[0]));
        let recent = &lengths[lengths.len() / 2..];
        meter.spend(8 * recent.len() as u64)?;
        let repeats = |&blocks: &usize| recent[blocks..] == recent[..recent.len() - blocks];
        let Some(blocks) = (1..=recent.len() / 2).find(repeats) else { return Ok(None) };
        let lengths = &recent[recent.len() - blocks..];
        let [base] = &self.fragile[self.fragile.len() - 1];
        let Some(round) = Round::prove(self.k, base, lengths, meter)? else { return Ok(None) };
        let waves = Waves::new(&round, base, meter)?;
        Ok(Some(Future { first: self.end(), length: lengths.iter().sum(), round, waves }))
    }

    fn rule(&self, block: usize) -> BlockRule {
        let gap = block.checked_sub(1).map(|before| self.starts[block] - self.starts[before]);
        BlockRule { k: self.k, gap: gap.unwrap_or(self.k + 1) }
    }

    /// The winning takes of a pile whose block has been worked out.
    fn early_takes(&self, pile: u64) -> Vec<u64> {
        let Some(block) = self.starts.partition_point(|&start| start <= pile).checked_sub(1) else {
            return Vec::new();
        };
        let offset = pile - self.starts[block];
        let is_fragile = |block: usize, offset| self.fragile[block][0].contains(offset);
        let before = |offset| block > 0 && is_fragile(block - 1, offset);
        let mut takes =
            takes_at(self.rule(block), offset, |offset| is_fragile(block, offset), before);
        takes.extend(
            (self.is_misere && block == 0 && (1..self.k).contains(&offset)).then_some(offset + 1),
        );
        takes
    }
}

/// The winning takes at an offset, given which offsets are fragile in its block and the one before.
fn takes_at(
    rule: BlockRule,
    offset: u64,
    within: impl Fn(u64) -> bool,
    before: impl Fn(u64) -> bool,
) -> Vec<u64> {
    if offset == 0 {
        return Vec::new();
    }
    if offset > rule.k {
        return Vec::from_iter(BlockRule::middle(rule.k));
    }
    let mut takes = Vec::with_capacity(4);
    takes.push(offset);
    for rival in rule.rivals(offset) {
        match rival {
            Rival::Within(take) if !within(take) => {}
            Rival::Before(take) if !before(take) => {}
            Rival::Within(take) | Rival::Before(take) | Rival::Sure(take) => takes.push(take),
        }
    }
    takes.sort_unstable();
    takes
}

/// A pile is given by its remainders, so it may be huge. It may also lie before the first round, and
/// then gets the answer of a pile whole periods later.
impl Future {
    fn distance(&self, remainder: impl Fn(u64) -> u64, divisor: u64) -> u64 {
        (remainder(divisor) + divisor - self.first % divisor) % divisor
    }

    /// The pile's block in its round, and its offset in that block.
    fn place(&self, remainder: impl Fn(u64) -> u64) -> (usize, u64) {
        let mut block = 0;
        let mut offset = self.distance(remainder, self.length);
        while offset >= self.round.lengths[block] {
            (block, offset) = (block + 1, offset - self.round.lengths[block]);
        }
        (block, offset)
    }

    fn takes(&self, remainder: impl Fn(u64) -> u64) -> Vec<u64> {
        let Self { round, waves, length, .. } = self;
        let (block, offset) = self.place(&remainder);
        let rounds = |period: u64| self.distance(&remainder, period * length) / length;
        let within = |offset| waves.value(round.source(block, offset), rounds);
        let before = |offset| waves.value(round.source_before(block, offset), rounds);
        takes_at(round.rule(block), offset, within, before)
    }
}

#[cfg(test)]
mod tests {
    use marbles::Game;
    use marbles::internals::proof::recurrence::wins_by;

    use super::*;
    use crate::families::pile::states;

    /// The recurrence on its tape is what builds the tables, and what solves all other rules.
    #[test]
    fn blocks_equal_the_recurrence_for_every_k_to_300() {
        for (game, k) in (3..=300).flat_map(|k| [(Game::Marbles, k), (Game::MisereMarbles, k)]) {
            let rules = Rules::named(game, k).unwrap();
            let meter = &mut Meter::new(crate::Budget::default());
            let mut blocks = Blocks::new(&rules);
            let moves = blocks.period_of_moves(meter).unwrap();
            let outcomes = blocks.period_of_outcomes(meter).unwrap();
            let mut tape = states::tape(&rules, meter).unwrap();
            let rounds_on = blocks.end() + 300 * k;
            let mut piles =
                Vec::from_iter((0..3 * k).chain((0..rounds_on).step_by(97)).map(Natural::from));
            if moves.1 < Natural::from(300_000) {
                piles.extend((0..200).map(|index| Natural(Natural::from(7).0.pow(20 + index))));
                let period = states::period_of_moves(&mut tape, meter).unwrap();
                assert_eq!(moves, (period.start, period.length.into()), "{rules}");
                let period = tape.period_of(|state| state.is_lost(None), meter).unwrap();
                assert_eq!(outcomes, (period.start, period.length.into()), "{rules}");
            }
            for pile in piles {
                let at = tape.locate(&pile, meter).unwrap();
                let takes = Vec::from_iter((1..=k).filter(|&take| wins_by(tape.cells(), at, take)));
                assert_eq!(blocks.takes(&pile, meter).unwrap(), takes, "{rules}, pile {pile}");
            }
        }
    }
}
