use clap::{ArgMatches, Command};
use marbles::solve::{Sequence, Solver};
use marbles::{Budget, Period, Refusal, Rules, Unknown};
use serde_json::{Map, Value, json};

use crate::failure::{Failure, Result};
use crate::{args, output::Output, words};

pub fn command() -> Command {
    args::command(
        "period",
        "Prove the least start and period of outcomes, moves and Grundy values",
        "2,4,7",
    )
    .arg(args::rules())
    .arg(args::sequence("Only this sequence [default: all that exist]"))
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let rules: Rules = args::get(matches, "RULES");
    let only = args::optional(matches, "of");
    let exists = |sequence| sequence != Sequence::Grundy || !rules.is_misere();
    let periods = Periods::prove(&rules, args::budget(matches), |sequence| {
        only.map_or(exists(sequence), |only| sequence == only)
    })?;
    out.answer(
        || format!("{}\n{}", rules.in_words(), periods.to_text("\n")),
        || periods.to_json().into(),
    )?;
    periods.status(&rules)
}

/// What was found for each sequence, by name.
pub struct Periods(Vec<(&'static str, Result<Period, Unknown>)>);

impl Periods {
    pub fn prove(
        rules: &Rules,
        budget: Budget,
        is_wanted: impl Fn(Sequence) -> bool,
    ) -> Result<Self> {
        let mut solver = Solver::new(rules.clone(), budget);
        let mut found = Vec::new();
        for (sequence, name) in
            args::SEQUENCES.into_iter().filter(|&(sequence, _)| is_wanted(sequence))
        {
            if sequence == Sequence::Grundy {
                // Frees the first search, so that the two never hold memory at once.
                solver = Solver::new(rules.clone(), budget);
            }
            match solver.period(sequence) {
                Ok(period) => found.push((name, Ok(period))),
                Err(Refusal::Unknown(unknown)) => found.push((name, Err(unknown))),
                Err(other) => return Err(other.into()),
            }
        }
        Ok(Self(found))
    }

    pub fn to_text(&self, separator: &str) -> String {
        let lines = self.0.iter().map(|(name, found)| match found {
            Ok(Period { start, length }) => format!("{name}: start {start}, period {length}"),
            Err(unknown) => format!("{name}: unknown after {} piles", unknown.solved),
        });
        words::joined(lines, separator)
    }

    pub fn to_json(&self) -> Map<String, Value> {
        let value = |found: &Result<Period, Unknown>| match found {
            Ok(period) => json!({"start": period.start, "period": period.length}),
            Err(unknown) => json!({"unknown_up_to": unknown.solved}),
        };
        self.0.iter().map(|(name, found)| (name.to_string(), value(found))).collect()
    }

    /// Fails with the first period that is unknown.
    pub fn status(self, rules: &Rules) -> Result {
        let Some((name, unknown)) =
            self.0.into_iter().find_map(|(name, found)| Some((name, found.err()?)))
        else {
            return Ok(());
        };
        Err(Failure::of_solver(Refusal::Unknown(unknown))
            .at(format_args!("the {name} period of {rules}")))
    }
}
