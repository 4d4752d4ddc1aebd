//! The words that a game needs to be played at a terminal.

use alloc::string::String;

use crate::engine::{Move, Position, Solve};
use crate::support::Refusal;

/// The forms of the verb for a move, such as "take", "took" and "Taking".
pub struct Verb {
    pub present: &'static str,
    pub past: &'static str,
    pub gerund: &'static str,
}

/// Why an entry makes no move.
pub enum Objection {
    /// It stands for a move, which is not legal for this reason.
    Illegal(String),
    /// It may still be a command.
    NoMove,
}

pub trait Narrator: Solve {
    /// What a move is called.
    const MOVE: &str;
    const VERB: Verb;
    /// Whether a move is one word, so that a line may hold several.
    const IS_WORD: bool = false;
    /// Whether a move is short enough for a hint to list all that win.
    const IS_SHORT: bool = true;

    fn introduction(&self) -> String;
    /// What to type for a move.
    fn instruction(&self) -> String;
    fn drawing(&self, position: &Position<Self>) -> String;
    /// A position in a few words.
    fn summary(&self, position: &Position<Self>) -> String;
    /// A move as it is typed.
    fn name(&self, made: &Move<Self>) -> String;
    /// The legal move that an entry stands for, or the reason why there is none.
    fn read_move(&self, position: &Position<Self>, entry: &str) -> Result<Move<Self>, Objection>;

    /// What a winning move leaves and why that is lost, if the move's name does not say so.
    fn what_is_left(
        &mut self,
        _: &Position<Self>,
        _: &Move<Self>,
    ) -> Result<Option<String>, Refusal> {
        Ok(None)
    }

    /// Why the game is over, as a sentence.
    fn last_words(&self, _position: &Position<Self>, is_person_stuck: bool) -> String {
        no_legal(Self::MOVE, is_person_stuck)
    }
}

pub(in crate::report) fn no_legal(noun: &str, is_person_stuck: bool) -> String {
    format!("{} have no legal {noun}.", if is_person_stuck { "You" } else { "I" })
}
