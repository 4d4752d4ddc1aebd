use std::io::Write;

use clap::{ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::{args, failure::Result, output::Output};

pub fn command() -> Command {
    args::command("completions", "Print a completion script for a shell", "bash")
        .arg(args::required("SHELL", "The shell").value_parser(value_parser!(Shell)))
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    out.refuse_json("completions")?;
    // Into memory first, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(
        args::get::<Shell>(matches, "SHELL"),
        &mut crate::cli(),
        "marbles-lab",
        &mut script,
    );
    Ok(out.write_all(&script)?)
}
