//! The periods of one game.

use alloc::vec::Vec;
use core::fmt;

use serde::{Serialize, Serializer};

use super::json::Whole;
use super::words::joined;
use crate::pile::{ExactPeriod, Rules, Sequence, Solver};
use crate::search::{Budget, Refusal};

/// Each sequence, with its name in text and JSON.
pub const SEQUENCES: [(Sequence, &str); 3] =
    [(Sequence::Outcome, "outcome"), (Sequence::Moves, "moves"), (Sequence::Grundy, "grundy")];

/// What was found for each sequence that was asked for.
pub struct Periods {
    rules: Rules,
    found: Vec<(&'static str, Found)>,
    first_unknown: Option<Refusal>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Proven { start: u64, period: Whole },
    Unknown { unknown_up_to: u64 },
}

impl Periods {
    /// Proves one sequence, or all that the rules have.
    pub fn of(rules: &Rules, only: Option<Sequence>, budget: Budget) -> Result<Self, Refusal> {
        let exists = |sequence| sequence != Sequence::Grundy || !rules.is_misere();
        Self::prove(rules, budget, |sequence| {
            only.map_or(exists(sequence), |only| sequence == only)
        })
    }

    pub(super) fn prove(
        rules: &Rules,
        budget: Budget,
        is_wanted: impl Fn(Sequence) -> bool,
    ) -> Result<Self, Refusal> {
        let mut solver = Solver::new(rules.clone(), budget);
        let mut periods = Self { rules: rules.clone(), found: Vec::new(), first_unknown: None };
        for (sequence, name) in SEQUENCES.into_iter().filter(|&(sequence, _)| is_wanted(sequence)) {
            if sequence == Sequence::Grundy {
                // This frees the first search, so that the two never hold memory at once.
                solver = Solver::new(rules.clone(), budget);
            }
            let found = match solver.exact_period(sequence) {
                Ok(ExactPeriod { start, length }) => Found::Proven { start, period: Whole(length) },
                Err(Refusal::Unknown(unknown)) => {
                    let unknown_up_to = unknown.solved;
                    let refusal = Refusal::Unknown(unknown)
                        .about(format_args!("the {name} period of {rules}"));
                    periods.first_unknown.get_or_insert(refusal);
                    Found::Unknown { unknown_up_to }
                }
                Err(invalid) => return Err(invalid),
            };
            periods.found.push((name, found));
        }
        Ok(periods)
    }

    /// Fails if some period is unknown.
    pub fn status(&self) -> Result<(), Refusal> {
        self.first_unknown.clone().map_or(Ok(()), Err)
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn joined(&self, separator: &str) -> impl fmt::Display {
        let lines = self.found.iter().map(|(name, found)| match found {
            Found::Proven { start, period: Whole(period) } => {
                alloc::format!("{name}: start {start}, period {period}")
            }
            Found::Unknown { unknown_up_to } => {
                alloc::format!("{name}: unknown after {unknown_up_to} piles")
            }
        });
        joined(lines, separator)
    }
}

impl fmt::Display for Periods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.rules.in_words(), self.joined("\n"))
    }
}

impl Serialize for Periods {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.found.iter().map(|(name, found)| (name, found)))
    }
}
