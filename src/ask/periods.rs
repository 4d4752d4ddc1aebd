//! The periods of one game.

use alloc::vec::Vec;

use crate::pile::{ExactPeriod, Rules, Sequence, Solver};
use crate::search::{Budget, Refusal, Unknown};

/// What was found for each sequence that was asked for.
pub struct Periods {
    pub rules: Rules,
    pub found: Vec<(Sequence, Result<ExactPeriod, Unknown>)>,
}

impl Periods {
    pub fn of(rules: Rules, sequences: &[Sequence], budget: Budget) -> Result<Self, Refusal> {
        let (mut solver, mut found) = (Solver::new(rules.clone(), budget), Vec::new());
        for &sequence in sequences {
            if sequence == Sequence::Grundy {
                // This frees the first search, so that the two never hold memory at once.
                solver = Solver::new(rules.clone(), budget);
            }
            match solver.exact_period(sequence) {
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
