//! Counts compositions by sum and by the state of an automaton that reads their parts.
//!
//! For each substring or pattern, a state keeps the longest run of latest parts that could start
//! an occurrence. The blocks of a multi-pattern are incomparable, so it is best to end each as early
//! as possible, and the same greed finds the most occurrences that share no part.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use super::partial::{self, Partial, Room};
use super::totals::Totals;
use super::{Pattern, Statistic};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Meter};

/// Something to look for.
enum Watch<'a> {
    Substring(&'a [u64]),
    /// These blocks, one after another, are banned.
    Blocks(Vec<Pattern>),
    /// Each occurrence raises a statistic, by this shift.
    Counted(&'a Pattern, u64),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// As many of the latest parts as still matter.
    latest: Vec<usize>,
    /// For each watch, the blocks found and the parts that match the start of the next.
    progress: Vec<(usize, usize)>,
    /// For each of the other patterns, the occurrences that have begun.
    partials: Vec<Vec<Partial>>,
}

pub(super) struct Automaton<'a> {
    watches: Vec<Watch<'a>>,
    /// The patterns whose blocks are compared with each other.
    others: Vec<&'a Pattern>,
    compares: bool,
    part_shift: u64,
    /// For a rise, a level and a drop.
    pair_shifts: [Option<u64>; 3],
    largest: usize,
}

/// A state, and the shift for all the statistics but the parts. It is none for a part that is banned.
pub(super) type Step = Option<(usize, u64)>;

/// An automaton that reads only whether each part is a rise, a level or a drop.
pub(super) struct Slopes {
    pub(super) first: Step,
    pub(super) next: Vec<[Step; 3]>,
}

impl<'a> Automaton<'a> {
    pub(super) fn new(job: &Job<'a>) -> Self {
        let mut watches: Vec<_> =
            job.family.substrings.iter().map(|parts| Watch::Substring(parts)).collect();
        let mut others = Vec::new();
        for pattern in &job.family.patterns {
            match pattern.as_multi_pattern() {
                Some(blocks) => watches.push(Watch::Blocks(blocks)),
                None => others.push(pattern),
            }
        }
        for &(statistic, shift) in &job.shifts {
            if let Statistic::Occurrences(pattern) = statistic {
                watches.push(Watch::Counted(pattern, shift));
            }
        }
        Self {
            watches,
            others,
            compares: job.compares_neighbours(),
            part_shift: job.part_shift(),
            pair_shifts: [Less, Equal, Greater].map(|order| job.pair_shift(order)),
            largest: job.parts.largest() as usize,
        }
    }

    pub(super) fn start(&self) -> State {
        let partials = self.others.iter().map(|pattern| vec![Partial::empty(pattern)]).collect();
        State { latest: Vec::new(), progress: vec![(0, 0); self.watches.len()], partials }
    }

    /// About the steps that [`read`](Self::read) takes.
    pub(super) fn cost(&self, state: &State) -> u64 {
        let partials = state.partials.iter().map(|partials| partials.len() * (12 + partials.len()));
        (10 + self.watches.len() * (4 + state.latest.len().pow(2)) + partials.sum::<usize>()) as u64
    }

    /// Reads one part, after which the others sum to at most `rest`, and returns the shift of the
    /// statistics. A banned part gives none.
    pub(super) fn read(&self, state: &mut State, part: usize, rest: usize) -> Option<u64> {
        let State { latest, progress, partials } = state;
        let before = if self.compares { latest.last() } else { None };
        let pair_shift =
            |before: &usize| self.pair_shifts[(before.cmp(&part) as isize + 1) as usize];
        let mut shift = self.part_shift + before.map_or(Some(0), pair_shift)?;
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
                Watch::Counted(pattern, _) => of_pattern(pattern),
            };
            *matched = length % whole;
            match watch {
                _ if length < whole => {}
                Watch::Blocks(blocks) if *block + 1 < blocks.len() => *block += 1,
                Watch::Counted(_, more) => shift += more,
                _ => return None,
            }
        }
        let room = Room { sum: rest, largest: self.largest };
        for (pattern, partials) in self.others.iter().zip(partials.iter_mut()) {
            partial::advance(partials, pattern, latest, room).then_some(())?;
        }
        let reaches = progress
            .iter()
            .map(|&(_, matched)| matched)
            .chain(partials.iter().flatten().map(Partial::reach));
        let kept = reaches.fold(self.compares.into(), usize::max);
        latest.drain(..latest.len() - kept);
        Some(shift)
    }

    /// Whether it matters only how neighbours compare.
    pub(super) fn is_of_neighbours(&self) -> bool {
        let is_so = |watch: &Watch| match watch {
            Watch::Substring(_) => false,
            Watch::Blocks(blocks) => blocks.iter().all(Pattern::is_of_neighbours),
            Watch::Counted(pattern, _) => pattern.is_of_neighbours(),
        };
        self.others.is_empty() && self.watches.iter().all(is_so)
    }

    /// Then parts that move by 1 stand for all, and can be shifted so that the last is always the same.
    pub(super) fn slopes(self, meter: &mut Meter) -> Result<Slopes, Limit> {
        const LAST: usize = 1 << 10;
        let automaton = Self { compares: true, ..self };
        let mut places = HashMap::new();
        let mut states = Vec::new();
        let mut step = |mut state: State, part: usize, states: &mut Vec<State>| {
            meter.spend(automaton.cost(&state) + LOOK_UP_STEPS)?;
            let Some(shift) = automaton.read(&mut state, part, usize::MAX) else { return Ok(None) };
            state.latest.iter_mut().for_each(|it| *it = *it + LAST - part);
            if !places.contains_key(&state) {
                remember(&mut places, state.clone(), states.len(), 3 * state.bytes(), meter)?;
                states.push(state.clone());
            }
            Ok::<_, Limit>(Some((places[&state], shift - automaton.part_shift)))
        };
        let mut slopes =
            Slopes { first: step(automaton.start(), LAST, &mut states)?, next: Vec::new() };
        while let Some(state) = states.get(slopes.next.len()).cloned() {
            let mut after = |part| step(state.clone(), part, &mut states);
            slopes.next.push([after(LAST + 1)?, after(LAST)?, after(LAST - 1)?]);
        }
        Ok(slopes)
    }

    pub(super) fn count(&self, job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
        let mut totals = Totals::new(job, ledger)?;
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
                for part in job.useful_parts(sum) {
                    ledger.meter.spend(self.cost(state))?;
                    next.copy(state);
                    let Some(shift) = self.read(&mut next, part, job.last - sum - part) else {
                        continue;
                    };
                    if job.is_full(sum + part) {
                        totals.add(sum + part, count, shift, ledger)?;
                        continue;
                    }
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
    /// Like `clone_from`, and it keeps its vectors.
    pub(super) fn copy(&mut self, other: &Self) {
        self.latest.clone_from(&other.latest);
        self.progress.clone_from(&other.progress);
        self.partials.clone_from(&other.partials);
    }

    /// The heap that it holds.
    pub(super) fn bytes(&self) -> u64 {
        let partials = self
            .partials
            .iter()
            .map(|partials| 48 + partials.iter().map(Partial::bytes).sum::<usize>());
        (64 + size_of_val(&self.latest[..])
            + size_of_val(&self.progress[..])
            + partials.sum::<usize>()) as u64
    }
}
