use clap::{ArgMatches, Command};
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Limit, Outcome, Rules};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::{args, output::Output, piles, words};

pub fn command() -> Command {
    args::command(
        "moves",
        "List the winning takes of each pile, or 0 if there is none",
        "marbles:4 5 6 9",
    )
    .arg(args::rules())
    .args(piles::arguments())
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let mut solver = args::solver(matches);
    piles::for_each(matches, out, |pile, out| {
        let (outcome, takes) = solve(&mut solver, pile)?;
        out.answer(|| words::answer_line(&takes), || to_json(pile, outcome, &takes))
    })
}

pub fn solve(solver: &mut Solver, pile: &Pile) -> Result<(Outcome, Vec<u64>)> {
    solver
        .outcome(pile)
        .and_then(|outcome| Ok((outcome, solver.winning_takes(pile)?)))
        .map_err(Failure::of_pile(pile))
}

pub fn to_json(pile: &Pile, outcome: Outcome, takes: &[u64]) -> Value {
    json!({"pile": pile.size.to_string(), "outcome": outcome.to_string(), "takes": takes})
}

/// Refuses to list the takes of all piles up to `last` if trying them would pass the budget.
pub fn check_listing(rules: &Rules, last: u64, budget: Budget) -> Result {
    let is_by_formula = rules.game().is_some_and(|game| !game.is_no_repeat());
    if !is_by_formula && last.saturating_mul(rules.takes().len().min(last / 2)) > budget.steps {
        let what =
            format!("unknown: trying each take on each pile up to {last} would pass the budget");
        return Err(Failure::Unknown(what, Limit::Steps));
    }
    Ok(())
}
