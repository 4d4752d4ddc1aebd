//! The lost positions of a game as an automaton over the digits of its stacks.
//!
//! `learn` guesses one from a box, `check` decides whether it holds at every height, and `find` drives both.

mod check;
mod find;
mod graph;
mod learn;

use std::fmt;

pub(crate) use check::{Checked, check, require_end};
pub(crate) use graph::Graph;
use marbles::Outcome;

use super::StackRules;
use super::move_list::MoveList;
use super::order::Order;
use crate::automata::{Dfa, Numeration, State, Transducer};
use crate::engine::Listing;
use crate::support::words::joined;
use crate::support::{Budget, Meter, Natural, Refusal, invalid};

/// An automaton that is proven to accept the lost positions of a game on so many stacks, at every height.
///
/// It reads the digits of the stacks side by side, the highest first. It prints in the format of Walnut.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub(crate) rules: StackRules,
    numeration: Numeration,
    pub(crate) lost: Dfa,
    /// The moves to those positions.
    pub(crate) moves: Transducer,
    /// Every move goes down in it.
    pub(crate) order: Order,
    /// Of the box that it was learned from.
    pub(crate) height: u64,
}

impl Automaton {
    /// What its digits stand for.
    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// The number of its states, with the one from which nothing is accepted. No automaton needs fewer.
    pub fn states(&self) -> usize {
        self.lost.states() as usize
    }

    /// The number of stacks that it reads.
    pub fn stacks(&self) -> usize {
        self.lost.tracks().len()
    }

    fn bytes(&self) -> u64 {
        self.lost.bytes() + self.moves.bytes()
    }

    /// Who wins, and the stacks after each winning move in ascending order.
    ///
    /// # Errors
    /// If the stacks are no position of its game, or if the moves are too many for the budget.
    pub fn solve(
        &self,
        stacks: &[Natural],
        budget: Budget,
    ) -> Result<(Outcome, Vec<Vec<Natural>>), Refusal> {
        if stacks.len() != self.stacks() {
            invalid!(
                OutOfRange,
                "the automaton reads {} stacks, not {}",
                self.stacks(),
                stacks.len()
            );
        }
        self.rules.start(stacks)?;
        let meter = &mut Meter::new(budget);
        let moves = self.moves_from(stacks, Listing::AllMoves, meter)?;
        Ok((Outcome::win_if(!self.is_lost(stacks)), moves))
    }

    pub(crate) fn is_lost(&self, stacks: &[Natural]) -> bool {
        self.lost.accepts(&self.numeration.word(stacks))
    }

    /// Each is a path in the product of a move and the automaton.
    pub(crate) fn moves_from(
        &self,
        stacks: &[Natural],
        listing: Listing,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Natural>>, Refusal> {
        let bits = stacks.iter().map(|it| it.0.bits()).fold(0, u64::max);
        let cost = self.numeration.cost(bits).saturating_mul(stacks.len() as u64);
        meter.spend(cost.saturating_mul(2))?;
        meter.temporary(|meter| {
            let outputs = self.moves.outputs(&self.numeration.word(stacks), meter)?;
            let mut list = MoveList::new(meter);
            let listed = outputs.take(listing.most()).try_for_each(|word| {
                meter.spend(100 + cost)?;
                meter.claim(bits / 8 * stacks.len() as u64)?;
                list.push(self.numeration.numbers(&word, stacks.len()))
            });
            list.finish(listed)
        })
    }

    /// The states but the dead one, unless that is the start. They are numbered by their place here.
    pub(crate) fn live_states(&self) -> Vec<State> {
        let dead = self.lost.dead();
        (0..self.lost.states()).filter(|&state| state == 0 || Some(state) != dead).collect()
    }

    /// The edges of a state: the digit of each stack, and the number of the live state that they lead to.
    pub(crate) fn live_edges(&self, state: State) -> impl Iterator<Item = (Vec<u32>, State)> {
        let dead = self.lost.dead().unwrap_or(State::MAX);
        let count = self.stacks();
        // The first stack's digit changes last.
        let letters = (0..self.lost.letters()).map(move |it| it.reverse_bits() >> (32 - count));
        letters.filter_map(move |letter| {
            let next = self.lost.next(state, letter);
            let digits = (0..count).map(|track| letter >> track & 1);
            (next != dead).then(|| (digits.collect(), next - State::from(next > dead)))
        })
    }
}

/// Two are equal if they read the same digits and accept the same stacks.
impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        (self.numeration, &self.lost) == (other.numeration, &other.lost)
    }
}

impl Eq for Automaton {}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let system = if self.numeration == Numeration::Binary { "msd_2" } else { "msd_fib" };
        writeln!(f, "{}", joined(vec![system; self.stacks()], " "))?;
        for (number, state) in self.live_states().into_iter().enumerate() {
            writeln!(f, "\n{number} {}", u8::from(self.lost.is_accepting(state)))?;
            self.live_edges(state)
                .try_for_each(|(digits, next)| writeln!(f, "{} -> {next}", joined(digits, " ")))?;
        }
        Ok(())
    }
}
