//! Slow SetNim.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use bitvec::{order::Lsb0, slice::BitSlice};

use super::stacks::{check_count, ruleset_of_options, sealed::Sealed};
use super::{Answer, Basis, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Limit, Meter, Refusal, Set, invalid};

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
        let mut sorted = stacks.to_vec();
        sorted.sort_unstable();
        // The j largest stacks give j tokens to a move at most, so the rest must give k − j.
        let mut rest: u128 = sorted.iter().map(|&stack| u128::from(stack)).sum();
        let mut longest = u128::MAX;
        for (needed, &largest) in (1..=self.smallest() as u128).rev().zip(sorted.iter().rev()) {
            longest = longest.min(rest / needed);
            rest -= u128::from(largest);
        }
        sorted.iter().map(|&stack| longest.min(stack.into()) as u64).collect()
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
            // The other solved games have at most n + 1 options.
            Some(_) => self
                .options(stacks)
                .find(|option| matches!(self.formula(option), Some((Outcome::Loss, _)))),
            None => {
                let mut places: Vec<_> = (0..stacks.len()).collect();
                places.sort_by_key(|&place| stacks[place]);
                let lowered = search(self, &self.reduce(stacks), budget, |_, _| {})?;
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
        search(self, &vec![height; count], budget, visit).map(drop)
    }
}

/// Visits the ascending positions up to `top`, each after its options, and returns which stacks a
/// winning move from `top` lowers.
fn search(
    game: &Slow,
    top: &[u64],
    budget: Budget,
    mut visit: impl FnMut(&[u64], Outcome),
) -> Result<Option<Vec<usize>>, Refusal> {
    let mut meter = Meter::new(budget);
    let steps_each = most_options(game, top).saturating_add(top.len() as u64);
    let most = budget.steps / steps_each;
    // An easy bound first, since the exact count takes a table as tall as the stacks.
    let (largest, rest) = (top[top.len() - 1], &top[..top.len() - 1]);
    if largest.saturating_add(1).saturating_mul(rest.last().map_or(0, |second| second / 2) + 1)
        > most
    {
        return Err(Limit::Steps.into());
    }
    let ways = count_ways(top, &mut meter)?;
    let positions = ways[top.len() - 1].iter().fold(0, |sum, &ways| ways.saturating_add(sum));
    let mut countdown = meter.prepay(positions.saturating_mul(steps_each), positions)?;
    let mut bytes = meter.filled(0_u8, positions.div_ceil(8))?;

    let lost = BitSlice::try_from_slice_mut(&mut bytes).map_err(|_| Limit::Memory)?;
    let mut table = Table { game, ways, lost, stacks: vec![0; top.len()], lowered: Vec::new() };
    let mut is_won = false;
    for index in 0..positions as usize {
        table.lowered.clear();
        is_won = table.reaches_lost(index, table.stacks.partition_point(|&stack| stack == 0));
        table.lost.set(index, !is_won);
        visit(&table.stacks, Outcome::win_if(is_won));
        countdown.advance(1)?;
        let stacks = &mut table.stacks;
        let can_rise = |&i: &usize| {
            stacks[i] < top[i] && stacks.get(i + 1).is_none_or(|&next| stacks[i] < next)
        };
        if let Some(raised) = (0..top.len()).find(can_rise) {
            stacks[raised] += 1;
            stacks[..raised].fill(0);
        }
    }
    Ok(is_won.then_some(table.lowered))
}

/// For each stack and height, the ascending ways to fill the stacks before it within `top`.
fn count_ways(top: &[u64], meter: &mut Meter) -> Result<Vec<Vec<u64>>, Limit> {
    let mut ways: Vec<Vec<u64>> = Vec::new();
    for &height in top {
        let mut row = meter.filled(0, height + 1)?;
        let mut lower = ways.last().map_or(&[1][..], Vec::as_slice).iter();
        let mut total = 0_u64;
        row.fill_with(|| {
            total = total.saturating_add(*lower.next().unwrap_or(&0));
            total
        });
        ways.push(row);
    }
    Ok(ways)
}

/// A bound on the distinct options of any position up to `top`.
fn most_options(game: &Slow, top: &[u64]) -> u64 {
    let count = top.iter().filter(|&&stack| stack > 0).count() as u64;
    let choose = |size: u64| {
        (1..=size.min(count - size))
            .try_fold(1_u64, |ways, i| Some(ways.checked_mul(count + 1 - i)? / i))
    };
    let subsets =
        game.sizes.up_to(count).iter().try_fold(0_u64, |sum, size| sum.checked_add(choose(size)?));
    // Among equal stacks it matters only how many are chosen.
    let heights = top[top.len() - 1].min(count).max(1);
    subsets.unwrap_or(u64::MAX).min((count.div_ceil(heights) + 1).saturating_pow(heights as u32))
}

/// The outcomes so far, indexed by rank in colexicographic order.
struct Table<'a> {
    game: &'a Slow,
    /// `ways[i][h]` counts the ways to fill the stacks before stack i when that one has height h.
    /// So the rank falls by `ways[i][h − 1]` when stack i loses a token.
    ways: Vec<Vec<u64>>,
    lost: &'a mut BitSlice<u8, Lsb0>,
    stacks: Vec<u64>,
    lowered: Vec<usize>,
}

impl Table<'_> {
    /// Whether lowering some more stacks, from `first` on, completes a move to a lost position.
    fn reaches_lost(&mut self, mut rank: usize, first: usize) -> bool {
        let size = self.lowered.len();
        if size + (self.stacks.len() - first) < self.game.smallest() {
            return false;
        }
        if first == self.stacks.len() || size as u64 == self.game.sizes.largest() {
            return self.game.sizes.contains(size as u64) && self.lost[rank];
        }
        // Of equal stacks the first ones are lowered, which keeps the position ascending.
        let height = self.stacks[first];
        let end = first + self.stacks[first..].iter().take_while(|&&stack| stack == height).count();
        for next in first..=end {
            if self.reaches_lost(rank, end) {
                return true;
            }
            if next == end || self.lowered.len() as u64 == self.game.sizes.largest() {
                break;
            }
            rank -= self.ways[next][height as usize - 1] as usize;
            self.lowered.push(next);
        }
        self.lowered.truncate(size);
        false
    }
}
