//! How a game on stacks is named, and how it looks.

use super::{Building, Circular, Slow, StackGame, StackSolver};
use crate::engine::{AnyGame, Family, Objection, PlayedOn, Player, Words, WrittenPosition, nim};
use crate::families::Entry;
use crate::input::read_stacks;
use crate::support::notation::number;
use crate::support::words::joined;
use crate::support::{Budget, Meter, Natural, Refusal, invalid};

pub(in crate::families) const ENTRY: Entry =
    Entry { names: "circular:K, slow:A, building:T", read };

fn read(name: &str, is_misere: bool, budget: Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>> {
    fn any<G: StackGame<Position: Send> + Send + 'static>(
        game: G,
        is_misere: bool,
        budget: Budget,
    ) -> Box<dyn AnyGame> {
        <dyn AnyGame>::new(StackSolver::new(game, is_misere, budget))
    }
    let (word, parameter) = name.split_once(':').unwrap_or((name, ""));
    let window = |window: u64| Circular { window: window.try_into().unwrap_or(usize::MAX) };
    let game = match word {
        "circular" => number(parameter, 1).map(|it| any(window(it), is_misere, budget)),
        "slow" => parameter.parse().map(|sizes| any(Slow { sizes }, is_misere, budget)),
        "building" => {
            number(parameter, 0).map(|tokens| any(Building { tokens }, is_misere, budget))
        }
        _ => return None,
    };
    let missing = || invalid!(Malformed, "the number after the name is missing, as in {word}:2");
    Some(if parameter.is_empty() { missing() } else { game })
}

/// The tallest stack that is drawn, and the most stacks.
const MAX_DRAWN: u64 = 40;

impl<G: StackGame<Position: Send> + Send + 'static> Family for G {
    const PLAYED_ON: PlayedOn = PlayedOn::Stacks;
    const WORDS: Words = Words::MOVE_TO;

    fn name(&self) -> String {
        self.notation()
    }

    fn moves_in_words(&self) -> String {
        self.in_words()
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<G::Position, Refusal> {
        let stacks = given.stacks()?.iter().map(Natural::to_stack);
        self.start(&stacks.collect::<Result<Vec<_>, _>>()?)
    }

    fn nim_heaps(&self, at: &G::Position) -> Option<Vec<u64>> {
        self.is_nim(at).then(|| at.as_ref().into())
    }

    fn nim_move(&self, at: &G::Position, heap: usize, left: u64) -> Option<Vec<u64>> {
        Some(nim::lowered(at.as_ref(), (heap, left)))
    }

    fn drawing(&self, position: &G::Position) -> String {
        let stacks = position.as_ref();
        let mut text = format!("Stacks: {}", self.summary(position));
        text.extend(G::remark(position).map(|remark| format!(" ({remark})")));
        if stacks.iter().copied().chain([stacks.len() as u64]).all(|size| size <= MAX_DRAWN) {
            for &stack in stacks {
                text += format!("\n  {stack:>2} {}", "o".repeat(stack as usize)).trim_end();
            }
        }
        text
    }

    fn summary(&self, position: &G::Position) -> String {
        joined(position.as_ref(), " ")
    }

    fn pieces(&self, position: &G::Position) -> Option<Vec<u64>> {
        Some(position.as_ref().into())
    }

    fn is_on_circle(&self) -> bool {
        G::IS_ON_CIRCLE
    }

    fn move_name(&self, _: &G::Position, next: &Vec<u64>) -> String {
        joined(next, " ")
    }

    fn read_move(&self, position: &G::Position, entry: &str) -> Result<Vec<u64>, Objection> {
        let count = position.as_ref().len();
        match read_stacks(entry) {
            Ok(next) if self.is_legal(position, Player::Left, &next) => Ok(next),
            Ok(next) if next.len() == count => {
                Err(Objection::Illegal(format!("No move leads there. {}", self.in_words())))
            }
            Ok(_) => Err(Objection::Illegal(format!(
                "Type all {count} stacks as your move leaves them."
            ))),
            Err(_) => Err(Objection::NoMove),
        }
    }
}
