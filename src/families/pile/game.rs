//! One-pile games as a [`Ruleset`], and their solver as a [`Solve`].

use alloc::vec::Vec;

use super::condition::Name;
use super::{Pile, PileWithHistory, Rules, RulesWithHistory, Sequence, Solver};
use crate::engine::{Basis, Found, Player, Ruleset, Search, Solve};
use crate::lookup::Outcome;
use crate::support::{Refusal, invalid};

impl Ruleset for Rules {
    type Position = Pile;
    /// The amount that is taken.
    type Move = u64;

    fn moves(&self, pile: &Pile, _: Player) -> impl Iterator<Item = u64> {
        PileWithHistory::from(pile.clone()).legal_takes(self)
    }

    fn after(&self, pile: &Pile, _: Player, &take: &u64) -> Pile {
        let left = pile.after(take);
        // Where nothing reads it, the last take would only make equal positions look different.
        Pile { last: self.reads(Name::Last).then_some(take), ..left }
    }

    fn ending(&self, _: &Pile, _: Player) -> Outcome {
        Outcome::win_if(self.is_misere())
    }

    fn is_legal(&self, pile: &Pile, _: Player, &take: &u64) -> bool {
        pile.play(take, self).is_some()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn heap_bytes(&self, pile: &Pile) -> usize {
        pile.size.0.bits() as usize / 8
    }

    fn check(&self, pile: &Pile, _: Player) -> Result<u64, Refusal> {
        if self.reads(Name::Own) || self.reads(Name::First) {
            invalid!(Inapplicable, "a pile alone does not tell own or first; use solve::Solver");
        }
        PileWithHistory::from(pile.clone()).cost(self)
    }
}

impl Solver {
    fn basis(&self) -> Basis {
        if self.plain_range().is_some() { Basis::Formula } else { Basis::Search }
    }
}

impl Solve for Solver {
    type Game = RulesWithHistory;

    fn rules(&self) -> &RulesWithHistory {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<RulesWithHistory> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.forget_all();
    }

    fn winning_moves(&mut self, at: &PileWithHistory, _: Player) -> Found<Vec<u64>> {
        let basis =
            if self.is_lost_multiple(&at.pile.size) { Basis::Formula } else { self.basis() };
        Ok((self.takes_at(at)?, basis))
    }

    fn outcome(&mut self, at: &PileWithHistory, _: Player) -> Found<Outcome> {
        let basis =
            if self.is_lost_multiple(&at.pile.size) { Basis::Formula } else { self.basis() };
        Ok((Outcome::win_if(self.term(at, Sequence::Outcome)? == 1), basis))
    }

    fn grundy(&mut self, at: &PileWithHistory) -> Found<u64> {
        Ok((self.term(at, Sequence::Grundy)?, self.basis()))
    }

    fn remoteness(&mut self, at: &PileWithHistory, _: Player) -> Found<u64> {
        Ok((self.term(at, Sequence::Remoteness)?, self.basis()))
    }

    /// The largest take that wins without the ban, if any does. That is the easiest to understand.
    fn best_move(&mut self, at: &PileWithHistory, _: Player) -> Result<Option<u64>, Refusal> {
        for take in self.takes_at(at)?.into_iter().rev() {
            if !self.needs_ban(&at.pile, take)? {
                return Ok(Some(take));
            }
        }
        self.best_take_at(at)
    }
}
