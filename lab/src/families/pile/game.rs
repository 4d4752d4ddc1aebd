//! One-pile games as a [`Ruleset`], and their solver as a [`Solve`].

use itertools::Either;
use marbles::Outcome;
use marbles::internals::{CANDIDATES, Resistance};

use super::condition::Name;
use super::family::what_is_left;
use super::{Pile, Rules, Sequence, Solver};
use crate::engine::{Basis, ExactPeriod, Found, Player, Ruleset, Search, Solve};
use crate::input::Digits;
use crate::support::{Natural, Refusal};

impl Ruleset for Rules {
    type Position = Pile;
    /// The amount that is taken.
    type Move = u64;

    fn moves(&self, pile: &Pile, _: Player) -> impl Iterator<Item = u64> {
        self.far_takes(pile).map_or_else(|| Either::Left(pile.legal_takes(self)), Either::Right)
    }

    fn after(&self, pile: &Pile, _: Player, &take: &u64) -> Pile {
        self.without_unread(pile.after(take))
    }

    fn ending(&self, _: &Pile, _: Player) -> Outcome {
        Outcome::win_if(self.is_misere())
    }

    fn is_legal(&self, pile: &Pile, _: Player, &take: &u64) -> bool {
        pile.is_legal(take, self)
    }

    fn is_impartial(&self) -> bool {
        !self.reads(Name::Own) && !self.reads(Name::First)
    }

    fn components(&self, pile: Pile) -> Vec<Pile> {
        vec![self.without_unread(pile)]
    }

    fn heap_bytes(&self, pile: &Pile) -> usize {
        pile.size.0.bits() as usize / 8
    }

    fn check(&self, pile: &Pile, _: Player) -> Result<u64, Refusal> {
        pile.cost(self)
    }
}

impl Rules {
    /// The pile without the past that these rules do not read, which would make equal positions look different.
    pub(super) fn without_unread(&self, pile: Pile) -> Pile {
        let reads_own = self.reads(Name::Own);
        Pile {
            last: pile.last.filter(|_| reads_own || self.reads(Name::Last)),
            own: pile.own.filter(|_| reads_own),
            is_first: pile.is_first || !self.reads(Name::First),
            ..pile
        }
    }
}

impl Solver {
    pub(super) fn best_take_at(&mut self, at: &Pile) -> Result<Option<u64>, Refusal> {
        if let Some(&take) = self.takes_at(at)?.last() {
            return Ok(Some(take));
        }
        let rules = self.rules.clone();
        if let Some(mut takes) = rules.far_takes(at) {
            return Ok(takes.next());
        }
        let mut resistance = Resistance::NONE;
        for take in at.legal_takes(&rules).take(CANDIDATES) {
            let left = at.after(take);
            let winning = self.takes_at(&left)?.len() as u64;
            let legal = if rules.is_simple() {
                let fitting = rules.takes().up_to(left.size.to_u64().unwrap_or(u64::MAX));
                fitting.len() - u64::from(left.ban(&rules).is_some_and(|ban| fitting.contains(ban)))
            } else {
                left.legal_takes(&rules).count() as u64
            };
            resistance.weigh(take, winning, legal);
        }
        Ok(resistance.take)
    }

    fn basis_of_outcome(&self, at: &Pile) -> Basis {
        match self.unlisted.as_ref().is_some_and(|it| it.is_by_automaton(at)) {
            true => Basis::Automaton,
            false if self.is_lost_multiple(&at.size) => Basis::Formula,
            false => self.basis(),
        }
    }

    fn basis(&self) -> Basis {
        if self.plain_range().is_some() { Basis::Formula } else { Basis::Search }
    }
}

impl Solve for Solver {
    type Game = Rules;

    fn rules(&self) -> &Rules {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<Rules> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.forget_all();
    }

    fn winning_moves(&mut self, at: &Pile, _: Player) -> Found<Vec<u64>> {
        Ok((self.takes_at(at)?, self.basis_of_outcome(at)))
    }

    fn outcome(&mut self, at: &Pile, _: Player) -> Found<Outcome> {
        Ok((Outcome::win_if(self.term(at, Sequence::Outcome)? == 1), self.basis_of_outcome(at)))
    }

    fn grundy(&mut self, at: &Pile) -> Found<u64> {
        Ok((self.term(at, Sequence::Grundy)?, self.basis()))
    }

    fn remoteness(&mut self, at: &Pile, _: Player) -> Found<u64> {
        Ok((self.term(at, Sequence::Remoteness)?, self.basis()))
    }

    fn moves_to(&mut self, at: &Pile, value: u64) -> Result<Vec<u64>, Refusal> {
        self.takes_to(at, value)
    }

    fn tame_values(&mut self, at: &Pile) -> Result<Option<Vec<u64>>, Refusal> {
        self.if_tame(|normal| Ok(vec![normal.term(at, Sequence::Grundy)?]))
    }

    fn tame_moves(&mut self, at: &Pile, _: usize, value: u64) -> Result<Vec<u64>, Refusal> {
        Ok(self.if_tame(|normal| normal.takes_to(at, value))?.unwrap_or_default())
    }

    fn proven_period(&mut self, sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        self.exact_period(sequence)
    }

    fn equivalent_pile(&mut self, size: &Digits, sequence: Sequence) -> Result<Natural, Refusal> {
        // Without a period, a theorem may still settle this pile.
        let Ok(ExactPeriod { start, length }) = self.period_under_any_ban(sequence) else {
            return size.as_str().parse();
        };
        // It must lie past the start, and every take must fit.
        Ok(size.folded(&length, u128::from(start) + u128::from(self.search.rules().largest_take())))
    }

    fn steps_per_row(&mut self, last: u64) -> Result<u64, Refusal> {
        let cost = self.steps_per_take(last)?;
        let most = (self.meter().steps_left() / last.max(1)).min(last / 2).min(1 << 20) + 1;
        let takes = self.search.rules().numbers().iter().take_while(|&take| take <= last);
        Ok(takes.take(if cost == 0 { 0 } else { most as usize }).count() as u64 * cost)
    }

    fn what_is_left(&mut self, at: &Pile, &take: &u64) -> Result<Option<String>, Refusal> {
        let needs_ban = self.needs_ban(at, take)?;
        Ok(Some(what_is_left(self.search.rules(), at, take, needs_ban)))
    }

    /// The largest take that wins without the ban, if any does. That is the easiest to understand.
    fn best_move(&mut self, at: &Pile, _: Player) -> Result<Option<u64>, Refusal> {
        for take in self.takes_at(at)?.into_iter().rev() {
            if !self.needs_ban(at, take)? {
                return Ok(Some(take));
            }
        }
        self.best_take_at(at)
    }
}
