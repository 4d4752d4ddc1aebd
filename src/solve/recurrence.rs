//! Who wins each pile, and by which takes.
//!
//! The take t wins on a pile of n when the pile n − t is lost with t banned. A ban matters only
//! if it removes the one winning take (or, under misère, the one legal take). So all that later
//! piles need to know of a pile is its outcome when fresh, and the one ban that reverses it.

use alloc::vec::Vec;

use super::tape::{Recurrence, Tape};
use crate::budget::{Budget, Meter};
use crate::period::Period;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::set::Set;

/// Bit 0 says that the fresh pile is lost. The other bits hold the ban that reverses that, or 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct State(u32);

impl State {
    const WON: Self = Self(0);

    fn new(lost: bool, exception: u64) -> Self {
        Self((exception as u32) << 1 | u32::from(lost))
    }

    pub(crate) fn exception(self) -> u64 {
        u64::from(self.0 >> 1)
    }

    /// Whether the player to move loses, after the opponent's take `last` or on a fresh pile.
    pub(crate) fn is_lost(self, last: Option<u64>) -> bool {
        (self.0 & 1 == 1) != (last == Some(self.exception()))
    }
}

impl From<State> for u64 {
    fn from(state: State) -> u64 {
        state.0.into()
    }
}

/// The bits of a tally that count winning takes. The bits above sum the piles that they leave.
const COUNT_BITS: u32 = 24;

/// Computes states by letting each pile tell the later ones that a take to it wins.
///
/// A run of takes tells a run of piles, which is two entries in a difference array. So a pile
/// costs O(1) for the takes 1 to k, however large k is.
pub(crate) struct States {
    rules: Rules,
    /// The winning takes of the latest pile. When there is just one, the sum tells which.
    tally: u64,
    /// A ring of the changes to the tally at the piles ahead.
    changes: Vec<u64>,
}

impl States {
    pub(crate) fn tape(rules: &Rules, budget: Budget) -> Result<Tape<Self>, Refusal> {
        let mut meter = Meter::new(budget);
        let changes = meter.filled(0, (rules.takes().largest() + 1).next_power_of_two())?;
        Ok(Tape::new(Self { rules: rules.clone(), tally: 0, changes }, meter))
    }
}

impl Recurrence for States {
    type Cell = State;

    fn depth(&self) -> usize {
        self.rules.takes().largest() as usize
    }

    fn row_cost(&self) -> usize {
        1 + self.rules.takes().runs().len()
    }

    fn extend(&mut self, cells: &mut Vec<State>, rows: usize) -> u64 {
        let Self { rules, tally, changes } = self;
        let (no_repeat, misere) = (rules.is_no_repeat(), rules.is_misere());
        let runs = rules.takes().runs();
        let smallest = runs[0].0;
        let second = rules.takes().iter().nth(1).unwrap_or(u64::MAX);
        let ring = changes.len() - 1;
        let mut steps = 0;
        for pile in cells.len() as u64..rows as u64 {
            *tally = tally.wrapping_add(core::mem::take(&mut changes[pile as usize & ring]));
            let entry = pile << COUNT_BITS | 1;
            let winning = *tally & ((1 << COUNT_BITS) - 1);
            let state = if misere && pile < smallest {
                State::WON
            } else if misere && no_repeat && pile < second {
                // With the only legal take banned, the player is stuck and so wins.
                if winning == 0 { State::new(true, smallest) } else { State::WON }
            } else if no_repeat && winning == 1 {
                State::new(false, entry.wrapping_sub(*tally) >> COUNT_BITS)
            } else {
                State::new(winning == 0, 0)
            };
            cells.push(state);

            let mut tell = |(first, last): (u64, u64), entry: u64| {
                for (take, change) in [(first, entry), (last + 1, entry.wrapping_neg())] {
                    let slot = &mut changes[(pile + take) as usize & ring];
                    *slot = slot.wrapping_add(change);
                }
            };
            let lost = state.is_lost(None);
            if lost {
                runs.iter().for_each(|&run| tell(run, entry));
                steps += runs.len() as u64;
            }
            if let take @ 1.. = state.exception() {
                tell((take, take), if lost { entry.wrapping_neg() } else { entry });
            }
            steps += 2;
        }
        steps
    }
}

impl Tape<States> {
    /// Whether `take` wins on a pile that is on the tape.
    pub(crate) fn wins_by(&self, pile: usize, take: u64) -> bool {
        pile.checked_sub(take as usize).is_some_and(|left| self.cell(left, 0).is_lost(Some(take)))
    }

    /// The least period of the winning takes on fresh piles.
    ///
    /// Winning takes and states determine each other, so only the start differs: it lies past
    /// the last pile from which some take meets a state that does not repeat.
    pub(crate) fn period_of_moves(&mut self, takes: &Set) -> Result<Period, Refusal> {
        let Period { start, length } = self.prove()?;
        // No take wins by leaving less than nothing.
        let state = |pile| usize::try_from(pile).map_or(State::WON, |pile| self.cell(pile, 0));
        let ends = (-(takes.largest() as i64)..start as i64).filter_map(|pile| {
            let (early, late) = (state(pile), state(pile + length as i64));
            // The two differ on their exceptions alone, or else on all takes but those.
            let suspects = takes.iter().rev().take(3).chain([early.exception(), late.exception()]);
            let differ =
                |&take: &u64| take > 0 && early.is_lost(Some(take)) != late.is_lost(Some(take));
            suspects.filter(differ).max().map(|take| pile + take as i64 + 1)
        });
        Ok(Period { start: ends.fold(0, i64::max) as u64, length })
    }
}
