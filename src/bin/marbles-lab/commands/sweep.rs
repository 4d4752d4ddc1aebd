use std::cmp::Reverse;
use std::io::Write;

use clap::{ArgGroup, ArgMatches, Command};
use marbles::solve::{Sequence, Solver};
use marbles::{Budget, Game, Limit, Refusal, Rules, Set};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::{Map, json};

use super::period::Periods;
use crate::args;
use crate::failure::{Failure, Result};
use crate::output::{Output, progress_bar};

/// What each set counts against the budget of the whole sweep, besides having a budget of its own.
const STEPS_PER_SET: u64 = 100;
/// How many values of k are solved before their lines are printed.
const BATCH: usize = 32;

pub fn command() -> Command {
    args::command(
        "sweep",
        "Find the periods of many games, on all cores",
        "--largest 7 --of grundy",
    )
    .args([
        args::option(
            "game",
            "NAME",
            "List the periods of marbles, misere-marbles, bachet or match-picking for each k",
        )
        .value_parser(str::parse::<Game>)
        .requires("to"),
        args::option("to", "K", "The last k")
            .value_parser(args::number(1, 1_000_000))
            .conflicts_with("largest"),
        args::option(
            "largest",
            "M",
            "Find the longest period among all sets whose largest take is M",
        )
        .value_parser(args::number(1, 64)),
        args::sequence("The sequence [default: outcome, and with --game also moves]"),
        args::option("shard", "I/N", "Do only the I-th of N shares; I may count from 1 or from 0")
            .value_parser(Shard::parse),
    ])
    .group(ArgGroup::new("family").args(["game", "largest"]).required(true))
}

/// Every N-th job, so that each shard gets hard and easy ones alike.
#[derive(Clone, Copy)]
struct Shard {
    first: u64,
    stride: u64,
}

impl Shard {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| Some((i.parse::<u64>().ok()?, n.parse().ok()?)));
        match numbers {
            Some((index, stride @ 1..)) if index <= stride => {
                Ok(Self { first: index.checked_sub(1).unwrap_or(stride - 1), stride })
            }
            _ => Err("expected I/N with I at most N, such as 2/8"),
        }
    }

    /// How many of `jobs` jobs are this shard's.
    fn share(self, jobs: u64) -> u64 {
        jobs.saturating_sub(self.first).div_ceil(self.stride)
    }

    fn job(self, index: u64) -> u64 {
        self.first + index * self.stride
    }
}

struct Sweep {
    shard: Shard,
    budget: Budget,
    pool: ThreadPool,
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let shard = args::optional(matches, "shard").unwrap_or(Shard { first: 0, stride: 1 });
    // A scheduler's limits may leave no room for threads. This one then does all the work.
    let pool = ThreadPoolBuilder::new()
        .build()
        .or_else(|_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build())
        .map_err(|error| Failure::Data(format!("cannot start the sweep: {error}")))?;
    let (budget, only) = (args::budget(matches), args::optional(matches, "of"));
    let sweep = Sweep { shard, budget, pool };
    match args::optional(matches, "game") {
        Some(game) => each_k(game, args::get(matches, "to"), only, &sweep, out),
        None => {
            longest(args::get(matches, "largest"), only.unwrap_or(Sequence::Outcome), &sweep, out)
        }
    }
}

fn each_k(
    game: Game,
    last: u64,
    only: Option<Sequence>,
    Sweep { shard, budget, pool }: &Sweep,
    out: &mut Output,
) -> Result {
    let is_wanted = |sequence| only.map_or(sequence != Sequence::Grundy, |only| sequence == only);
    let ks: Vec<_> = (0..shard.share(last)).map(|index| shard.job(index) + 1).collect();
    let bar = progress_bar(ks.len() as u64);
    let mut status = Ok(());
    for batch in ks.chunks(BATCH) {
        let prove = |&k: &u64| Periods::prove(&Rules::named(game, k)?, *budget, is_wanted);
        let found: Vec<_> =
            pool.install(|| batch.par_iter().map(prove).inspect(|_| bar.inc(1)).collect());
        for (&k, periods) in batch.iter().zip(found) {
            let periods = periods?;
            let json = || {
                Map::from_iter([("k".into(), k.into())].into_iter().chain(periods.to_json())).into()
            };
            bar.suspend(|| -> Result {
                out.answer(|| format!("{game}:{k}  {}", periods.to_text("; ")), json)?;
                Ok(out.flush()?)
            })?;
            status = status.and(periods.status(&Rules::named(game, k)?));
        }
    }
    status
}

/// A period and its takes. Among equal periods the fewest takes rank highest, then the smallest.
type Candidate = (u64, Reverse<(usize, Vec<u64>)>);

/// The result of some sets. Merging is commutative, so threads cannot change it.
#[derive(Default)]
struct Record {
    best: Option<Candidate>,
    unknown: u64,
    lacks_memory: bool,
}

impl Record {
    fn merge(self, other: Self) -> Self {
        Self {
            best: self.best.max(other.best),
            unknown: self.unknown + other.unknown,
            lacks_memory: self.lacks_memory || other.lacks_memory,
        }
    }
}

fn longest(
    largest: u64,
    sequence: Sequence,
    Sweep { shard, budget, pool }: &Sweep,
    out: &mut Output,
) -> Result {
    let sets = shard.share(1 << (largest - 1));
    if sets > budget.steps / STEPS_PER_SET {
        let what = format!(
            "unknown: {sets} sets would pass the budget, so none was tried; --shard splits them"
        );
        return Err(Failure::Unknown(what, Limit::Steps));
    }
    let bar = progress_bar(sets);
    let solve = |index| {
        let members = shard.job(index) | 1 << (largest - 1);
        let takes: Vec<_> = (1..=largest).filter(|take| members >> (take - 1) & 1 == 1).collect();
        let rules = Rules::new(Set::from_iter(takes.iter().copied()));
        bar.inc(1);
        match rules.and_then(|rules| Solver::new(rules, *budget).period(sequence)) {
            Ok(period) => Record {
                best: Some((period.length, Reverse((takes.len(), takes)))),
                ..Record::default()
            },
            Err(refusal) => {
                let lacks_memory =
                    matches!(refusal, Refusal::Unknown(unknown) if unknown.limit == Limit::Memory);
                Record { best: None, unknown: 1, lacks_memory }
            }
        }
    };
    let Record { best, unknown, lacks_memory } = pool
        .install(|| (0..sets).into_par_iter().map(solve).reduce(Record::default, Record::merge));
    drop(bar);

    let (period, takes) = best.map(|(period, Reverse((_, takes)))| (period, takes)).unzip();
    let text = || match period.zip(takes.as_ref()) {
        Some((period, takes)) => format!(
            "The longest period is {period}, for the takes {}. Sets solved: {}.",
            crate::words::joined(takes, ","),
            sets - unknown
        ),
        None => "No set was solved.".into(),
    };
    out.answer(text, || {
        let (sets, unknown) = (sets.to_string(), unknown.to_string());
        json!({"period": period, "takes": takes, "sets": sets, "unknown": unknown})
    })?;
    if unknown > 0 {
        let what = format!(
            "unknown: {unknown} of {sets} sets have no proven period, and may have a longer one"
        );
        return Err(Failure::Unknown(
            what,
            if lacks_memory { Limit::Memory } else { Limit::Steps },
        ));
    }
    Ok(())
}
