//! Slow SetNim, or Slow A-Nim.

mod found;
mod rule;
mod search;

use hashbrown::HashSet;
use marbles::Outcome;
use rule::SolvedSizes;
use search::search;

use crate::engine::quantity::{Mex, Quantity, Score, Wins};
use crate::engine::rule::by_rule_or_search;
use crate::engine::{Basis, Found, Listing};
use crate::families::stacks::boxes::{Measure, Table, Visit};
use crate::families::stacks::move_list::MoveList;
use crate::families::stacks::{StackGame, Statement};
use crate::support::{Meter, Refusal, Set};

/// Slow SetNim(n, A): a move picks a size j in A, and takes one token from each of j stacks.
///
/// It is also called Slow A-Nim. Slow Exact k-Nim has A = {k}, and the slow form of Moore's Nim has A = 1 to k.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slow {
    /// A, which holds sizes from 1 to the number of stacks.
    pub sizes: Set,
}

impl Slow {
    fn smallest(&self) -> usize {
        self.sizes.runs()[0].0 as usize
    }

    /// The stacks in ascending order, without the tokens that even the longest game cannot take.
    fn reduce(&self, stacks: &[u64]) -> Vec<u64> {
        let mut cut = self.cut(stacks);
        cut.sort_unstable();
        cut
    }

    pub(super) fn cut(&self, stacks: &[u64]) -> Vec<u64> {
        let longest = self.longest_game(stacks);
        stacks.iter().map(|&stack| longest.min(stack.into()) as u64).collect()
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
        let count = stacks.len();
        let least = stacks.iter().copied().min().unwrap_or(0);
        let lowering = |place, is_alone| lowering(stacks, place, is_alone);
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
            let mut places = Self::ranked(stacks);
            places.retain(|&place| least > 0 || stacks[place] == 0);
            let longest = |place| lowering(place, false).map(|option| self.longest_game(&option));
            let most = longest(places[0]).unwrap_or(0);
            let shorter =
                places.get(places.partition_point(|&place| longest(place).unwrap_or(0) == most));
            let shorter = shorter.map_or(u128::MAX, |&place| stacks[place].into());
            let kind = |height: u128| {
                (height % 2, height < shorter, height + u128::from(height >= shorter) <= most)
            };
            let mut seen = HashSet::new();
            places.sort_unstable();
            places.reverse();
            places.retain(|&place| seen.insert(kind(stacks[place].into())));
            options.extend(places.into_iter().map(|place| lowering(place, false)));
        }
        options.extend(self.sizes.contains(count as u64).then(|| lowering(count, false)));
        options.into_iter().flatten()
    }

    /// The rule for the stacks that are not empty, with those stacks. The others play no part.
    fn rule(&self, stacks: &[u64]) -> Option<(SolvedSizes, Vec<u64>)> {
        let filled = Vec::from_iter(stacks.iter().copied().filter(|&stack| stack > 0));
        if filled.len() < self.smallest() {
            // No move is left, as on no stacks at all.
            return Some((SolvedSizes::All, Vec::new()));
        }
        Some((SolvedSizes::of(self, filled.len())?, filled))
    }

    /// A winning move from stacks that are not empty, which the rule calls won.
    fn move_by_rule(
        &self,
        rule: SolvedSizes,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Refusal> {
        let least = (0..stacks.len()).min_by_key(|&place| stacks[place]).unwrap_or(0);
        let odd = stacks.iter().filter(|&stack| stack % 2 == 1).count();
        Ok(match rule {
            // Too many stacks are odd to make them all even, so all but the least become odd.
            SolvedSizes::UpToAllButTwo if odd + 2 > stacks.len() => {
                let lowered = |(place, &stack): (usize, &u64)| {
                    stack - u64::from((stack % 2 == 1) == (place == least))
                };
                Some(stacks.iter().enumerate().map(lowered).collect())
            }
            SolvedSizes::UpToAll | SolvedSizes::UpToAllButOne | SolvedSizes::UpToAllButTwo => {
                Some(stacks.iter().map(|stack| stack & !1).collect())
            }
            SolvedSizes::AtLeast | SolvedSizes::UpToTwoOfFive => {
                for option in self.options_by_parity(stacks).chain(self.lowerings(stacks)) {
                    meter.spend(64 + 16 * stacks.len() as u64)?;
                    if matches!(self.known_outcome(&option), Some((Outcome::Loss, _))) {
                        return Ok(Some(option));
                    }
                }
                None
            }
            SolvedSizes::Found(_) => {
                self.lowerings(stacks).find(|option| rule.is_lost(self, option))
            }
            // A move changes one stack, or spares one. Above the two smallest, it matters not which.
            SolvedSizes::OneOrAllButOne => {
                let ranked = Self::ranked(stacks);
                let places = [0, 1, stacks.len() - 1].map(|rank| ranked[rank]);
                let options = [true, false].map(|is_alone| places.map(|it| (it, is_alone)));
                let options = options.into_iter().flatten();
                let mut options =
                    options.filter_map(|(it, is_alone)| lowering(stacks, it, is_alone));
                options.find(|option| rule.is_lost(self, option))
            }
            _ => self.telling_options(stacks).find(|option| rule.is_lost(self, option)),
        })
    }

    /// For each number of odd and of even stacks, the option that lowers the tallest. One of them mostly wins.
    fn options_by_parity(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        let cut = self.cut(stacks);
        let (odd, even): (Vec<_>, Vec<_>) =
            Self::ranked(stacks).into_iter().rev().partition(|&place| cut[place] % 2 == 1);
        let sizes = self.sizes.up_to(stacks.len() as u64);
        let counts = [odd.len(), even.len()];
        let least = self.smallest();
        let evens = move |a: usize| (least.saturating_sub(a)..=counts[1]).map(move |b| (a, b));
        let pairs = (0..=counts[0]).rev().flat_map(evens);
        pairs.filter(move |(a, b)| sizes.contains((a + b) as u64)).map(move |(a, b)| {
            let mut option = stacks.to_vec();
            odd[..a].iter().chain(&even[..b]).for_each(|&place| option[place] -= 1);
            option
        })
    }

    pub(super) fn known_outcome(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let (rule, filled) = self.rule(stacks)?;
        Some((Outcome::win_if(!rule.is_lost(self, &filled)), rule.basis(self, filled.len())))
    }

    fn table_of<Q: Quantity + 'static>(
        &self,
        top: &[u64],
        is_misere: bool,
        meter: &mut Meter,
    ) -> Result<Table, Refusal> {
        let game = self.clone();
        let table = search::<Q>(&self.sizes, &self.reduce(top), is_misere, meter, |_, _| {})?;
        Ok(Box::new(move |stacks| table.value(&game.reduce(stacks))))
    }

    /// The places of the stacks from the lowest up, which is how a search ranks them.
    fn ranked(stacks: &[u64]) -> Vec<usize> {
        let mut places: Vec<_> = (0..stacks.len()).collect();
        places.sort_by_key(|&place| stacks[place]);
        places
    }

    pub(super) fn stated_rule(&self, count: usize) -> Option<Statement> {
        SolvedSizes::of(self, count).map(|rule| rule.statement(self, count))
    }

    pub(super) fn table(
        &self,
        top: &[u64],
        measure: Measure,
        is_misere: bool,
        meter: &mut Meter,
    ) -> Result<Table, Refusal> {
        match measure {
            Measure::Outcome => self.table_of::<Wins>(top, is_misere, meter),
            Measure::Grundy => self.table_of::<Mex>(top, is_misere, meter),
            Measure::Remoteness => self.table_of::<Score>(top, is_misere, meter),
        }
    }

    pub(super) fn visit_cube(
        &self,
        top: &[u64],
        is_misere: bool,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        let visit = |stacks: &[u64], wins| visit(stacks, Outcome::win_if(wins == 1));
        search::<Wins>(&self.sizes, top, is_misere, meter, visit).map(drop)
    }

    /// The winning moves under normal play, by a proven rule or by search.
    pub(super) fn moves_from(
        &self,
        stacks: &[u64],
        listing: Listing,
        meter: &mut Meter,
    ) -> Found<Vec<Vec<u64>>> {
        let by_rule = |outcome: Outcome, meter: &mut Meter| match (self.rule(stacks), listing) {
            (Some((rule, filled)), Listing::OneMove) if outcome.is_win() => {
                let with_empty_stacks = |lowered: Vec<u64>| {
                    let mut next = stacks.to_vec();
                    let filled = next.iter_mut().filter(|stack| **stack > 0);
                    filled.zip(lowered).for_each(|(stack, to)| *stack = to);
                    next
                };
                Ok(self
                    .move_by_rule(rule, &filled, meter)?
                    .map(with_empty_stacks)
                    .into_iter()
                    .collect())
            }
            _ if outcome.is_win() => {
                let is_lost =
                    |option: &[u64]| matches!(self.known_outcome(option), Some((Outcome::Loss, _)));
                MoveList::filtered(self.lowerings(stacks), meter, is_lost)
            }
            _ => Ok(Vec::new()),
        };
        let by_search = |meter: &mut Meter| {
            if listing == Listing::AllMoves {
                let table = self
                    .table_of::<Wins>(stacks, false, meter)
                    .map_err(Refusal::into_lower_bound)?;
                return MoveList::filtered(self.lowerings(stacks), meter, |option| {
                    table(option) == 0
                });
            }
            let lowered =
                search::<Wins>(&self.sizes, &self.reduce(stacks), false, meter, |_, _| {})?.lowered;
            let places = Self::ranked(stacks);
            let mut next = stacks.to_vec();
            lowered.iter().for_each(|&rank| next[places[rank]] -= 1);
            Ok(if lowered.is_empty() { Vec::new() } else { vec![next] })
        };
        by_rule_or_search(self.known_outcome(stacks), meter, by_rule, |it| it.temporary(by_search))
    }

    /// The options, even where some sizes are above the number of stacks.
    fn lowerings(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> + use<> {
        self.rules().options_of(stacks).unmetered()
    }
}

/// The option that lowers the stack at `place` alone, or all but that one.
fn lowering(stacks: &[u64], place: usize, is_alone: bool) -> Option<Vec<u64>> {
    let lower = |(at, stack): (usize, &u64)| stack.checked_sub(((at == place) == is_alone).into());
    stacks.iter().enumerate().map(lower).collect()
}
