//! A whole family in one file. In `halve` a move takes 1, or half of an even pile.

use marbles_lab::ask::{AnyGame, Entry, Family, Meter, PlayedOn, WrittenPosition};
use marbles_lab::games::{Player, Ruleset, Search};
use marbles_lab::{Refusal, RefusalKind};

pub const ENTRY: Entry = Entry {
    names: "halve",
    read: |name, is_misere, budget| {
        let solver = || Search::new(Halve, budget).with_misere(is_misere);
        (name == "halve").then(|| Ok(<dyn AnyGame>::new(solver())))
    },
};

struct Halve;

impl Ruleset for Halve {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &pile: &u64, _: Player) -> impl Iterator<Item = u64> {
        let half = (pile > 2 && pile.is_multiple_of(2)).then_some(pile / 2);
        (pile > 0).then_some(1).into_iter().chain(half)
    }

    fn after(&self, pile: &u64, _: Player, take: &u64) -> u64 {
        pile - take
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl Family for Halve {
    const PLAYED_ON: PlayedOn = PlayedOn::Pile;

    fn name(&self) -> String {
        "halve".into()
    }

    fn moves_in_words(&self) -> String {
        "Take 1, or half of an even pile.".into()
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<u64, Refusal> {
        given
            .size()?
            .to_u64()
            .ok_or(Refusal::invalid(RefusalKind::OutOfRange, "the pile must be below 2^64"))
    }

    fn summary(&self, pile: &u64) -> String {
        format!("a pile of {pile}")
    }
}
