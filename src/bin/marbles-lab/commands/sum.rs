use clap::{ArgMatches, Command};
use marbles::solve::{Pile, SumMove};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::{args, output::Output};

pub fn command() -> Command {
    args::command("sum", "Solve several piles, of which a turn changes one", "marbles:4 6 9@2 12")
        .arg(args::rules())
        .arg(
            args::required("PILE", "N, or N@T if the last take from this pile was T")
                .num_args(1..)
                .value_parser(str::parse::<Pile>),
        )
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let mut solver = args::solver(matches);
    let piles: Vec<Pile> = args::all(matches, "PILE");
    let sum = solver.sum(&piles).map_err(Failure::of_solver)?;
    let text = || {
        let rules = solver.rules();
        let bans = if rules.is_no_repeat() { " Each pile keeps its own ban." } else { "" };
        let verdict = if sum.outcome.is_win() { "wins" } else { "loses" };
        let mut text = format!(
            "{}{bans}\nThe player to move {verdict}: the Grundy value is {}.",
            rules.in_words(),
            sum.grundy
        );
        for SumMove { pile, take } in &sum.moves {
            text +=
                &format!("\nTake {take} from pile {} (of size {}).", pile + 1, piles[*pile].size);
        }
        text
    };
    out.answer(text, || {
        let moves: Vec<_> = sum
            .moves
            .iter()
            .map(|SumMove { pile, take }| json!({"index": pile + 1, "take": take}))
            .collect();
        json!({"outcome": sum.outcome.to_string(), "grundy": sum.grundy, "moves": moves})
    })
}
