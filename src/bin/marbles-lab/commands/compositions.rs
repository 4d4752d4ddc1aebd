use clap::{ArgAction, ArgMatches, Command};
use marbles::count::{Compositions, Pattern, Statistic};
use marbles::{Limit, Natural, Refusal, Set};
use serde_json::json;

use crate::{args, failure::Result, output::Output};

pub fn command() -> Command {
    args::command(
        "compositions",
        "Count the ways to write N as an ordered sum",
        "7 --carlitz --by parts",
    )
    .args([
        args::required("N", "The sum").value_parser(args::number(0, u64::MAX)),
        args::option("parts", "SET", "Only these parts, such as 1-3,7; or odd, or even")
            .value_parser(Parts::parse),
        args::flag("carlitz", "No part equals the one before"),
        args::flag("palindromic", "The parts read the same in both directions"),
        args::option(
            "avoid",
            "PARTS",
            "These parts, such as 1,2,1, never stand in a row; may be repeated",
        )
        .value_parser(substring)
        .action(ArgAction::Append),
        args::option(
            "avoid-pattern",
            "P",
            "This pattern never occurs, such as 123, 1-2-3, 1'21'' or 12-1'2'; may be repeated",
        )
        .value_parser(str::parse::<Pattern>)
        .allow_hyphen_values(true)
        .action(ArgAction::Append),
        args::option(
            "by",
            "STATISTIC",
            "Count by parts, rises, levels or drops, or by the most non-overlapping occurrences \
             of a pattern such as 12",
        )
        .value_parser(statistic),
        args::flag("to", "Print the counts for 0 to N as an OEIS b-file").conflicts_with("by"),
    ])
}

#[derive(Clone)]
enum Parts {
    Listed(Set),
    EveryOtherFrom(u64),
}

impl Parts {
    fn parse(text: &str) -> Result<Self, Refusal> {
        match text {
            "odd" => Ok(Self::EveryOtherFrom(1)),
            "even" => Ok(Self::EveryOtherFrom(2)),
            _ => text.parse().map(Self::Listed),
        }
    }
}

fn substring(text: &str) -> Result<Vec<u64>, String> {
    let part = |(place, word): (usize, &str)| {
        word.trim()
            .parse()
            .ok()
            .filter(|&part| part > 0)
            .ok_or(format!("part {place} is not a whole number from 1 up"))
    };
    (1..).zip(text.split(',')).map(part).collect()
}

fn statistic(text: &str) -> Result<Statistic, String> {
    match text {
        "parts" => Ok(Statistic::Parts),
        "rises" => Ok(Statistic::Rises),
        "levels" => Ok(Statistic::Levels),
        "drops" => Ok(Statistic::Drops),
        _ if text.starts_with(|first: char| first.is_ascii_digit()) => {
            text.parse().map(Statistic::Occurrences).map_err(|refusal| refusal.to_string())
        }
        _ => Err("expected parts, rises, levels, drops, or a pattern such as 12".into()),
    }
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let (n, budget) = (args::get::<u64>(matches, "N"), args::budget(matches));
    let mut family = match args::optional(matches, "parts") {
        None => Compositions::default(),
        Some(Parts::Listed(parts)) => Compositions::default().parts(parts),
        // The set is built before the search, so it needs a check of its own.
        Some(Parts::EveryOtherFrom(_)) if n.saturating_mul(64) > budget.memory.min(1 << 32) => {
            return Err(Refusal::from(if n < 1 << 26 { Limit::Memory } else { Limit::Size }).into());
        }
        Some(Parts::EveryOtherFrom(first)) => {
            Compositions::default().parts(Set::from_iter((first..=n).step_by(2)))
        }
    };
    if matches.get_flag("carlitz") {
        family = family.carlitz();
    }
    if matches.get_flag("palindromic") {
        family = family.palindromic();
    }
    family = args::all::<Vec<u64>>(matches, "avoid")
        .iter()
        .fold(family, |family, parts| family.avoiding(parts));
    family = args::all(matches, "avoid-pattern")
        .into_iter()
        .fold(family, Compositions::avoiding_pattern);

    let json = |n: u64, count: &Natural| json!({"n": n.to_string(), "count": count.to_string()});
    if let Some(statistic) = args::optional(matches, "by") {
        let counts = (0..).zip(family.distribution(n, &statistic, budget)?);
        counts.filter(|(_, count)| count.to_u64() != Some(0)).try_for_each(
            |(value, count): (u64, _)| {
                out.answer(
                    || format!("{value} {count}"),
                    || json!({"value": value, "count": count.to_string()}),
                )
            },
        )
    } else if matches.get_flag("to") {
        (0..)
            .zip(family.counts(n, budget)?)
            .try_for_each(|(n, count)| out.answer(|| format!("{n} {count}"), || json(n, &count)))
    } else {
        let count = family.count(n, budget)?;
        out.answer(|| &count, || json(n, &count))
    }
}
