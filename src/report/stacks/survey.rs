//! The lost positions of a box.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use core::fmt;

use serde::Serialize;

use super::Described;
use super::notation::COLUMN;
use super::solution::in_family;
use crate::games::stacks::Tally;
use crate::games::{Misere, Player, Search};
use crate::lookup::Outcome;
use crate::report::json::{Quoted, Stacks};
use crate::report::words::joined;
use crate::search::{Budget, Natural, Refusal};

/// A search of all positions of `stacks` stacks that are at most `height`.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    pub stacks: usize,
    pub height: u64,
    /// Whether each lost position is a finding.
    pub lists: bool,
    /// Whether each position on which formula and search disagree is a finding.
    pub checks: bool,
    /// Whether only the least position of each class under the game's symmetries is listed.
    pub up_to_symmetry: bool,
    pub is_misere: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Finding<'a> {
    Lost {
        stacks: Stacks<&'a [u64]>,
        outcome: Quoted<Outcome>,
        #[serde(skip_serializing_if = "Option::is_none")]
        family: Option<u8>,
    },
    Counterexample {
        counterexample: Stacks<&'a [u64]>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Quoted<u64>>,
}

#[derive(Serialize)]
struct Check {
    checked: Quoted<u64>,
    counterexamples: Quoted<u64>,
}

impl Survey {
    pub fn csv_heading(self, game: &impl Described) -> String {
        // The empty position is lost, so it has a family if any has.
        let has_families =
            !self.is_misere && self.stacks < 64 && game.family_of(&vec![0; self.stacks]).is_some();
        let columns = (1..=self.stacks).map(|place| format!("{COLUMN}{place}"));
        joined(columns.chain(has_families.then(|| "family".into())), ",")
    }

    /// The findings are handed over one by one, since a list may be far larger than the search.
    pub fn run<G: Described>(
        self,
        game: &G,
        budget: Budget,
        mut found: impl FnMut(Finding),
    ) -> Result<Totals, Refusal> {
        let (mut check, mut classes) =
            (Check { checked: Quoted(0), counterexamples: Quoted(0) }, 0);
        let mut visit = |stacks: &[u64], outcome: Outcome| {
            if !outcome.is_win() && (!self.up_to_symmetry || is_least_of_class(game, stacks)) {
                classes += 1;
                if self.lists {
                    let family = game.family_of(stacks).filter(|_| !self.is_misere);
                    found(Finding::Lost {
                        stacks: Stacks(stacks),
                        outcome: Quoted(outcome),
                        family,
                    });
                }
            }
            if self.checks
                && let Some((claimed, _)) = game.formula(stacks)
            {
                check.checked.0 += 1;
                if claimed != outcome {
                    check.counterexamples.0 += 1;
                    found(Finding::Counterexample {
                        counterexample: Stacks(stacks),
                        outcome: Quoted(outcome),
                    });
                }
            }
        };
        let census = if self.is_misere {
            let mut tally = Tally::default();
            self.search_misere(game, budget, |stacks, outcome| {
                tally.add(stacks, outcome, G::IS_SYMMETRIC);
                visit(stacks, outcome);
            })?;
            tally.census()
        } else {
            game.census(self.stacks, self.height, budget, visit)?
        };
        Ok(Totals {
            lost: Quoted(census.lost),
            positions: Quoted(census.positions),
            lost_in_any_order: G::IS_SYMMETRIC.then_some(Quoted(census.lost_in_any_order)),
            check: self.checks.then_some(check),
            classes: self.up_to_symmetry.then_some(Quoted(classes)),
        })
    }

    /// The fast search only walks the box here. The generic one gives the outcomes.
    fn search_misere<G: Described>(
        self,
        game: &G,
        budget: Budget,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal> {
        let (mut search, mut result) = (Search::new(Misere(game.clone()), budget), Ok(()));
        game.search_box(self.stacks, self.height, budget, |stacks, _| {
            if result.is_ok() {
                let outcome =
                    game.start(stacks).and_then(|position| search.outcome(&position, Player::Left));
                result = outcome.map(|outcome| visit(stacks, outcome));
            }
        })?;
        result
    }
}

fn is_least_of_class<G: Described>(game: &G, stacks: &[u64]) -> bool {
    game.start(stacks).is_ok_and(|position| G::stacks(&game.canonical(position)) == stacks)
}

impl Finding<'_> {
    pub fn csv_row(&self) -> String {
        match *self {
            Self::Lost { stacks, family, .. } => {
                joined(stacks.0.iter().copied().chain(family.map(u64::from)), ",")
            }
            Self::Counterexample { counterexample, .. } => joined(counterexample.0, ","),
        }
    }
}

/// With `{:#}`, a lost position names its family. Without, it is bare, as scripts expect.
impl fmt::Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lost { stacks, family, .. } => {
                let family = in_family(family.filter(|_| f.alternate()));
                write!(f, "{stacks}{family}")
            }
            Self::Counterexample { counterexample, outcome } => {
                write!(f, "Counterexample, a {outcome} by search: {counterexample}")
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
        if let Some(classes) = self.classes {
            write!(f, ". Classes up to symmetry: {classes}")?;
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
