//! Solves, proves, explains and plays take-away games with any rules.

mod args;
mod batch;
mod commands;
mod exit;
mod graph_file;
mod keyboard;
mod output;
mod positions;
mod save;
mod stacks;
mod streams;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};
use exit::{Exit, Result};
use output::Output;

const ABOUT_RULES: &str = "\
A one-pile GAME may be TAKES[/no-repeat][/misere][/if:CONDITION].
TAKES is like 2,4,7 or 1-3,7 or 2- or 1,primes. CONDITION is like 'n % t == 0 and t != last'.
A GAME on stacks may state its moves, as 'marbles-lab stacks --help' shows.
Any impartial GAME may end in /misere. These are all the games:";

const ABOUT_STATUS: &str = "\
Exit status: 0 answered, 1 bad input, a failed read or write or a refuted claim, 2 bad command line,
3 not known within the budget.";

/// Solve, prove, explain and play take-away games
#[derive(Parser)]
#[command(name = "marbles-lab", version, max_term_width = 100)]
#[command(after_help = format!("{ABOUT_RULES}{}\n\n{}\n\n{ABOUT_STATUS}", games(), args::example("explain marbles:5 37")))]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    common: args::Common,
}

fn games() -> String {
    marbles_lab::ask::FAMILIES.iter().rev().flat_map(|family| ["\n  ", family.names]).collect()
}

fn cli() -> clap::Command {
    // A negative number then gets a message about the number, and not about an unknown flag.
    fn allowing_minus(command: clap::Command) -> clap::Command {
        command.allow_negative_numbers(true).mut_subcommands(allowing_minus)
    }
    Cli::command().mut_subcommands(allowing_minus)
}

fn run() -> Result {
    let Cli { command, common } = match cli().try_get_matches() {
        Ok(matches) => Cli::from_arg_matches(&matches)?,
        Err(error) if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            error.exit()
        }
        Err(error) if error.use_stderr() => return Err(error.into()),
        Err(help) => return Ok(help.print()?),
    };
    let mut out = Output::new(common.json);
    let budget = common.budget(command.default_steps());
    let result = command.run(cli, budget, &mut out);
    // The answers before a failure are still printed.
    out.flush()?;
    output::note(common.count_steps.then(|| format!("{:?} steps were spent", args::STEPS)));
    result
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Exit::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(exit) => {
            output::say(&exit);
            exit.status().into()
        }
    }
}
