use clap::{ArgMatches, Command};
use marbles::solve::Pile;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::{args, output::Output, piles};

pub fn command() -> Command {
    args::command("grundy", "Print the Grundy value of each pile", "2,3,5 0 1 2 3 4 5 6")
        .arg(args::rules())
        .args(piles::arguments())
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let mut solver = args::solver(matches);
    // Misère is refused before anyone types a pile.
    solver.grundy(&Pile::fresh(0))?;
    piles::for_each(matches, out, |pile, out| {
        let value = solver.grundy(pile).map_err(Failure::of_pile(pile))?;
        out.answer(|| value, || json!({"pile": pile.size.to_string(), "grundy": value}))
    })
}
