use std::io::Write;

use clap::{ArgGroup, Args};
use marbles_lab::ask::{Periods, Record, Sets, Shard};
use marbles_lab::report::pile::PeriodsOfK;
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Game};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::args::{example, number, periodic};
use crate::exit::{Exit, Result};
use crate::output::{Output, progress_bar};

/// Find the periods of many games, on all cores
#[derive(Args)]
#[command(after_help = example("sweep --largest 7 --of grundy"))]
#[command(group = ArgGroup::new("family").args(["game", "largest"]).required(true))]
pub struct Sweep {
    /// List the periods of marbles, misere-marbles, bachet or match-picking for each k
    #[arg(long, value_name = "NAME", requires = "to")]
    game: Option<Game>,
    /// The last k
    #[arg(long, value_name = "K", value_parser = number(1, 1_000_000), conflicts_with = "largest")]
    to: Option<u64>,
    /// Find the longest period among all sets whose largest take is M
    #[arg(long, value_name = "M", value_parser = number(1, 64))]
    largest: Option<u64>,
    /// The sequence [default: outcome, and with --game also moves]
    #[arg(long, value_name = "SEQUENCE", value_parser = periodic())]
    of: Option<Sequence>,
    /// Do only the I-th of N shares; I may count from 1 or from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Sweep {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        // A scheduler's limits may leave no room for threads. This one then does all the work.
        let pool = ThreadPoolBuilder::new()
            .build()
            .or_else(|_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build())
            .map_err(|error| Exit::Data(format!("cannot start the sweep: {error}")))?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        if let Some((game, last)) = self.game.zip(self.to) {
            let ks = Vec::from_iter((0..shard.share(last)).map(|index| shard.job(index) + 1));
            let sequences =
                self.of.map_or(vec![Sequence::Outcome, Sequence::Moves], |only| vec![only]);
            let prove =
                |k| Ok(PeriodsOfK { k, periods: Periods::of_named(game, k, &sequences, budget)? });
            return each_k(&ks, prove, &pool, out);
        }
        let largest = self.largest.expect("clap requires one of the two");
        let sets = Sets::new(largest, shard, budget)
            .map_err(|refusal| Exit::from(refusal).with_tip("--shard splits them"))?;
        longest(&sets, self.of.unwrap_or(Sequence::Outcome), &pool, out)
    }
}

fn each_k(
    ks: &[u64],
    prove: impl Fn(u64) -> Result<PeriodsOfK> + Sync,
    pool: &ThreadPool,
    out: &mut Output,
) -> Result {
    /// How many values of k are solved before their lines are printed.
    const BATCH: usize = 32;
    let bar = progress_bar(ks.len() as u64);
    let mut status = Ok(());
    for batch in ks.chunks(BATCH) {
        let proofs = batch.par_iter().map(|&k| prove(k)).inspect(|_| bar.inc(1));
        let lines: Vec<_> = pool.install(|| proofs.collect());
        for line in lines {
            let line = line?;
            bar.suspend(|| out.answer(&line).and_then(|()| Ok(out.flush()?)))?;
            status = status.and(line.periods.status());
        }
    }
    Ok(status?)
}

fn longest(sets: &Sets, sequence: Sequence, pool: &ThreadPool, out: &mut Output) -> Result {
    let bar = progress_bar(sets.count());
    let records = (0..sets.count()).into_par_iter().map(|index| sets.solve(index, sequence));
    let record =
        pool.install(|| records.inspect(|_| bar.inc(1)).reduce(Record::default, Record::merge));
    drop(bar);
    out.answer(&record)?;
    Ok(record.status()?)
}
