//! Who wins each pile, and by which takes.
//!
//! The take t wins on a pile of n when the pile n − t is lost with t banned. A ban matters only
//! if it removes the one winning take (or, under misère, the one legal take). So all that later
//! piles need to know of a pile is its outcome when fresh, and the one ban that reverses it.

use std::vec::Vec;

use crate::lookup::Period;

/// Bit 0 says that the fresh pile is lost. The other bits hold the ban that reverses that, or 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State(u32);

impl State {
    const WON: Self = Self(0);

    pub fn new(lost: bool, exception: u64) -> Self {
        Self((exception as u32) << 1 | u32::from(lost))
    }

    pub fn exception(self) -> u64 {
        u64::from(self.0 >> 1)
    }

    /// Whether the player to move loses, after the opponent's take `last` or on a fresh pile.
    pub fn is_lost(self, last: Option<u64>) -> bool {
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
pub struct States {
    /// The first and last take of each run of consecutive takes, in ascending order.
    pub runs: Vec<(u64, u64)>,
    no_repeat: bool,
    misere: bool,
    /// The winning takes of the latest pile. When there is just one, the sum tells which.
    tally: u64,
    /// A ring of the changes to the tally at the piles ahead.
    changes: Vec<u64>,
}

impl States {
    pub fn ring_length(largest_take: u64) -> u64 {
        (largest_take + 1).next_power_of_two()
    }

    /// The caller allocates `ring`, which holds [`ring_length`](Self::ring_length) zeros.
    pub fn new(runs: &[(u64, u64)], no_repeat: bool, misere: bool, ring: Vec<u64>) -> Self {
        Self { runs: runs.to_vec(), no_repeat, misere, tally: 0, changes: ring }
    }

    fn takes(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.runs.iter().flat_map(|&(first, last)| first..=last)
    }

    pub fn largest_take(&self) -> u64 {
        self.runs[self.runs.len() - 1].1
    }

    /// Appends the states of the piles below `end`, and returns the steps that it took.
    pub fn solve(&mut self, states: &mut Vec<State>, end: usize) -> u64 {
        let smallest = self.runs[0].0;
        let second = self.takes().nth(1).unwrap_or(u64::MAX);
        let Self { ref runs, no_repeat, misere, ref mut tally, ref mut changes } = *self;
        let ring = changes.len() - 1;
        let mut steps = 0;
        for pile in states.len() as u64..end as u64 {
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
            states.push(state);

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

    /// The least period of the winning takes on fresh piles, given that of the states.
    ///
    /// Winning takes and states determine each other, so only the start differs: it lies past
    /// the last pile from which some take meets a state that does not repeat.
    pub fn period_of_moves(&self, states: &[State], period: Period) -> Period {
        let Period { start, length } = period;
        // Piles below 0 count as won, so that a take that does not fit never wins.
        let state = |pile| usize::try_from(pile).map_or(State::WON, |pile| states[pile]);
        let ends = (-(self.largest_take() as i64)..start as i64).filter_map(|pile| {
            let (early, late) = (state(pile), state(pile + length as i64));
            // Two states disagree either on their exceptions alone, or on every other take. So the
            // largest take on which they disagree is an exception or one of the three largest.
            let suspects = self.takes().rev().take(3).chain([early.exception(), late.exception()]);
            let differ =
                |&take: &u64| take > 0 && early.is_lost(Some(take)) != late.is_lost(Some(take));
            suspects.filter(differ).max().map(|take| pile + take as i64 + 1)
        });
        Period { start: ends.fold(0, i64::max) as u64, length }
    }
}

/// Whether `take` wins on a pile whose state is known.
pub fn wins_by(states: &[State], pile: usize, take: u64) -> bool {
    pile.checked_sub(take as usize).is_some_and(|left| states[left].is_lost(Some(take)))
}

/// The winning takes of such a pile, as a row of a table: bit i is set if `takes[i]` wins.
pub fn row(states: &[State], takes: &[u64], pile: usize) -> u64 {
    takes.iter().rev().fold(0, |row, &take| row << 1 | u64::from(wins_by(states, pile, take)))
}
