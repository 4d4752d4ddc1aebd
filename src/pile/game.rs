//! One-pile games as a [`Ruleset`], and their solver as a [`Solve`].

use alloc::vec::Vec;

use super::{Pile, Rules, Solver};
use crate::games::{Basis, Found, Player, Ruleset, Search, Solve};
use crate::lookup::Outcome;
use crate::search::Refusal;

impl Ruleset for Rules {
    type Position = Pile;
    /// The amount that is taken.
    type Move = u64;

    fn moves(&self, pile: &Pile, _: Player) -> impl Iterator<Item = u64> {
        pile.allowed(self)
    }

    fn after(&self, pile: &Pile, _: Player, &take: &u64) -> Pile {
        let left = pile.after(take);
        // Where it bans nothing, the last take would only make equal positions look different.
        Pile { last: left.ban(self), ..left }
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
}

impl Solver {
    fn basis(&self) -> Basis {
        if self.plain_range().is_some() { Basis::Formula } else { Basis::Search }
    }
}

impl Solve for Solver {
    type Game = Rules;

    fn rules(&self) -> &Rules {
        self.rules()
    }

    fn search(&mut self) -> &mut Search<Rules> {
        &mut self.search
    }

    fn winning_moves(&mut self, pile: &Pile, _: Player) -> Found<Vec<u64>> {
        let basis = if self.is_lost_multiple(&pile.size) { Basis::Formula } else { self.basis() };
        Ok((self.winning_takes(pile)?, basis))
    }

    fn grundy(&mut self, pile: &Pile) -> Found<u64> {
        Ok((Self::grundy(self, pile)?, self.basis()))
    }

    fn remoteness(&mut self, pile: &Pile, _: Player) -> Found<u64> {
        Ok((Self::remoteness(self, pile)?, self.basis()))
    }

    /// The largest take that wins without the ban, if any does. That is the easiest to understand.
    fn best_move(&mut self, pile: &Pile, _: Player) -> Result<Option<u64>, Refusal> {
        for take in self.winning_takes(pile)?.into_iter().rev() {
            if !self.needs_ban(pile, take)? {
                return Ok(Some(take));
            }
        }
        self.best_take(pile)
    }
}
