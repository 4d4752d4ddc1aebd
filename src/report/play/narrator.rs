//! The words that a game needs to be played at a terminal.

use alloc::format;
use alloc::string::String;

use crate::games::Ruleset;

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

pub trait Narrator: Ruleset {
    /// What a move is called.
    const MOVE: &str;
    const VERB: Verb;
    /// Whether a move is one word, so that a line may hold several.
    const IS_WORD: bool = false;

    fn introduction(&self) -> String;
    /// What to type for a move.
    fn instruction(&self) -> String;
    fn drawing(&self, position: &Self::Position) -> String;
    /// A position in a few words.
    fn summary(&self, position: &Self::Position) -> String;
    /// A move as it is typed.
    fn name(&self, made: &Self::Move) -> String;
    /// The legal move that an entry stands for, or the reason why there is none.
    fn read_move(&self, position: &Self::Position, entry: &str) -> Result<Self::Move, Objection>;

    /// Why the game is over, as a sentence.
    fn last_words(&self, _position: &Self::Position, is_person_stuck: bool) -> String {
        no_legal(Self::MOVE, is_person_stuck)
    }
}

pub(super) fn no_legal(noun: &str, is_person_stuck: bool) -> String {
    format!("{} have no legal {noun}.", if is_person_stuck { "You" } else { "I" })
}
