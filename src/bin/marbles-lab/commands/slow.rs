use clap::{ArgMatches, Command};
use marbles::Set;
use marbles::games::Slow;

use crate::{args, failure::Result, output::Output, stacks};

pub fn command() -> Command {
    args::command(
        "slow",
        "Solve Slow SetNim: take one token from each of j stacks, for a j in A",
        "2,3 3 4 4",
    )
    .arg(
        args::required("A", "How many stacks a move may take from, such as 2 or 1-3,5")
            .value_parser(str::parse::<Set>),
    )
    .args(stacks::arguments())
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let sizes: Set = args::get(matches, "A");
    let rules =
        format!("Slow SetNim: take one token from each of j stacks, for any j in {{{sizes}}}.");
    stacks::run(&Slow { sizes }, &rules, matches, out)
}
