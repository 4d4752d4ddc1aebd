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

/// Reads the positions that some arguments give. Bare numbers are the stacks of one position where they can
/// mean nothing else, and `are_parts` says that they may be the parts of a sum.
pub fn positions(
    game: &dyn AnyGame,
    words: &[String],
    are_parts: bool,
) -> Result<Vec<WrittenPosition>, Refusal> {
    let each = words.iter().map(|word| position(game, word)).collect::<Result<Vec<_>, _>>()?;
    let Ok(rules) = game.stacks() else { return Ok(each) };
    if each.len() < 2 || each.iter().cloned().any(is_several) {
        return Ok(each);
    }
    let stacks = || each.iter().flat_map(|it| it.stacks().unwrap_or_default()).cloned().collect();
    let least = rules.least_stacks();
    match (least, rules.has_symmetry()) {
        (1, false) => Ok(each),
        (1, true) if are_parts => Ok(each),
        (_, has_symmetry) if least > 1 && (has_symmetry || each.len() <= least) => {
            Ok(vec![WrittenPosition::Stacks(stacks())])
        }
        _ => invalid!(
            Malformed,
            "'{}' may be one position or several; write the stacks of each with commas, as in {}, or give one a line on stdin",
            shortened(&words.join(" "), 40),
            shortened(&words.join(","), 40)
        ),
    }
}

/// Reads arguments that are all the stacks of one position, with spaces or commas between them.
pub fn stacks(game: &dyn AnyGame, words: &[String]) -> Result<Vec<Natural>, Refusal> {
    // A comma at the end of a word only parts it from the next.
    let each = words.iter().map(|word| word.strip_suffix(',').unwrap_or(word));
    let each = each.map(|word| position(game, word)).collect::<Result<Vec<_>, _>>()?;
    if each.len() > 1 && each.iter().cloned().any(is_several) {
        invalid!(
            Malformed,
            "the stacks of one position have spaces between them all, or commas; 'moves' takes several positions"
        );
    }
    Ok(each.iter().flat_map(|it| it.stacks().unwrap_or_default()).cloned().collect())
}

fn is_several(given: WrittenPosition) -> bool {
    given.stacks().is_ok_and(|stacks| stacks.len() > 1)
}

fn naming(noun: &str, text: &str) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.within(format_args!("the {noun} '{}'", Escaped(text.as_bytes())))
}
