//! A game on stacks against the program.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::described::{Described, rules_in_words};
use super::notation::read_stacks;
use crate::games::{Misere, Player};
use crate::report::play::{Expert, Narrator, Objection, Verb};
use crate::report::words::joined;
use crate::search::{Budget, Refusal};

/// The tallest stack that is drawn, and the most stacks.
const MAX_DRAWN: u64 = 40;

/// Plays by a game's formulas and fast searches. Misère play has only the generic search.
pub struct Normal<G>(pub G, pub Budget);

impl<G: Described> Expert for Normal<G> {
    type Rules = G;

    fn rules(&self) -> &G {
        &self.0
    }

    fn winning_moves(
        &mut self,
        position: &G::Position,
        _: Player,
    ) -> Result<Vec<Vec<u64>>, Refusal> {
        let answer = self.0.at(position).solve(G::stacks(position), self.1)?;
        Ok(Vec::from_iter(answer.winning_move))
    }
}

impl<G: Described> Narrator for G {
    const MOVE: &str = "move";
    const VERB: Verb = Verb { present: "move to", past: "moved to", gerund: "Moving to" };

    fn introduction(&self) -> String {
        self.in_words()
    }

    fn instruction(&self) -> String {
        "Type all the stacks as your move leaves them.".into()
    }

    fn drawing(&self, position: &G::Position) -> String {
        let stacks = G::stacks(position);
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
        joined(G::stacks(position), " ")
    }

    fn name(&self, next: &Vec<u64>) -> String {
        joined(next, " ")
    }

    fn read_move(&self, position: &G::Position, entry: &str) -> Result<Vec<u64>, Objection> {
        let count = G::stacks(position).len();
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

impl<G: Described> Narrator for Misere<G> {
    const MOVE: &str = G::MOVE;
    const VERB: Verb = G::VERB;

    fn introduction(&self) -> String {
        rules_in_words(&self.0, true)
    }

    fn instruction(&self) -> String {
        self.0.instruction()
    }

    fn drawing(&self, position: &G::Position) -> String {
        self.0.drawing(position)
    }

    fn summary(&self, position: &G::Position) -> String {
        self.0.summary(position)
    }

    fn name(&self, next: &Vec<u64>) -> String {
        self.0.name(next)
    }

    fn read_move(&self, position: &G::Position, entry: &str) -> Result<Vec<u64>, Objection> {
        self.0.read_move(position, entry)
    }
}
