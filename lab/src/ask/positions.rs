//! The positions of a game, from text.

use std::fmt;

use marbles::query::Escaped;

use crate::engine::{AnyGame, PlayedOn, WrittenPosition};
use crate::input::{Cells, Digits, Rows};
use crate::support::words::shortened;
use crate::support::{Natural, Refusal, invalid};

/// The position that a question is about. A pile of very many digits is never converted.
#[derive(Clone)]
pub enum Subject {
    Pile(Digits),
    WrittenPosition(WrittenPosition),
}

impl Subject {
    /// It reads like "the pile 5".
    pub fn in_words(&self) -> String {
        let is_pile =
            matches!(self, Self::Pile(_) | Self::WrittenPosition(WrittenPosition::Pile(..)));
        let noun = if is_pile { "pile" } else { "position" };
        format!("the {noun} {}", shortened(&self.to_string(), 40))
    }

    pub fn into_given(self) -> Result<WrittenPosition, Refusal> {
        match self {
            Self::Pile(digits) => digits.as_str().parse::<Natural>().map(WrittenPosition::fresh),
            Self::WrittenPosition(given) => Ok(given),
        }
    }

    /// The heights, for a game on stacks below 2^64.
    pub fn heights(self) -> Result<Vec<u64>, Refusal> {
        self.into_given()?.stacks()?.iter().map(Natural::to_stack).collect()
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pile(digits) => digits.fmt(f),
            Self::WrittenPosition(given) => given.fmt(f),
        }
    }
}

/// Reads the positions in the lines of a file.
pub struct Positions {
    played_on: PlayedOn,
    pub rows: Rows,
}

impl Positions {
    pub fn new(played_on: PlayedOn) -> Self {
        let cells = match played_on {
            PlayedOn::Pile => Cells::Piles,
            PlayedOn::Stacks => Cells::Stacks,
            PlayedOn::Board | PlayedOn::Unwritten => Cells::Boards,
        };
        Self { played_on, rows: Rows::new(cells) }
    }

    /// Adds the positions of a line to `found`.
    pub fn read(&mut self, line: &str, found: &mut Vec<Subject>) -> Result<(), Refusal> {
        let played_on = self.played_on;
        self.rows.read(line, |cells| {
            let stack = |cell: &&str| cell.parse().map_err(naming("stack", cell));
            found.push(match (played_on, Digits::read(cells[0])) {
                (PlayedOn::Pile, Some(digits)) => Subject::Pile(digits),
                (PlayedOn::Stacks, _) => Subject::WrittenPosition(WrittenPosition::Stacks(
                    cells.iter().map(stack).collect::<Result<_, _>>()?,
                )),
                _ => Subject::WrittenPosition(
                    WrittenPosition::read(played_on, cells[0]).map_err(naming("pile", cells[0]))?,
                ),
            });
            Ok(())
        })
    }
}

/// Reads one position of a game, and names it if it is at fault.
pub fn position(game: &dyn AnyGame, text: &str) -> Result<WrittenPosition, Refusal> {
    let played_on = game.about().played_on;
    let read = WrittenPosition::read(played_on, text);
    if read.is_err()
        && played_on == PlayedOn::Pile
        && WrittenPosition::read(PlayedOn::Stacks, text).is_ok_and(is_several)
    {
        invalid!(
            Malformed,
            "the position '{}': a position of this game is one pile; 'sum' takes several, with spaces between them",
            Escaped(text.as_bytes())
        );
    }
    read.map_err(naming("position", text))
}

fn is_several(given: WrittenPosition) -> bool {
    given.stacks().is_ok_and(|stacks| stacks.len() > 1)
}

fn naming(noun: &str, text: &str) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.within(format_args!("the {noun} '{}'", Escaped(text.as_bytes())))
}
