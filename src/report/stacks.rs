//! Answers about the games on several stacks.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::json::{self, Quoted};
use super::words::joined;
use crate::games::{Answer, Basis, Building, Circular, Slow, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Natural, Refusal};

/// A game that can say what its rules are.
pub trait Described: StackGame {
    fn in_words(&self) -> String;
}

impl Described for Circular {
    fn in_words(&self) -> String {
        format!(
            "Circular Nim: lower any of the stacks in a window of {} on the circle.",
            self.window
        )
    }
}

impl Described for Slow {
    fn in_words(&self) -> String {
        format!(
            "Slow SetNim: take one token from each of j stacks, for any j in {{{}}}.",
            self.sizes
        )
    }
}

impl Described for Building {
    fn in_words(&self) -> String {
        format!(
            "Building Nim: add one token a turn until the stacks hold {}, then play Nim.",
            self.tokens
        )
    }
}

/// Who wins one position, and how.
#[derive(Serialize)]
pub struct Solution {
    #[serde(skip)]
    rules: String,
    outcome: Quoted<Outcome>,
    r#move: Option<Vec<Quoted<u64>>>,
    basis: Quoted<Basis>,
}

impl Solution {
    pub fn of(game: &impl Described, stacks: &[u64], budget: Budget) -> Result<Self, Refusal> {
        let Answer { outcome, winning_move, basis } = game.solve(stacks, budget)?;
        let r#move = winning_move.map(|next| next.into_iter().map(Quoted).collect());
        Ok(Self { rules: game.in_words(), outcome: Quoted(outcome), r#move, basis: Quoted(basis) })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nThe player to move ", self.rules)?;
        match &self.r#move {
            Some(next) => write!(f, "wins by moving to {}", joined(next, " "))?,
            None => f.write_str("loses")?,
        }
        let caveat = match self.basis.0 {
            Basis::Fitted => {
                " (a formula that agrees with search where it was checked; no proof seen)"
            }
            Basis::Conjecture => " (not proven, and too large to search within the budget)",
            Basis::Search | Basis::Formula => "",
        };
        write!(f, ".\nBasis: {}{caveat}.", self.basis)
    }
}

/// A search of all positions of `stacks` stacks that are at most `height`.
#[derive(Clone, Copy)]
pub struct Survey {
    pub stacks: usize,
    pub height: u64,
    /// Whether each lost position is a finding.
    pub lists: bool,
    /// Whether each position on which formula and search disagree is a finding.
    pub checks: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Finding<'a> {
    Lost {
        #[serde(serialize_with = "json::stacks")]
        stacks: &'a [u64],
        outcome: Quoted<Outcome>,
    },
    Counterexample {
        #[serde(serialize_with = "json::stacks")]
        counterexample: &'a [u64],
        outcome: Quoted<Outcome>,
    },
}

#[derive(Serialize)]
pub struct Totals {
    lost: Quoted<u64>,
    positions: Quoted<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_in_any_order: Option<Quoted<Natural>>,
    #[serde(flatten)]
    check: Option<Check>,
}

#[derive(Serialize)]
struct Check {
    checked: Quoted<u64>,
    counterexamples: Quoted<u64>,
}

impl Survey {
    /// The findings are handed over one by one, since a list may be far larger than the search.
    pub fn run<G: StackGame>(
        self,
        game: &G,
        budget: Budget,
        mut found: impl FnMut(Finding),
    ) -> Result<Totals, Refusal> {
        let mut check = Check { checked: Quoted(0), counterexamples: Quoted(0) };
        let census = game.census(self.stacks, self.height, budget, |stacks, outcome| {
            if self.lists && !outcome.is_win() {
                found(Finding::Lost { stacks, outcome: Quoted(outcome) });
            }
            if self.checks
                && let Some((claimed, _)) = game.formula(stacks)
            {
                check.checked.0 += 1;
                if claimed != outcome {
                    check.counterexamples.0 += 1;
                    found(Finding::Counterexample {
                        counterexample: stacks,
                        outcome: Quoted(outcome),
                    });
                }
            }
        })?;
        Ok(Totals {
            lost: Quoted(census.lost),
            positions: Quoted(census.positions),
            lost_in_any_order: G::IS_SYMMETRIC.then_some(Quoted(census.lost_in_any_order)),
            check: self.checks.then_some(check),
        })
    }
}

impl fmt::Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lost { stacks, .. } => f.write_str(&joined(stacks, " ")),
            Self::Counterexample { counterexample, outcome } => {
                write!(f, "Counterexample, a {outcome} by search: {}", joined(counterexample, " "))
            }
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} positions are lost", self.lost, self.positions)?;
        if let Some(lost) = &self.lost_in_any_order {
            write!(f, " with the stacks sorted, and {lost} in any order")?;
        }
        match self.check {
            None => f.write_str("."),
            Some(Check { checked: Quoted(0), .. }) => f.write_str(".\nNo formula covers this box."),
            Some(Check { checked, counterexamples }) => write!(
                f,
                ".\nThe formula covers {checked} of the positions. Counterexamples: {counterexamples}."
            ),
        }
    }
}
