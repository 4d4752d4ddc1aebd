//! One-pile games as a [`Ruleset`].

use super::{Player, Ruleset};
use crate::lookup::Outcome;
use crate::pile::{Pile, Rules};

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
