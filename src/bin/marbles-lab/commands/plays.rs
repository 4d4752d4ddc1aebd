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
    let [total, first, second] = [total, first, second].map(|count| count.to_string());
    let by_winner = format!("first {first}\nsecond {second}");
    let pile = pile.to_string();
    out.answer(
        || if matches.get_flag("by-winner") { &by_winner } else { &total },
        || json!({"pile": pile, "count": total, "first_wins": first, "second_wins": second}),
    )
}
