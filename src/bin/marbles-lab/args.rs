//! The arguments that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use marbles::solve::{Sequence, Solver};
use marbles::{Budget, Natural, Rules};

/// Each sequence with its name in flags and JSON.
pub const SEQUENCES: [(Sequence, &str); 3] =
    [(Sequence::Outcome, "outcome"), (Sequence::Moves, "moves"), (Sequence::Grundy, "grundy")];

/// A command, with an example in its help.
pub fn command(name: &'static str, about: &'static str, example: &str) -> Command {
    Command::new(name)
        .about(about)
        .after_help(format!("Example:\n  marbles-lab {name} {example}"))
        .allow_negative_numbers(true)
}

pub fn common() -> [Arg; 3] {
    let Budget { steps, memory, .. } = Budget::default();
    [
        flag(
            "json",
            "Print one JSON object for each answer (not in play, plot, emit or completions)",
        ),
        option(
            "max-steps",
            "COUNT",
            format!("Steps for a search, such as 50G [default: {}G]", steps / 1_000_000_000),
        )
        .value_parser(|text: &str| scaled(text, 1000)),
        option(
            "max-memory",
            "BYTES",
            format!("Memory for a search, such as 4G [default: {}M]", memory >> 20),
        )
        .value_parser(|text: &str| scaled(text, 1024)),
    ]
    .map(|arg| arg.global(true).help_heading("Common options"))
}

/// Parses a number with an optional K, M, G or T, each `unit` times the last.
fn scaled(text: &str, unit: u64) -> Result<u64, &'static str> {
    let (digits, suffix) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let suffix = suffix.to_ascii_uppercase();
    let suffix = suffix.strip_suffix("IB").or(suffix.strip_suffix('B')).unwrap_or(&suffix);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == suffix);
    let value = digits
        .parse::<u64>()
        .ok()
        .zip(power)
        .and_then(|(n, power)| n.checked_mul(unit.pow(power as u32)));
    value.ok_or("expected a whole number below 2^64, which may end in K, M, G or T")
}

pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

pub fn option(name: &'static str, value: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help.into())
}

pub fn required(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help).required(true)
}

/// Parses a whole number within limits, and names them if it cannot.
pub fn number(least: u64, most: u64) -> impl TypedValueParser<Value = u64> {
    move |text: &str| {
        let most_in_words = if most == u64::MAX { "2^64 - 1".into() } else { most.to_string() };
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {least} to {most_in_words}"))
    }
}

pub fn rules() -> Arg {
    required(
        "RULES",
        "TAKES[/no-repeat][/misere] such as 1-3,7; or marbles:K, misere-marbles:K, bachet:K, \
         match-picking:K",
    )
    .value_parser(str::parse::<Rules>)
}

pub fn pile() -> Arg {
    required("N", "The size of the pile, in any number of digits")
        .value_parser(str::parse::<Natural>)
}

pub fn sequence(help: &'static str) -> Arg {
    let find = |name: String| {
        SEQUENCES.iter().find(|(_, known)| *known == name).expect("clap checked it").0
    };
    option("of", "SEQUENCE", help)
        .value_parser(PossibleValuesParser::new(SEQUENCES.map(|(_, name)| name)).map(find))
}

pub fn output_file(help: &'static str) -> Arg {
    option("output", "FILE", help).short('o').value_parser(value_parser!(PathBuf))
}

/// The value of an argument that is required or has a default.
pub fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    optional(matches, name).expect("clap requires it")
}

pub fn optional<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.get_one(name).cloned()
}

pub fn all<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Vec<T> {
    matches.get_many(name).into_iter().flatten().cloned().collect()
}

pub fn budget(matches: &ArgMatches) -> Budget {
    let default = Budget::default();
    default
        .with_steps(optional(matches, "max-steps").unwrap_or(default.steps))
        .with_memory(optional(matches, "max-memory").unwrap_or(default.memory))
}

pub fn solver(matches: &ArgMatches) -> Solver {
    Solver::new(get(matches, "RULES"), budget(matches))
}
