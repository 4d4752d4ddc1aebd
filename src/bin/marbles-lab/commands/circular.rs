use clap::{ArgMatches, Command};
use marbles::games::Circular;

use crate::{args, failure::Result, output::Output, stacks};

pub fn command() -> Command {
    args::command(
        "circular",
        "Solve Circular Nim: lower any stacks within K consecutive places",
        "2 3 5 4 2",
    )
    .arg(
        args::required("K", "The number of places in a window")
            .value_parser(args::number(1, u32::MAX.into())),
    )
    .args(stacks::arguments())
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let window = args::get::<u64>(matches, "K") as usize;
    let rules =
        format!("Circular Nim: lower any of the stacks in a window of {window} on the circle.");
    stacks::run(&Circular { window }, &rules, matches, out)
}
