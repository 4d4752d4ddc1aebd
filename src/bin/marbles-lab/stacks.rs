//! What the commands for games on several stacks share.

use std::io::{self, IsTerminal};

use clap::{Arg, ArgMatches};
use marbles::games::{Basis, StackGame};
use marbles::{Budget, Outcome};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::output::{Output, with_progress};
use crate::{args, words};

pub fn arguments() -> [Arg; 5] {
    let research = |arg: Arg| arg.help_heading("Research");
    [
        Arg::new("STACK")
            .help("The height of each stack; with --box, --stacks N may stand for them")
            .num_args(1..)
            .required_unless_present("stacks")
            .value_parser(args::number(0, u64::MAX)),
        research(args::option(
            "box",
            "H",
            "Count the lost positions whose stacks are all at most H",
        ))
        .value_parser(args::number(0, u64::MAX)),
        research(args::option(
            "stacks",
            "N",
            "The number of stacks in the box [default: as many as are given]",
        ))
        .value_parser(args::number(1, u32::MAX.into()))
        .requires("box")
        .conflicts_with("STACK"),
        research(args::flag("list", "Also list the lost positions")).requires("box"),
        research(args::flag(
            "check",
            "Also check the formula against search, and print each counterexample",
        ))
        .requires("box"),
    ]
}

/// `rules` restates the game in words.
pub fn run(game: &impl StackGame, rules: &str, matches: &ArgMatches, out: &mut Output) -> Result {
    let stacks: Vec<u64> = args::all(matches, "STACK");
    if let Some(height) = args::optional(matches, "box") {
        let count =
            args::optional(matches, "stacks").map_or(stacks.len(), |count: u64| count as usize);
        return survey(game, count, height, matches, out);
    }
    let answer = with_progress(args::budget(matches), |budget| game.solve(&stacks, budget))?;
    let text = || {
        let verdict = match &answer.winning_move {
            Some(next) => format!("wins by moving to {}", words::joined(next, " ")),
            None => "loses".into(),
        };
        let caveat = match answer.basis {
            Basis::Fitted => {
                " (a formula that agrees with search where it was checked; no proof seen)"
            }
            Basis::Conjecture => " (not proven, and too large to search within the budget)",
            _ => "",
        };
        format!("{rules}\nThe player to move {verdict}.\nBasis: {}{caveat}.", answer.basis)
    };
    out.answer(text, || {
        let next = answer.winning_move.as_deref().map(to_json);
        json!({"outcome": answer.outcome.to_string(), "move": next, "basis": answer.basis.to_string()})
    })
}

fn to_json(stacks: &[u64]) -> Value {
    stacks.iter().map(u64::to_string).collect()
}

fn survey<G: StackGame>(
    game: &G,
    count: usize,
    height: u64,
    matches: &ArgMatches,
    out: &mut Output,
) -> Result {
    let (lists, checks) = (matches.get_flag("list"), matches.get_flag("check"));
    let (mut checked, mut counterexamples) = (0_u64, 0_u64);
    let mut written = Ok(());
    let mut print = |label: &str, key: &str, stacks: &[u64], outcome: Outcome| {
        if written.is_ok() {
            let json = || json!({key: to_json(stacks), "outcome": outcome.to_string()});
            written = out.answer(|| format!("{label}{}", words::joined(stacks, " ")), json);
        }
    };
    let mut search = |budget: Budget| {
        game.census(count, height, budget, |stacks, outcome| {
            if lists && !outcome.is_win() {
                print("", "stacks", stacks, outcome);
            }
            if checks && let Some((claimed, _)) = game.formula(stacks) {
                checked += 1;
                if claimed != outcome {
                    counterexamples += 1;
                    print(
                        &format!("Counterexample, a {outcome} by search: "),
                        "counterexample",
                        stacks,
                        outcome,
                    );
                }
            }
        })
    };
    // A bar would be torn by a list on the same screen.
    let budget = args::budget(matches);
    let census = if lists && io::stdout().is_terminal() {
        search(budget)
    } else {
        with_progress(budget, search)
    }?;
    written?;

    let mut text = format!("{} of {} positions are lost", census.lost, census.positions);
    let mut json =
        json!({"lost": census.lost.to_string(), "positions": census.positions.to_string()});
    if G::IS_SYMMETRIC {
        text += &format!(" with the stacks sorted, and {} in any order", census.lost_in_any_order);
        json["lost_in_any_order"] = census.lost_in_any_order.to_string().into();
    }
    if checks {
        text += &match checked {
            0 => ".\nNo formula covers this box".into(),
            _ => format!(
                ".\nThe formula covers {checked} of the positions. Counterexamples: \
                 {counterexamples}"
            ),
        };
        json["checked"] = checked.to_string().into();
        json["counterexamples"] = counterexamples.to_string().into();
    }
    out.answer(|| text + ".", || json)
}
