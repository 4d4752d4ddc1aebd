//! Lists compositions one by one, in lexicographic order.

use std::fmt;

use num_bigint::BigUint;

use super::Compositions;
use super::automaton::{Automaton, State};
use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use crate::support::{Budget, Limit, Meter, Refusal, Set};

/// Up to this sum, a table tells which sums the parts cannot make, so that dead ends are not entered.
const MAX_MAKEABLE: usize = 1 << 20;

/// The compositions of one sum, in lexicographic order. It ends after an error.
pub struct Listing<'a> {
    walk: Walk<'a>,
    meter: Meter,
    listed: u64,
}

impl Compositions {
    /// Those with the sum `n`. Each is found only when it is asked for, within one budget.
    pub fn list(&self, n: u64, budget: Budget) -> Result<Listing<'_>, Refusal> {
        Ledger::run(n, budget, |ledger, last| {
            let parts = self.parts.up_to(n, &mut ledger.meter)?;
            let job = Job { family: self, parts, first: last, last, shifts: Vec::new() };
            let mut walk = Walk::new(&job, &mut ledger.meter)?;
            walk.begin(last);
            Ok(Listing { walk, meter: Meter::new(ledger.meter.rest()), listed: 0 })
        })
    }
}

impl Iterator for Listing<'_> {
    type Item = Result<Vec<u64>, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.walk.next(&mut self.meter).transpose()?;
        let paid = found.and_then(|_| self.meter.spend(8 * self.walk.whole.len() as u64));
        if let Err(limit) = paid {
            self.walk.stack.clear();
            return Some(Err(limit.after(self.listed, "compositions")));
        }
        self.listed += 1;
        Some(Ok(self.walk.whole.iter().map(|&part| part as u64).collect()))
    }
}

impl fmt::Debug for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing").field("listed", &self.listed).finish_non_exhaustive()
    }
}

/// Counts by listing, for the families that have no better method.
pub(super) fn count(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let mut totals = Totals::new(job, ledger)?;
    let mut walk = Walk::new(job, &mut ledger.meter)?;
    ledger.unit = "compositions";
    for sum in job.first..=job.last {
        walk.begin(sum);
        while let Some(shift) = walk.next(&mut ledger.meter)? {
            totals.add(sum, &BigUint::ONE, shift, ledger)?;
            ledger.solved += 1;
        }
    }
    Ok(totals.counts)
}

/// Goes depth first through the starts of compositions, or the first halves of palindromes. What is
/// banned stays banned when parts are added, so a banned start is not extended.
struct Walk<'a> {
    automaton: Automaton<'a>,
    parts: Set,
    is_palindromic: bool,
    /// How many of the sums below each one the parts can make.
    makeable: Vec<usize>,
    stack: Vec<Frame>,
    /// The composition that was found last.
    whole: Vec<usize>,
}

struct Frame {
    state: State,
    shift: u64,
    /// The sum that is still missing.
    rest: usize,
    /// The last part that has been tried next, or 0.
    tried: usize,
}

impl<'a> Walk<'a> {
    fn new(job: &Job<'a>, meter: &mut Meter) -> Result<Self, Limit> {
        let mut makeable = meter.filled(1, job.last.min(MAX_MAKEABLE) as u64 + 2)?;
        makeable[0] = 0;
        for sum in 1..makeable.len() - 1 {
            let below = |distance: u64| makeable[(sum + 1).saturating_sub(distance as usize)];
            let runs = job.parts.runs().iter().take_while(|run| run.0 <= sum as u64);
            let run = runs.into_iter().position(|&(first, last)| below(first) > below(last + 1));
            meter.spend(run.unwrap_or(job.parts.runs().len()) as u64)?;
            makeable[sum + 1] = makeable[sum] + usize::from(run.is_some());
        }
        let parts = job.parts.clone();
        let is_palindromic = job.family.is_palindromic;
        Ok(Self {
            automaton: Automaton::new(job),
            parts,
            is_palindromic,
            makeable,
            stack: Vec::new(),
            whole: Vec::new(),
        })
    }

    fn begin(&mut self, sum: usize) {
        self.stack.push(Frame { state: self.automaton.start(), shift: 0, rest: sum, tried: 0 });
    }

    /// Finds the next composition, and gives the shift of its statistics.
    fn next(&mut self, meter: &mut Meter) -> Result<Option<u64>, Limit> {
        while let Some(frame) = self.stack.last_mut() {
            meter.spend(4)?;
            if frame.rest == 0 {
                let shift = self.finish(meter)?;
                if shift.is_some() {
                    return Ok(shift);
                }
                continue;
            }
            // A part of a palindrome stands twice, unless it is all that is missing.
            let twice = if self.is_palindromic { frame.rest / 2 } else { frame.rest };
            let part = self
                .parts
                .next_after(frame.tried as u64)
                .map(|part| part as usize)
                .filter(|&part| part <= twice);
            let centre = Some(frame.rest)
                .filter(|&rest| rest > frame.tried && self.parts.contains(rest as u64));
            let Some(part) = part.or(centre) else {
                self.pop(meter);
                continue;
            };
            frame.tried = part;
            let mirror = if self.is_palindromic && part < frame.rest { part } else { 0 };
            let rest = frame.rest - part - mirror;
            if self.makeable.get(rest + 1).is_some_and(|&count| count == self.makeable[rest]) {
                continue;
            }
            meter.spend(2 * self.automaton.cost(&frame.state))?;
            let mut state = frame.state.clone();
            let room = if self.is_palindromic { usize::MAX } else { rest };
            if let Some(more) = self.automaton.read(&mut state, part, room) {
                meter.claim(Frame::bytes(&state))?;
                let shift = frame.shift + more;
                self.stack.push(Frame { state, shift, rest, tried: 0 });
            }
        }
        Ok(None)
    }

    fn pop(&mut self, meter: &mut Meter) -> Option<Frame> {
        // The first frame has claimed nothing.
        self.stack.pop().inspect(|frame| {
            meter.release(if self.stack.is_empty() { 0 } else { Frame::bytes(&frame.state) })
        })
    }

    /// Takes a frame whose sum is complete, and reads the second half if there is one.
    fn finish(&mut self, meter: &mut Meter) -> Result<Option<u64>, Limit> {
        let Some(Frame { mut state, mut shift, .. }) = self.pop(meter) else { return Ok(None) };
        self.whole.clear();
        self.whole.extend(self.stack.iter().map(|frame| frame.tried));
        for frame in
            self.stack.iter().rev().filter(|frame| self.is_palindromic && frame.tried < frame.rest)
        {
            meter.spend(self.automaton.cost(&state) / 2)?;
            let Some(more) = self.automaton.read(&mut state, frame.tried, usize::MAX) else {
                return Ok(None);
            };
            self.whole.push(frame.tried);
            shift += more;
        }
        Ok(Some(shift))
    }
}

impl Frame {
    /// Vectors double as they grow, so a frame is counted twice.
    fn bytes(state: &State) -> u64 {
        2 * size_of::<Self>() as u64 + state.bytes()
    }
}
