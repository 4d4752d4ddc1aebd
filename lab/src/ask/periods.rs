//! The periods of one game.

use marbles::Game;

use crate::engine::{About, AnyGame, ExactPeriod, Sequence};
use crate::families::pile::{Rules, Solver};
use crate::support::{Budget, Refusal, Unknown};

/// What was found for each sequence that was asked for.
pub struct Periods {
    pub game: About,
    pub found: Vec<(Sequence, Result<ExactPeriod, Unknown>)>,
}

impl Periods {
    /// With no sequences, it tries all that may have a period. They are one question.
    pub fn of(game: &mut dyn AnyGame, sequences: &[Sequence]) -> Result<Self, Refusal> {
        let about = game.about().clone();
        let mut found = Vec::new();
        let has_takes = game.takes().is_ok();
        let moves = has_takes.then_some(Sequence::Moves);
        let grundy = about.has_grundy_values().then_some(Sequence::Grundy);
        let all = Vec::from_iter([Sequence::Outcome].into_iter().chain(moves).chain(grundy));
        game.meter().open();
        for &sequence in if sequences.is_empty() { &all } else { sequences } {
            if sequence == Sequence::Grundy && has_takes {
                // A set of takes has a second search for these, which may need all the memory.
                game.forget();
            }
            match game.period(sequence) {
                Err(Refusal::Unknown(unknown)) => found.push((sequence, Err(unknown))),
                period => found.push((sequence, Ok(period?))),
            }
        }
        Ok(Self { game: about, found })
    }

    /// The same for one of the four named games.
    pub fn of_named(
        game: Game,
        k: u64,
        sequences: &[Sequence],
        budget: Budget,
    ) -> Result<Self, Refusal> {
        Self::of(&mut *<dyn AnyGame>::new(Solver::new(Rules::named(game, k)?, budget)), sequences)
    }

    /// Fails if some period is unknown.
    pub fn status(&self) -> Result<(), Refusal> {
        for (sequence, found) in &self.found {
            if let Err(unknown) = found {
                let subject = format!("the {sequence} period of {}", self.game.name);
                return Err(Refusal::Unknown(unknown.clone()).about(subject));
            }
        }
        Ok(())
    }
}
