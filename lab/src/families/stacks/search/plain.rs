//! Solves positions by trying each move. It suits any game, and goes only where play can.

use hashbrown::HashMap;
use marbles::Outcome;

use crate::engine::quantity::{Mex, Quantity, Score, Wins};
use crate::families::stacks::boxes::{Measure, check_searched, size};
use crate::families::stacks::{StackRules, Symmetry};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::words::joined;
use crate::support::{Limit, Meter, Refusal, invalid};

/// No measure comes near these two values.
const UNSOLVED: u32 = 1 << 31;
/// The position waits for its options.
const OPEN: u32 = UNSOLVED + 1;

pub(crate) struct Plain {
    measure: Measure,
    /// The values in the box with this top are in an array, unless that is empty. A move may leave the box.
    top: Vec<u64>,
    inside: Vec<u32>,
    outside: HashMap<Vec<u64>, u32>,
    solved: u64,
}

impl Plain {
    /// It has an array for the box if that takes at most half the memory. Its memory stays claimed.
    pub(crate) fn new(
        rules: &StackRules,
        top: &[u64],
        measure: Measure,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        check_searched(top.len())?;
        let mut top = top.to_vec();
        sort_if_alike(rules, &mut top);
        let fits = size(&top) <= (meter.room_for::<u32>() as u64 / 2).min(meter.steps_left() / 16);
        let length = if fits { size(&top) } else { 0 };
        meter.spend(length / 4)?;
        Ok(Self {
            measure,
            top,
            inside: meter.filled(UNSOLVED, length)?,
            outside: HashMap::new(),
            solved: 0,
        })
    }

    #[inline]
    fn index(&self, stacks: &[u64]) -> Option<usize> {
        let top =
            (!self.inside.is_empty() && self.top.len() == stacks.len()).then_some(&self.top)?;
        let add = |index: u64, (&stack, &top): (&u64, &u64)| {
            (stack <= top).then(|| index * (top + 1) + stack)
        };
        stacks.iter().zip(top).try_fold(0, add).map(|index| index as usize)
    }

    #[inline]
    fn get(&self, stacks: &[u64], meter: &mut Meter) -> Result<u32, Limit> {
        if let Some(index) = self.index(stacks) {
            return Ok(self.inside[index]);
        }
        meter.spend(LOOK_UP_STEPS)?;
        Ok(self.outside.get(stacks).copied().unwrap_or(UNSOLVED))
    }

    fn set(&mut self, stacks: &[u64], value: u32, meter: &mut Meter) -> Result<(), Limit> {
        match (self.index(stacks), self.outside.get_mut(stacks)) {
            (Some(index), _) => self.inside[index] = value,
            (_, Some(known)) => *known = value,
            _ => remember(&mut self.outside, stacks.into(), value, bytes_of(stacks), meter)?,
        }
        Ok(())
    }

    pub(crate) fn value(
        &mut self,
        rules: &StackRules,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Result<u32, Refusal> {
        let mut start = stacks.to_vec();
        sort_if_alike(rules, &mut start);
        // A stack on the heap, since a game may be longer than the thread's stack is deep.
        let mut waiting = Vec::new();
        let pushed = push(&mut waiting, &start, meter);
        let solved = pushed.map_err(Refusal::from).and_then(|()| match self.measure {
            Measure::Outcome => self.solve::<Wins>(rules, &mut waiting, meter),
            Measure::Grundy => self.solve::<Mex>(rules, &mut waiting, meter),
            Measure::Remoteness => self.solve::<Score>(rules, &mut waiting, meter),
        });
        for stacks in waiting {
            meter.release(2 * bytes_of(&stacks));
            let index = self.index(&stacks);
            let value = index.map(|it| &mut self.inside[it]).or(self.outside.get_mut(&stacks));
            value.into_iter().filter(|it| **it == OPEN).for_each(|it| *it = UNSOLVED);
        }
        match solved {
            Err(Refusal::Unknown(unknown)) if unknown.limit != Limit::Size => {
                Err(unknown.limit.after(self.solved, "positions"))
            }
            _ => solved,
        }
    }

    /// The value of the position that is waiting.
    fn solve<Q: Quantity>(
        &mut self,
        rules: &StackRules,
        waiting: &mut Vec<Vec<u64>>,
        meter: &mut Meter,
    ) -> Result<u32, Refusal> {
        let mut value = UNSOLVED;
        while let Some(stacks) = waiting.last().cloned() {
            let depth = waiting.len();
            meter.spend(16)?;
            value = self.get(&stacks, meter)?;
            if let UNSOLVED | OPEN = value {
                self.set(&stacks, OPEN, meter)?;
                let Some(found) = self.by_options::<Q>(rules, &stacks, waiting, meter)? else {
                    continue;
                };
                value = found;
                self.set(&stacks, value, meter)?;
                self.solved += 1;
            }
            waiting.drain(depth - 1..).for_each(|it| meter.release(2 * bytes_of(&it)));
        }
        Ok(value)
    }

    /// The value of a position, unless it must wait for options that are not solved yet.
    fn by_options<Q: Quantity>(
        &self,
        rules: &StackRules,
        stacks: &[u64],
        waiting: &mut Vec<Vec<u64>>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Refusal> {
        // Where play might come back to a position, every option is tried so that this shows.
        let may_stop = rules.plainly_ends();
        let depth = waiting.len();
        let mut so_far = None::<Q>;
        let mut options = rules.options_of(stacks);
        let mut sorted = Vec::new();
        while let Some(mut next) = options.advance(meter)? {
            if rules.symmetry == Symmetry::AnyOrder {
                next.clone_into(&mut sorted);
                sorted.sort_unstable();
                next = &sorted;
            }
            let so_far = so_far.get_or_insert_default();
            match self.get(next, meter)? {
                OPEN => invalid!(
                    Illegal,
                    "play can come back to the stacks {}, so the game may not end",
                    joined(next, " ")
                ),
                UNSOLVED => push(waiting, next, meter)?,
                value => so_far.add(value),
            }
            if may_stop && so_far.is_settled() {
                return Ok(Some(so_far.value()));
            }
        }
        match so_far {
            Some(so_far) => Ok((waiting.len() == depth).then(|| so_far.value())),
            None => Q::at_end(Outcome::win_if(rules.is_misere())).map(Some),
        }
    }
}

fn sort_if_alike(rules: &StackRules, stacks: &mut [u64]) {
    if rules.symmetry == Symmetry::AnyOrder {
        stacks.sort_unstable();
    }
}

fn bytes_of(stacks: &[u64]) -> u64 {
    32 + size_of_val(stacks) as u64
}

fn push(waiting: &mut Vec<Vec<u64>>, stacks: &[u64], meter: &mut Meter) -> Result<(), Limit> {
    meter.spend(16)?;
    meter.claim(2 * bytes_of(stacks))?;
    waiting.push(stacks.into());
    Ok(())
}
