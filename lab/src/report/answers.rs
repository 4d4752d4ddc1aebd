//! The answers about one position of any game.

use std::fmt;

use itertools::Itertools;
use marbles::Outcome;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::text::json::Quoted;
use super::text::sheet::Row;
pub use crate::ask::Subject;
use crate::engine::{
    AnyMove, Basis, MAX_LISTED_HEAP, Sequence, Solution, TypedMove, WrittenPosition,
};

impl Subject {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match self {
            Self::WrittenPosition(WrittenPosition::Stacks(stacks)) => {
                object.serialize_entry("stacks", &Vec::from_iter(stacks.iter().map(Quoted)))
            }
            Self::WrittenPosition(WrittenPosition::Board(name)) => {
                object.serialize_entry("board", name)
            }
            pile => object.serialize_entry("pile", &Quoted(pile)),
        }
    }
}

impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.add_to(&mut object)?;
        object.end()
    }
}

fn add_move<M: SerializeMap>(mv: &AnyMove, object: &mut M) -> Result<(), M::Error> {
    match mv {
        AnyMove::Take(take) => object.serialize_entry("take", take),
        AnyMove::Break(mv) => {
            object.serialize_entry("take", &mv.take)?;
            object.serialize_entry("leaves", &Vec::from_iter(mv.leaves.iter().map(Quoted)))
        }
        AnyMove::Stacks(stacks) => {
            object.serialize_entry("stacks", &Vec::from_iter(stacks.iter().map(Quoted)))
        }
        AnyMove::Vertex(vertex) => object.serialize_entry("vertex", vertex),
        AnyMove::InPart(index, mv) => {
            // People count the parts from 1.
            object.serialize_entry("index", &(index + 1))?;
            add_move(mv, object)
        }
    }
}

impl Serialize for AnyMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        add_move(self, &mut object)?;
        object.end()
    }
}

struct Takes<'a>(&'a [AnyMove]);

impl Serialize for Takes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().filter_map(<u64 as TypedMove>::of))
    }
}

/// What to tell of a list of moves that is partial.
pub fn partial_in_words() -> String {
    format!("on a heap above {MAX_LISTED_HEAP}, only the first winning split of each take is given")
}

/// Who wins a position, and by which moves. It prints as the moves.
pub struct Answer {
    pub subject: Subject,
    pub solution: Solution<AnyMove>,
    pub lists_takes: bool,
}

impl Answer {
    /// Whether some winning splits may have been left out.
    pub fn is_partial(&self) -> bool {
        self.solution.moves.iter().any(AnyMove::is_sample)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // On a board, or on a lone stack, 0 would be a move.
        let none = match &self.subject {
            Subject::WrittenPosition(WrittenPosition::Board(_)) => "none",
            Subject::WrittenPosition(WrittenPosition::Stacks(stacks)) if stacks.len() == 1 => {
                "none"
            }
            _ => "0",
        };
        let moves = &self.solution.moves;
        if moves.is_empty() { f.write_str(none) } else { moves.iter().format(" ").fmt(f) }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Solution { outcome, moves, basis, grundy, remoteness } = &self.solution;
        let mut object = serializer.serialize_map(None)?;
        self.subject.add_to(&mut object)?;
        object.serialize_entry("outcome", &Quoted(outcome))?;
        if self.lists_takes {
            object.serialize_entry("takes", &Takes(moves))?;
        } else {
            object.serialize_entry("moves", moves)?;
        }
        if self.is_partial() {
            object.serialize_entry("partial", &true)?;
        }
        if matches!(self.subject, Subject::WrittenPosition(WrittenPosition::Stacks(_)))
            || *basis == Basis::Automaton
        {
            object.serialize_entry("basis", &Quoted(basis))?;
        }
        for (key, value) in [("grundy", grundy), ("remoteness", remoteness)] {
            value.iter().try_for_each(|value| object.serialize_entry(key, value))?;
        }
        object.end()
    }
}

impl Row for Answer {
    fn cells(&self) -> Vec<String> {
        let Solution { outcome, grundy, remoteness, .. } = &self.solution;
        let values = grundy.iter().chain(remoteness).map(u64::to_string);
        [self.subject.to_string(), outcome.to_string(), self.to_string()]
            .into_iter()
            .chain(values)
            .collect()
    }
}

/// Who wins a position. It prints as `win` or `loss`.
pub struct OutcomeOf {
    pub subject: Subject,
    pub outcome: Outcome,
    pub basis: Basis,
}

impl fmt::Display for OutcomeOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome.fmt(f)
    }
}

impl Serialize for OutcomeOf {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.subject.add_to(&mut object)?;
        object.serialize_entry("outcome", &Quoted(self.outcome))?;
        object.serialize_entry("basis", &Quoted(self.basis))?;
        object.end()
    }
}

/// A position, a sequence, and its term. It prints as the term.
pub struct Term(pub Subject, pub Sequence, pub u64);

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.2.fmt(f)
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.0.add_to(&mut object)?;
        object.serialize_entry(&Quoted(self.1), &self.2)?;
        object.end()
    }
}

impl Row for Term {
    fn cells(&self) -> Vec<String> {
        [self.0.to_string(), self.to_string()].into()
    }
}
