use clap::{ArgMatches, Command};
use marbles::count::{self, Plays};
use serde_json::json;

use crate::{args, failure::Result, output::Output};

pub fn command() -> Command {
    args::command(
        "plays",
        "Count the complete plays of a one-pile game",
        "marbles:3 20 --by-winner",
    )
    .args([
        args::rules(),
        args::required("N", "The size of the pile").value_parser(args::number(0, u64::MAX)),
        args::flag("by-winner", "Print how many plays the first and the second player win"),
    ])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let pile = args::get(matches, "N");
    let Plays { total, first_wins: first, second_wins: second, .. } =
        count::plays(&args::get(matches, "RULES"), pile, args::budget(matches))?;
    out.answer(
        || if matches.get_flag("by-winner") { format!("first {first}\nsecond {second}") } else { total.to_string() },
        || json!({"pile": pile.to_string(), "count": total.to_string(), "first_wins": first.to_string(), "second_wins": second.to_string()}),
    )
}
