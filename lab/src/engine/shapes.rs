//! The shapes in which people give positions and get moves. A family picks one of each, and the faces
//! know only these.
#![allow(missing_docs)]

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::input::read_any_stacks;
use crate::support::notation::number;
use crate::support::words::joined;
use crate::support::{Natural, Refusal, invalid};

/// A larger heap can have too many winning splits to list. Each take then gets its first.
pub const MAX_LISTED_HEAP: u64 = 1_000_000;

/// How a game's positions are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedOn {
    Pile,
    Stacks,
    Board,
    /// They are not: a program supplies them.
    Unwritten,
}

/// It reads like "played on stacks".
impl fmt::Display for PlayedOn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["a pile", "stacks", "a board", "positions of its own"][*self as usize])
    }
}

/// What has happened before a pile is reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// The opponent's last take.
    pub last: Option<u64>,
    /// The mover's own.
    pub own: Option<u64>,
    /// Whether the opponent began the game.
    pub is_second: bool,
}

/// A position as it was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenPosition {
    Pile(Natural, History),
    Stacks(Vec<Natural>),
    Board(String),
    Numbered(u32),
}

impl WrittenPosition {
    pub fn fresh(size: impl Into<Natural>) -> Self {
        Self::Pile(size.into(), History::default())
    }

    /// Reads `N` or `N@T`, stacks such as `3,5,4`, or a board's name.
    pub fn read(played_on: PlayedOn, text: &str) -> Result<Self, Refusal> {
        Ok(match (played_on, text.split_once('@')) {
            (PlayedOn::Pile, None) => Self::fresh(text.parse::<Natural>()?),
            (PlayedOn::Pile, Some((size, last))) => Self::Pile(
                size.parse()?,
                History { last: Some(number(last, 1)?), ..History::default() },
            ),
            (PlayedOn::Stacks, _) => Self::Stacks(read_any_stacks(text)?),
            _ => Self::Board(text.into()),
        })
    }

    /// The size, for a game in which the past plays no part.
    pub fn size(&self) -> Result<&Natural, Refusal> {
        match self {
            Self::Pile(size, history) if *history == History::default() => Ok(size),
            Self::Pile(..) => invalid!(Inapplicable, "in this game the last take does not matter"),
            _ => invalid!(Malformed, "expected a pile"),
        }
    }

    /// About the memory that it takes as a part of a sum.
    pub(crate) fn bytes(&self) -> u64 {
        let held = match self {
            Self::Pile(size, _) => size.0.bits() / 8,
            Self::Stacks(stacks) => bytes_of(stacks),
            Self::Board(name) => 32 + name.len() as u64,
            Self::Numbered(_) => 0,
        };
        size_of::<(usize, Self)>() as u64 + held
    }

    pub fn stacks(&self) -> Result<&[Natural], Refusal> {
        let Self::Stacks(stacks) = self else {
            invalid!(Malformed, "expected stacks, such as 3,5")
        };
        Ok(stacks)
    }
}

fn bytes_of(numbers: &[Natural]) -> u64 {
    numbers.iter().map(|it| 64 + it.0.bits() / 8).sum()
}

impl fmt::Display for WrittenPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pile(size, _) => size.fmt(f),
            Self::Stacks(stacks) => f.write_str(&joined(stacks, ",")),
            Self::Board(name) => f.write_str(name),
            Self::Numbered(number) => number.fmt(f),
        }
    }
}

/// A move of any game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyMove {
    Take(u64),
    Break(Break),
    /// The stacks that it leaves.
    Stacks(Vec<Natural>),
    Vertex(usize),
    /// A move in the part of a sum with this index, from 0.
    InPart(usize, Box<Self>),
}

impl AnyMove {
    /// Whether other winning splits with the same take may have been left out.
    pub fn is_sample(&self) -> bool {
        match self {
            Self::Break(mv) => mv.leaves.len() == 2 && mv.heap().is_at_least(MAX_LISTED_HEAP + 1),
            Self::InPart(_, mv) => mv.is_sample(),
            _ => false,
        }
    }

    /// About the memory that it takes in an answer.
    pub(super) fn bytes(&self) -> u64 {
        64 + match self {
            Self::Break(Break { leaves: numbers, .. }) | Self::Stacks(numbers) => bytes_of(numbers),
            Self::InPart(_, mv) => mv.bytes(),
            _ => 0,
        }
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(take) => take.fmt(f),
            Self::Break(mv) => mv.fmt(f),
            Self::Stacks(stacks) => f.write_str(&joined(stacks, ",")),
            Self::Vertex(vertex) => vertex.fmt(f),
            Self::InPart(index, mv) => write!(f, "{mv} in part {}", index + 1),
        }
    }
}

/// A family's own type of move.
pub trait TypedMove: Sized {
    /// Whether a move is only the amount that is taken.
    const IS_TAKE: bool = false;

    fn into_any(self) -> AnyMove;
    fn of(mv: &AnyMove) -> Option<Self>;
    /// The move as a person types it.
    fn typed(text: &str) -> Option<Self>;
}

/// Implements [`TypedMove`] for the type that a variant holds.
macro_rules! shaped {
    ($type:ty, $variant:ident, $typed:expr $(, $is_take:literal)?) => {
        impl TypedMove for $type {
            $(const IS_TAKE: bool = $is_take;)?

            fn into_any(self) -> AnyMove {
                AnyMove::$variant(self)
            }

            fn of(mv: &AnyMove) -> Option<Self> {
                if let AnyMove::$variant(own) = mv { Some(own.to_owned()) } else { None }
            }

            fn typed(text: &str) -> Option<Self> {
                $typed(text).ok()
            }
        }
    };
}
shaped!(u64, Take, str::parse, true);
shaped!(Break, Break, str::parse);
shaped!(Vec<Natural>, Stacks, read_any_stacks);
shaped!(usize, Vertex, str::parse);

impl TypedMove for Vec<u64> {
    fn into_any(self) -> AnyMove {
        AnyMove::Stacks(self.into_iter().map(Natural::from).collect())
    }

    fn of(mv: &AnyMove) -> Option<Self> {
        <Vec<Natural>>::of(mv)?.iter().map(Natural::to_u64).collect()
    }

    fn typed(text: &str) -> Option<Self> {
        Self::of(&<Vec<Natural>>::typed(text)?.into_any())
    }
}

impl TypedMove for AnyMove {
    fn into_any(self) -> AnyMove {
        self
    }

    fn of(mv: &AnyMove) -> Option<Self> {
        Some(mv.clone())
    }

    /// Only the game knows which shape the text has.
    fn typed(_: &str) -> Option<Self> {
        None
    }
}

/// A move that may split a heap. It is written `TAKE:A+B`, `TAKE:A` or `TAKE:0`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Break {
    pub take: u64,
    /// In ascending order, and none is empty.
    pub leaves: Vec<Natural>,
}

impl Break {
    /// The size of the heap that it is made on.
    pub fn heap(&self) -> Natural {
        Natural(self.leaves.iter().map(|heap| &heap.0).sum::<BigUint>() + self.take)
    }

    /// The move that takes from `heap`, and splits off `part` unless that is 0.
    pub(crate) fn on(heap: &Natural, take: u64, part: u64) -> Self {
        let leaves = [part.into(), Natural(&heap.0 - take - part)];
        Self { take, leaves: leaves.into_iter().filter(|heap| heap.is_at_least(1)).collect() }
    }
}

impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.take, self.leaves.first().unwrap_or(&0.into()))?;
        self.leaves.iter().skip(1).try_for_each(|heap| write!(f, "+{heap}"))
    }
}

impl FromStr for Break {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let Some((take, leaves)) = text.split_once(':') else {
            invalid!(Malformed, "a move is written TAKE:A+B, TAKE:A or TAKE:0")
        };
        let mut leaves: Vec<Natural> =
            leaves.split('+').map(|heap| heap.trim().parse()).collect::<Result<_, _>>()?;
        leaves.retain(|heap| heap.is_at_least(1));
        leaves.sort_unstable();
        Ok(Self { take: number(take.trim(), 0)?, leaves })
    }
}
