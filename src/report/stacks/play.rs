//! A game on stacks against the program.

use alloc::string::String;
use alloc::vec::Vec;

use crate::engine::{Player, Solve};
use crate::families::stacks::{StackGame, StackSolver};
use crate::input::read_stacks;
use crate::report::play::{Narrator, Objection, Verb};
use crate::support::words::joined;

/// The tallest stack that is drawn, and the most stacks.
const MAX_DRAWN: u64 = 40;

impl<G: StackGame> Narrator for StackSolver<G> {
    const MOVE: &str = "move";
    const VERB: Verb = Verb { present: "move to", past: "moved to", gerund: "Moving to" };
    const IS_SHORT: bool = false;

    fn introduction(&self) -> String {
        super::rules_in_words(self)
    }

    fn instruction(&self) -> String {
        "Type all the stacks as your move leaves them.".into()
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

    fn name(&self, next: &Vec<u64>) -> String {
        joined(next, " ")
    }

    fn read_move(&self, position: &G::Position, entry: &str) -> Result<Vec<u64>, Objection> {
        let count = position.as_ref().len();
        match read_stacks(entry) {
            Ok(next) if self.rules().is_legal(position, Player::Left, &next) => Ok(next),
            Ok(next) if next.len() == count => {
                Err(Objection::Illegal(format!("No move leads there. {}", self.rules().in_words())))
            }
            Ok(_) => Err(Objection::Illegal(format!(
                "Type all {count} stacks as your move leaves them."
            ))),
            Err(_) => Err(Objection::NoMove),
        }
    }
}
