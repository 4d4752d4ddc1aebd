//! What the faces must know of a game beyond its rules: its name, and how its positions and moves look.

use super::{PlayedOn, Player, Ruleset, TypedMove, WrittenPosition};
use crate::support::{Meter, Refusal};

/// How a game's moves are spoken of in play.
#[derive(Clone, Copy)]
pub struct Words {
    /// Such as "move".
    pub noun: &'static str,
    /// Such as "take".
    pub present: &'static str,
    /// Such as "took".
    pub past: &'static str,
    /// Such as "Taking".
    pub gerund: &'static str,
    /// Whether a move is one word, so that a line may hold several.
    pub is_word: bool,
    /// Whether a move is short enough for a hint to list all that win.
    pub is_short: bool,
}

impl Words {
    /// For a move that has a short name.
    pub const PLAY: Self = Self {
        noun: "move",
        present: "play",
        past: "played",
        gerund: "Playing",
        is_word: false,
        is_short: true,
    };
    /// For a move that is named by the position that it leaves.
    pub const MOVE_TO: Self = Self {
        present: "move to",
        past: "moved to",
        gerund: "Moving to",
        is_short: false,
        ..Self::PLAY
    };
}

/// Why an entry makes no move.
pub enum Objection {
    /// It stands for a move, which is not legal for this reason.
    Illegal(String),
    /// It may still be a command.
    NoMove,
}

/// A game that every face can serve. Only the first five items are needed.
pub trait Family: Ruleset<Position: Send + 'static, Move: TypedMove> + Send + 'static {
    /// The kind of position that users write.
    const PLAYED_ON: PlayedOn;

    /// The name that reads back as this game, without `/misere`.
    fn name(&self) -> String;
    /// The moves, in a sentence or two.
    fn moves_in_words(&self) -> String;
    /// The position that was given in this game's [`PLAYED_ON`](Self::PLAYED_ON).
    fn position(
        &mut self,
        given: &WrittenPosition,
        meter: &mut Meter,
    ) -> Result<Self::Position, Refusal>;
    /// A position in a few words.
    fn summary(&self, at: &Self::Position) -> String;

    /// How its moves are spoken of.
    const WORDS: Words = Words::PLAY;

    /// The name and all the rules in words, under either kind of play.
    fn described(&self, is_misere: bool) -> [String; 2] {
        let [option, result] = if is_misere { ["/misere", "wins"] } else { ["", "loses"] };
        [self.name() + option, format!("{} A player with no move {result}.", self.moves_in_words())]
    }

    /// A title, and the moves in words that a pupil knows.
    fn for_pupils(&self) -> [String; 2] {
        [self.name(), self.moves_in_words()]
    }

    /// What to type for a move.
    fn instruction(&self) -> String {
        match Self::PLAYED_ON {
            PlayedOn::Pile => "Type how many you take.",
            PlayedOn::Stacks => "Type all the stacks as your move leaves them.",
            PlayedOn::Board | PlayedOn::Unwritten => "Type a vertex.",
        }
        .into()
    }

    /// A position as a terminal shows it.
    fn drawing(&self, at: &Self::Position) -> String {
        self.summary(at)
    }

    /// What the page draws: the size of each row, or for each vertex 0, 1 for Left's stone or 2 for Right's.
    /// Without them it shows the summary.
    fn pieces(&self, _at: &Self::Position) -> Option<Vec<u64>> {
        None
    }

    /// Whether the rows are stacks on a circle.
    fn is_on_circle(&self) -> bool {
        false
    }

    /// A move as it is typed.
    fn move_name(&self, _at: &Self::Position, mv: &Self::Move) -> String {
        mv.clone().into_any().to_string()
    }

    /// The legal move of Left that an entry stands for, or the reason why there is none.
    fn read_move(&self, at: &Self::Position, entry: &str) -> Result<Self::Move, Objection> {
        let mv = TypedMove::typed(entry).ok_or(Objection::NoMove)?;
        if self.is_legal(at, Player::Left, &mv) {
            return Ok(mv);
        }
        Err(Objection::Illegal(format!("That is not allowed. {}", self.moves_in_words())))
    }

    /// What the last mover has done, such as "took the last match", if that tells why the game is over.
    fn last_deed(&self, _at: &Self::Position) -> Option<String> {
        None
    }
}
