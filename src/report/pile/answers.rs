//! Answers about one pile, or a sum of piles.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::ask::Solution;
use crate::input::Digits;
use crate::lookup::Outcome;
use crate::pile::{Pile, Rules, Sequence, Sum};
use crate::report::text::json::{Quoted, Whole};
use crate::report::text::sheet::Row;
use crate::report::text::words::answer_line;

/// Who wins a pile, and by which takes. It prints as the takes, or `0` if there is none.
#[derive(Serialize)]
pub struct PileAnswer {
    pile: Quoted<Digits>,
    outcome: Quoted<Outcome>,
    takes: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<u64>,
}

impl PileAnswer {
    pub fn new(pile: Digits, solution: Solution<u64>) -> Self {
        let Solution { outcome, moves: takes, grundy, remoteness, .. } = solution;
        Self { pile: Quoted(pile), outcome: Quoted(outcome), takes, grundy, remoteness }
    }
}

impl fmt::Display for PileAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&answer_line(&self.takes))
    }
}

impl Row for PileAnswer {
    fn cells(&self) -> Vec<String> {
        let values = self.grundy.iter().chain(&self.remoteness).map(u64::to_string);
        let cells = [self.pile.to_string(), self.outcome.to_string(), self.to_string()];
        cells.into_iter().chain(values).collect()
    }
}

/// A pile, a sequence, and its term. It prints as the term.
pub struct Term(pub Digits, pub Sequence, pub u64);

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.2.fmt(f)
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("pile", &Quoted(&self.0))?;
        object.serialize_entry(&Quoted(self.1), &Whole(self.2.into()))?;
        object.end()
    }
}

impl Row for Term {
    fn cells(&self) -> Vec<String> {
        [self.0.to_string(), self.to_string()].into()
    }
}

#[derive(Serialize)]
pub struct SumOfPiles<'a> {
    #[serde(skip)]
    rules: &'a Rules,
    #[serde(skip)]
    piles: &'a [Pile],
    outcome: Quoted<Outcome>,
    grundy: u64,
    moves: Vec<Take>,
}

#[derive(Serialize)]
struct Take {
    /// People count piles from 1.
    index: usize,
    take: u64,
}

impl<'a> SumOfPiles<'a> {
    pub fn new(rules: &'a Rules, piles: &'a [Pile], sum: &Sum) -> Self {
        let moves = sum.moves.iter().map(|made| Take { index: made.pile + 1, take: made.take });
        Self {
            rules,
            piles,
            outcome: Quoted(sum.outcome),
            grundy: sum.grundy,
            moves: moves.collect(),
        }
    }
}

impl fmt::Display for SumOfPiles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bans = if self.rules.is_no_repeat() { " Each pile keeps its own ban." } else { "" };
        let verdict = if self.outcome.0.is_win() { "wins" } else { "loses" };
        writeln!(f, "{}{bans}", self.rules.in_words())?;
        write!(f, "The player to move {verdict}: the Grundy value is {}.", self.grundy)?;
        self.moves.iter().try_for_each(|Take { index, take }| {
            write!(f, "\nTake {take} from pile {index} (of size {}).", self.piles[index - 1].size)
        })
    }
}
