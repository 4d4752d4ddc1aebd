//! The periods of one game.

use alloc::vec::Vec;

use super::AnyRules;
use crate::families::pile::{ExactPeriod, Sequence};
use crate::support::{Budget, Refusal, Unknown};

/// What was found for each sequence that was asked for.
pub struct Periods {
    pub rules: AnyRules,
    pub found: Vec<(Sequence, Result<ExactPeriod, Unknown>)>,
}

impl Periods {
    pub fn of(rules: AnyRules, sequences: &[Sequence], budget: Budget) -> Result<Self, Refusal> {
        let (mut solver, mut found) = (rules.solver(budget), Vec::new());
        solver.meter().open();
        for &sequence in sequences {
            if let (Sequence::Grundy, AnyRules::Takes(_)) = (sequence, &rules) {
                // This frees the first search, so that the two never hold memory at once.
                solver.forget();
            }
            match solver.period(sequence) {
                Err(Refusal::Unknown(unknown)) => found.push((sequence, Err(unknown))),
                period => found.push((sequence, Ok(period?))),
            }
        }
        Ok(Self { rules, found })
    }

    /// Fails if some period is unknown.
    pub fn status(&self) -> Result<(), Refusal> {
        for (sequence, found) in &self.found {
            if let Err(unknown) = found {
                let subject = format!("the {sequence} period of {}", self.rules);
                return Err(Refusal::Unknown(unknown.clone()).about(subject));
            }
        }
        Ok(())
    }
}
