//! Counts compositions by sum and by the state of an automaton that reads their parts.
//!
//! For each substring or pattern, a state keeps the longest run of latest parts that could start
//! an occurrence. The blocks of a multi-pattern are incomparable, so it is best to end each as early
//! as possible, and the same greed finds the most occurrences that share no part.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use super::{Pattern, Statistic};
use crate::search::Limit;
use crate::search::memo::{LOOK_UP_STEPS, remember};

/// Something to look for.
enum Watch<'a> {
    Substring(&'a [u64]),
    /// These blocks, one after another, are banned.
    Blocks(Vec<Pattern>),
    /// Each occurrence raises the statistic.
    Counted(&'a Pattern),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// As many of the latest parts as still matter.
    latest: Vec<usize>,
    /// For each watch, the blocks found and the parts that match the start of the next.
    progress: Vec<(usize, usize)>,
}

pub(super) struct Automaton<'a> {
    job: &'a Job<'a>,
    watches: Vec<Watch<'a>>,
}

impl<'a> Automaton<'a> {
    /// Also returns the patterns that an automaton of this kind cannot follow.
    pub(super) fn new(job: &'a Job<'a>) -> (Self, Vec<&'a Pattern>) {
        let mut watches: Vec<_> =
            job.family.substrings.iter().map(|parts| Watch::Substring(parts)).collect();
        let mut others = Vec::new();
        for pattern in &job.family.patterns {
            match pattern.as_multi_pattern() {
                Some(blocks) => watches.push(Watch::Blocks(blocks)),
                None => others.push(pattern),
            }
        }
        if let Some(Statistic::Occurrences(pattern)) = job.statistic {
            watches.push(Watch::Counted(pattern));
        }
        (Self { job, watches }, others)
    }

    pub(super) fn start(&self) -> State {
        State { latest: Vec::new(), progress: alloc::vec![(0, 0); self.watches.len()] }
    }

    /// About the steps that [`read`](Self::read) takes.
    pub(super) fn cost(&self, state: &State) -> u64 {
        (10 + self.watches.len() * (4 + state.latest.len().pow(2))) as u64
    }

    /// Reads one part, and returns the shift of the statistic. A banned part gives none.
    pub(super) fn read(&self, state: &mut State, part: usize) -> Option<u64> {
        let State { latest, progress } = state;
        let compares = self.job.compares_neighbours();
        let before = latest.last().filter(|_| compares);
        let mut shift = self.job.part_shift()
            + before.map_or(Some(0), |before| self.job.pair_shift(before.cmp(&part)))?;
        latest.push(part);

        for (watch, (block, matched)) in self.watches.iter().zip(progress.iter_mut()) {
            let longest = |starts: &dyn Fn(&[usize]) -> bool| {
                (1..=*matched + 1)
                    .rfind(|length| starts(&latest[latest.len() - length..]))
                    .unwrap_or(0)
            };
            let of_pattern =
                |pattern: &Pattern| (longest(&|parts| pattern.starts_with(parts)), pattern.len());
            let (length, whole) = match watch {
                Watch::Substring(word) => (
                    longest(&|parts| parts.iter().zip(*word).all(|(&a, &b)| a as u64 == b)),
                    word.len(),
                ),
                Watch::Blocks(blocks) => of_pattern(&blocks[*block]),
                Watch::Counted(pattern) => of_pattern(pattern),
            };
            *matched = length % whole;
            match watch {
                _ if length < whole => {}
                Watch::Blocks(blocks) if *block + 1 < blocks.len() => *block += 1,
                Watch::Counted(_) => shift += self.job.slot,
                _ => return None,
            }
        }
        let kept = progress.iter().fold(compares.into(), |kept, &(_, matched)| matched.max(kept));
        latest.drain(..latest.len() - kept);
        Some(shift)
    }

    pub(super) fn count(&self, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
        let mut totals = Totals::new(self.job, ledger)?;
        // Only the sums that some composition reaches get a row.
        let mut rows = BTreeMap::<usize, HashMap<State, BigUint>>::new();
        let mut one = BigUint::ZERO;
        ledger.add(&mut one, &1_u8.into(), 0)?;
        remember(
            rows.entry(0).or_default(),
            self.start(),
            one,
            self.start().bytes(),
            &mut ledger.meter,
        )?;

        let mut next = self.start();
        while let Some((sum, row)) = rows.pop_first() {
            let table_bytes = row.allocation_size() as u64;
            for (state, count) in &row {
                totals.add(sum, count, 0, ledger)?;
                for part in self.job.parts_after(sum) {
                    ledger.meter.spend(self.cost(state))?;
                    next.latest.clone_from(&state.latest);
                    next.progress.clone_from(&state.progress);
                    let Some(shift) = self.read(&mut next, part) else { continue };
                    ledger.meter.spend(LOOK_UP_STEPS)?;
                    let later = rows.entry(sum + part).or_default();
                    match later.get_mut(&next) {
                        Some(cell) => ledger.add(cell, count, shift)?,
                        None => {
                            let mut cell = BigUint::ZERO;
                            ledger.add(&mut cell, count, shift)?;
                            remember(later, next.clone(), cell, next.bytes(), &mut ledger.meter)?;
                        }
                    }
                }
            }
            ledger.meter.release(table_bytes + row.keys().map(State::bytes).sum::<u64>());
            ledger.discard(row.into_values());
            ledger.solved = sum as u64 + 1;
        }
        Ok(totals.counts)
    }
}

impl State {
    /// The heap that it holds.
    fn bytes(&self) -> u64 {
        (64 + size_of_val(&self.latest[..]) + size_of_val(&self.progress[..])) as u64
    }
}
