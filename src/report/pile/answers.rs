//! Answers about one pile, or a sum of piles.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Not;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::ask::{AnyRules, PileSolution, SumSolution, Winning};
use crate::families::heaps::{Break, MAX_LISTED_HEAP};
use crate::families::pile::{Pile, Sequence};
use crate::input::Digits;
use crate::lookup::Outcome;
use crate::report::text::json::Quoted;
use crate::report::text::sheet::Row;
use crate::support::Natural;
use crate::support::words::{answer_line, joined};

/// Who wins a pile, and by which moves. It prints as the moves, or `0` if there is none.
#[derive(Serialize)]
pub struct PileAnswer {
    pile: Quoted<Digits>,
    outcome: Quoted<Outcome>,
    #[serde(flatten)]
    winning: Winning,
    #[serde(skip_serializing_if = "Not::not")]
    partial: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<u64>,
}

impl PileAnswer {
    pub fn new(pile: Digits, solution: PileSolution) -> Self {
        let PileSolution { outcome, winning, is_partial: partial, grundy, remoteness } = solution;
        Self { pile: Quoted(pile), outcome: Quoted(outcome), winning, partial, grundy, remoteness }
    }
}

/// What to tell of a list of moves that is partial.
pub fn partial_in_words() -> String {
    format!("on a heap above {MAX_LISTED_HEAP}, only the first winning split of each take is given")
}

impl fmt::Display for PileAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.winning.fmt(f)
    }
}

impl fmt::Display for Winning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Takes(takes) => answer_line(takes),
            Self::Breaks(moves) => answer_line(moves),
        })
    }
}

impl Serialize for Winning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let made = |Break { take, leaves }: &Break| Made::new(None, *take, Some(leaves.clone()));
        match self {
            Self::Takes(takes) => serializer.collect_map([("takes", takes)]),
            Self::Breaks(moves) => {
                serializer.collect_map([("moves", Vec::from_iter(moves.iter().map(made)))])
            }
        }
    }
}

#[derive(Serialize)]
struct Made {
    /// People count piles from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    take: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Vec<Quoted<Natural>>>,
}

impl Made {
    fn new(index: Option<usize>, take: u64, leaves: Option<Vec<Natural>>) -> Self {
        Self { index, take, leaves: leaves.map(|heaps| heaps.into_iter().map(Quoted).collect()) }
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
        object.serialize_entry(&Quoted(self.1), &self.2)?;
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
    rules: &'a AnyRules,
    #[serde(skip)]
    piles: &'a [Pile],
    outcome: Quoted<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    moves: Vec<Made>,
    #[serde(skip_serializing_if = "Not::not")]
    partial: bool,
}

impl<'a> SumOfPiles<'a> {
    pub fn new(rules: &'a AnyRules, piles: &'a [Pile], sum: SumSolution) -> Self {
        let SumSolution { outcome, grundy, moves, is_partial: partial } = sum;
        let made = |(pile, take, leaves)| Made::new(Some(pile + 1), take, leaves);
        let moves = moves.into_iter().map(made).collect();
        Self { rules, piles, outcome: Quoted(outcome), grundy, moves, partial }
    }
}

impl fmt::Display for SumOfPiles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_bans = self.rules.takes().is_ok_and(|rules| rules.is_no_repeat());
        let bans = if has_bans { " Each pile keeps its own ban." } else { "" };
        let verdict = if self.outcome.0.is_win() { "wins" } else { "loses" };
        let value = self.grundy.map(|value| format!(": the Grundy value is {value}"));
        writeln!(f, "{}{bans}", self.rules.in_words())?;
        write!(f, "The player to move {verdict}{}.", value.unwrap_or_default())?;
        for Made { index, take, leaves } in &self.moves {
            let index = index.unwrap_or(1);
            let leaves = leaves.as_deref().map(|heaps| match heaps {
                [] => ", and leave nothing".into(),
                _ => format!(", and leave {}", joined(heaps, " + ")),
            });
            let size = &self.piles[index - 1].size;
            write!(
                f,
                "\nTake {take} from pile {index} (of size {size}){}.",
                leaves.unwrap_or_default()
            )?;
        }
        if self.partial {
            write!(f, "\nThere may be more: {}.", partial_in_words())
        } else {
            Ok(())
        }
    }
}
