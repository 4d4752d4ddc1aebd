//! Slow SetNim.

mod search;

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use search::search;

use super::stacks::{check_count, ruleset_of_options, sealed::Sealed};
use super::{Answer, Basis, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Refusal, Set, invalid};

/// Slow SetNim(n, A): a move picks a size j in A, and takes one token from each of j stacks.
///
/// Slow Exact k-Nim has A = {k}, and the slow form of Moore's Nim has A = 1 to k.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slow {
    /// A, which holds sizes from 1 to the number of stacks.
    pub sizes: Set,
}

impl Slow {
    fn check(&self, count: usize) -> Result<(), Refusal> {
        check_count(count)?;
        if !(1..=count as u64).contains(&self.sizes.largest()) {
            invalid!(
                OutOfRange,
                "the sizes are '{}'; they must be from 1 to the number of stacks, {count}",
                self.sizes
            );
        }
        Ok(())
    }

    fn smallest(&self) -> usize {
        self.sizes.runs()[0].0 as usize
    }

    /// The stacks in ascending order, without the tokens that even the longest game cannot take.
    fn reduce(&self, stacks: &[u64]) -> Vec<u64> {
        let longest = self.longest_game(stacks);
        let mut reduced =
            Vec::from_iter(stacks.iter().map(|&stack| longest.min(stack.into()) as u64));
        reduced.sort_unstable();
        reduced
    }

    fn longest_game(&self, stacks: &[u64]) -> u128 {
        let mut sorted = stacks.to_vec();
        sorted.sort_unstable();
        // The j largest stacks give j tokens to a move at most, so the rest must give k − j.
        let mut rest: u128 = sorted.iter().map(|&stack| u128::from(stack)).sum();
        let mut longest = u128::MAX;
        for (needed, &largest) in (1..=self.smallest() as u128).rev().zip(sorted.iter().rev()) {
            longest = longest.min(rest / needed);
            rest -= u128::from(largest);
        }
        longest
    }

    /// The first option of each kind that a formula can tell apart, where A holds only 1, n − 1 and n.
    ///
    /// There are about n options, and a formula takes time n for each. But only a few differ.
    fn telling_options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        let (count, least) = (stacks.len(), stacks.iter().copied().min().unwrap_or(0));
        // The option that lowers the stack at `place` alone, or all but that one.
        let lowering = move |place: usize, is_alone: bool| {
            let lower =
                |(at, stack): (usize, &u64)| stack.checked_sub(((at == place) == is_alone).into());
            stacks.iter().enumerate().map(lower).collect::<Option<Vec<_>>>()
        };
        let mut options = Vec::new();
        if self.sizes.contains(1) {
            let first = |is_least| {
                stacks.iter().position(|&stack| stack > 0 && (stack == least) == is_least)
            };
            let mut places = [first(true), first(false)];
            places.sort_unstable();
            options.extend(places.into_iter().flatten().map(|place| lowering(place, true)));
        }
        if count > 2 && self.sizes.contains(count as u64 - 1) {
            // What matters of the spared stack is its parity, whether the longest game could empty it,
            // and the length of that game. Sparing a taller stack never makes it longer.
            let mut places =
                Vec::from_iter((0..count).filter(|&place| least > 0 || stacks[place] == 0));
            places.sort_by_key(|&place| stacks[place]);
            let longest = |place| lowering(place, false).map(|option| self.longest_game(&option));
            let most = longest(places[0]).unwrap_or(0);
            let shorter =
                places.get(places.partition_point(|&place| longest(place).unwrap_or(0) == most));
            let shorter = shorter.map_or(u128::MAX, |&place| stacks[place].into());
            let kind = |height: u128| {
                (height % 2, height < shorter, height + u128::from(height >= shorter) <= most)
            };
            let mut seen = BTreeSet::new();
            places.sort_unstable_by(|a, b| b.cmp(a));
            places.retain(|&place| seen.insert(kind(stacks[place].into())));
            options.extend(places.into_iter().map(|place| lowering(place, false)));
        }
        options.extend(self.sizes.contains(count as u64).then(|| lowering(count, false)));
        options.into_iter().flatten()
    }

    /// Whether A is 1 to n or 1 to n − 1, where taking from each odd stack wins.
    fn is_moore(&self, count: usize) -> bool {
        self.sizes.is_initial_range() && self.sizes.largest() + 1 >= count as u64
    }
}

ruleset_of_options!(Slow);

impl Sealed for Slow {}

impl StackGame for Slow {
    const IS_SYMMETRIC: bool = true;

    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        let places: Vec<_> = (0..stacks.len()).filter(|&place| stacks[place] > 0).collect();
        let count = places.len();
        let next_choice = move |choice: &Vec<usize>| {
            let size = choice.len();
            let moved = (0..size).rfind(|&i| choice[i] < count - size + i)?;
            Some(choice[..moved].iter().copied().chain(choice[moved] + 1..).take(size).collect())
        };
        let sizes = self.sizes.iter().take_while(move |&size| size <= count as u64);
        let choices =
            sizes.flat_map(move |size| successors(Some((0..size as usize).collect()), next_choice));
        choices.map(move |choice| {
            let mut option = stacks.to_vec();
            choice.iter().for_each(|&i| option[places[i]] -= 1);
            option
        })
    }

    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        self.check(stacks.len()).ok()?;
        let odd = |stacks: &[u64]| stacks.iter().filter(|&stack| stack % 2 == 1).count() as u64;
        let (n, least) = (stacks.len() as u64, *stacks.iter().min()?);
        let is_lost = match *self.sizes.runs() {
            [(1, 1)] => odd(stacks) % 2 == 0,
            [(first, _)] if first == n => least % 2 == 0,
            [(1, last)] if last + 1 >= n => odd(stacks) == 0 || (last < n && odd(stacks) == n),
            [(1, 1), (first, _)] if first == n => {
                odd(stacks) % 2 == 0 && (n % 2 == 1 || least % 2 == 0)
            }
            [(k, last)] if k + 1 == n => {
                let reduced = self.reduce(stacks);
                let sum = reduced.iter().fold(0, |sum, stack| (sum + stack % (2 * k)) % (2 * k));
                (odd(&reduced) <= sum && odd(&reduced) + sum <= 2 * k - 2)
                    || (last == k && sum == k - 1)
            }
            _ => return None,
        };
        Some((Outcome::win_if(!is_lost), Basis::Formula))
    }

    fn solve(&self, stacks: &[u64], budget: Budget) -> Result<Answer, Refusal> {
        self.check(stacks.len())?;
        let winning_move = match self.formula(stacks) {
            Some((Outcome::Loss, _)) => None,
            Some(_) if self.is_moore(stacks.len()) => {
                Some(stacks.iter().map(|stack| stack & !1).collect())
            }
            Some(_) => self
                .telling_options(stacks)
                .find(|option| matches!(self.formula(option), Some((Outcome::Loss, _)))),
            None => {
                let mut places: Vec<_> = (0..stacks.len()).collect();
                places.sort_by_key(|&place| stacks[place]);
                let lowered = search(&self.sizes, &self.reduce(stacks), budget, |_, _| {})?;
                let next = lowered.map(|lowered| {
                    let mut next = stacks.to_vec();
                    lowered.iter().for_each(|&rank| next[places[rank]] -= 1);
                    next
                });
                return Ok(Answer::new(next, Basis::Search));
            }
        };
        Ok(Answer::new(winning_move, Basis::Formula))
    }

    fn search_box(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal> {
        self.check(count)?;
        search(&self.sizes, &vec![height; count], budget, visit).map(drop)
    }
}
