use clap::{ArgMatches, Command};
use marbles::games::Building;

use crate::{args, failure::Result, output::Output, stacks};

pub fn command() -> Command {
    args::command(
        "building",
        "Solve Building Nim: place T tokens by turns, then play Nim",
        "14 4 2 1",
    )
    .arg(
        args::required("T", "The number of tokens, those on the stacks included")
            .value_parser(args::number(0, u64::MAX)),
    )
    .args(stacks::arguments())
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let tokens = args::get(matches, "T");
    let rules = format!(
        "Building Nim: add one token a turn until the stacks hold {tokens}, then play Nim."
    );
    stacks::run(&Building { tokens }, &rules, matches, out)
}
