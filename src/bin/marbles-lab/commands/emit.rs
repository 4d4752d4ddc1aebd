use std::path::PathBuf;

use clap::{ArgMatches, Command};
use marbles::emit::{self, Language};

use crate::failure::{Failure, Result};
use crate::{args, output::Output};

pub fn command() -> Command {
    args::command(
        "emit",
        "Write the table and its look-up as one C or Rust file",
        "1,3,4 --lang c --name tiny",
    )
    .args([
        args::rules(),
        args::option("lang", "LANGUAGE", "A C99 header, or a no_std Rust module")
            .required(true)
            .value_parser(["c", "rust"]),
        args::option("name", "PREFIX", "The start of each name in C").default_value("marbles"),
        args::output_file("The file, or - for stdout").default_value("-"),
    ])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    out.refuse_json("emit")?;
    let language =
        if args::get::<String>(matches, "lang") == "c" { Language::C } else { Language::Rust };
    let name: String = args::get(matches, "name");
    let source = emit::source(&args::get(matches, "RULES"), language, &name, args::budget(matches));
    out.save(&args::get::<PathBuf>(matches, "output"), &source.map_err(Failure::of_solver)?)
}
