//! Chooses how to solve a position of Circular Nim.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use super::{Circular, columns, sweep};
use crate::games::nim::nim_move;
use crate::games::stacks::{check_count, ruleset_of_options, sealed::Sealed};
use crate::games::{Answer, Basis, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Refusal, invalid};

impl Circular {
    fn check(self, count: usize) -> Result<(), Refusal> {
        check_count(count)?;
        if !(1..=count).contains(&self.window) {
            invalid!(
                OutOfRange,
                "the window is {}; it must be from 1 to the number of stacks, {count}",
                self.window
            );
        }
        Ok(())
    }
}

ruleset_of_options!(Circular);

impl Sealed for Circular {}

impl StackGame for Circular {
    const IS_SYMMETRIC: bool = false;

    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        (0..stacks.len()).flat_map(move |start| {
            // The window's stacks count down like the wheels of an odometer.
            let count_down = move |option: &Vec<u64>| {
                let mut next = option.clone();
                for place in
                    (start..start + self.window.min(stacks.len())).map(|place| place % stacks.len())
                {
                    if next[place] > 0 {
                        next[place] -= 1;
                        return Some(next);
                    }
                    next[place] = stacks[place];
                }
                None
            };
            successors(Some(stacks.to_vec()), count_down).skip(1)
        })
    }

    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        self.known_outcome(stacks)
    }

    fn solve(&self, stacks: &[u64], budget: Budget) -> Result<Answer, Refusal> {
        let count = stacks.len();
        self.check(count)?;
        let search =
            || Ok(Answer::new(sweep::run(stacks, self.window, budget, |_, _| {})?, Basis::Search));
        let Some((outcome, basis)) = self.known_outcome(stacks) else { return search() };
        let winning_move = match self.window {
            _ if !outcome.is_win() => None,
            1 => nim_move(stacks),
            window if window == count => Some(vec![0; count]),
            window if window == count - 1 => stacks.iter().min().map(|&least| vec![least; count]),
            window => columns::winning_move(stacks, window),
        };
        // A fitted formula is unproven. If it ever calls a position won that has no move, search.
        if outcome.is_win() && winning_move.is_none() {
            return search();
        }
        Ok(Answer::new(winning_move, basis))
    }

    fn search_box(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal> {
        self.check(count)?;
        sweep::run(&vec![height; count], self.window, budget, visit).map(drop)
    }
}
