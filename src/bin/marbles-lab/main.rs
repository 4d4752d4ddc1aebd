//! Solves, proves, explains and plays take-away games with any rules.

mod args;
mod commands;
mod failure;
mod output;
#[path = "../common/patient.rs"]
mod patient;
mod piles;
mod stacks;
mod streams;
mod svg;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Command;
use clap::error::ErrorKind;

use failure::{Failure, Result};
use output::Output;

const ABOUT_RULES: &str = "\
RULES is TAKES[/no-repeat][/misere], where TAKES is like 2,4,7 or 1-3,7; or one of
  marbles:K         1-K/no-repeat: never the amount that the opponent has just taken
  misere-marbles:K  1-K/no-repeat/misere: the same, but a player with no legal take wins
  bachet:K          1-K: whoever takes the last one wins
  match-picking:K   1-K/misere: whoever takes the last one loses";

const ABOUT_STATUS: &str = "\
Exit status: 0 answered, 1 bad input or a failed read or write, 2 bad command line,
3 not known within the budget.";

fn cli() -> Command {
    Command::new("marbles-lab")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solve, prove, explain and play take-away games")
        .after_help(format!(
            "{ABOUT_RULES}\n\nExample:\n  marbles-lab explain marbles:5 37\n\n{ABOUT_STATUS}"
        ))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args(args::common())
        .subcommands(commands::ALL.iter().map(|(command, _)| command()))
}

fn run() -> Result {
    let matches = match cli().try_get_matches() {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            error.exit()
        }
        Err(error) if error.use_stderr() => return Err(error.into()),
        Err(help) => return Ok(help.print()?),
    };
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    let (_, run) = commands::ALL
        .iter()
        .find(|(command, _)| command().get_name() == name)
        .expect("clap knows it");
    let mut out = Output::new(matches.get_flag("json"));
    let result = run(matches, &mut out);
    // The answers before a failure are still printed.
    out.flush()?;
    result
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            output::say(&failure);
            failure.status().into()
        }
    }
}
