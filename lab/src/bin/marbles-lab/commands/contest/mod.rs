mod check;
mod folders;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use marbles::query::{Limits, Protocol};
use marbles_lab::contest::{Answers, Language, MAX_SOURCE};
use marbles_lab::{Budget, Game};

use crate::args::{example, number};
use crate::exit::{Exit, Result};
use crate::output::{Output, note, say};
use crate::streams::Source;

/// The most piles in a test that is made or checked. All are held at once.
const MAX_Q: u64 = 2_000_000;

/// The main game as a contest problem: answer it, solve it, make tests or a package, and check outputs
#[derive(Args)]
#[command(after_help = example("contest solution --lang python"))]
pub struct Contest {
    #[command(subcommand)]
    job: Job,
    /// marbles, misere-marbles, bachet or match-picking
    #[arg(long, global = true, value_name = "NAME", default_value = "marbles")]
    game: Game,
}

#[derive(Subcommand)]
enum Job {
    /// Do what `marbles` does, for k up to 10^6 and piles of any length
    Answer {
        /// `k q` and then q piles
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Print a whole program to submit
    Solution {
        /// Java's class is Main
        #[arg(long, value_name = "LANGUAGE", value_parser = language())]
        lang: Language,
        #[arg(long, default_value = "table")]
        method: Method,
        #[command(flatten)]
        limits: Bounds,
    },
    /// Write a test set as NN.in and NN.out, and overwrite nothing
    Cases(Folder),
    /// Write a whole problem for DOMjudge or Kattis, and overwrite nothing
    Package(Folder),
    /// Check that an input keeps the limits and the layout, and that an output is right for it
    Check(check::Check),
}

#[derive(Args)]
struct Folder {
    /// The folder, which is made if it is missing
    dir: PathBuf,
    /// The same seed and limits give the same tests
    #[arg(long, value_name = "S", default_value = "1", value_parser = number(0, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    limits: Bounds,
}

#[derive(Args)]
struct Bounds {
    /// The largest k
    #[arg(long, value_name = "K", default_value_t = Limits::CONTEST.k, value_parser = number(1, 1_000_000))]
    max_k: u64,
    /// The most piles in a test
    #[arg(long, value_name = "Q", default_value_t = Limits::CONTEST.q, value_parser = number(1, MAX_Q))]
    max_q: u64,
    /// The largest pile
    #[arg(long, value_name = "N", default_value_t = Limits::CONTEST.n, value_parser = number(1, u64::MAX))]
    max_n: u64,
}

impl From<Bounds> for Limits {
    fn from(bounds: Bounds) -> Self {
        Self { k: bounds.max_k, q: bounds.max_q, n: bounds.max_n, name: "the contest" }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// One period of the answers, right for piles up to 10^18
    Table,
    /// The plain dynamic program, for piles up to --max-n
    Dp,
}

fn language() -> impl TypedValueParser<Value = Language> {
    let value =
        |Language { name, .. }| PossibleValue::new(name).aliases((name == "cpp").then_some("c++"));
    PossibleValuesParser::new(Language::ALL.map(value)).try_map(move |name| {
        Language::ALL.into_iter().find(|&it| value(it).matches(&name, false)).ok_or(name)
    })
}

impl Contest {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let game = self.game;
        if !matches!(self.job, Job::Check(_)) {
            out.refuse_json("this contest command")?;
        }
        match self.job {
            Job::Answer { file } => answer(&file, Answers::new(game, budget), out),
            Job::Solution { lang, method, limits } => {
                let limits = limits.into();
                let source = match method {
                    Method::Table => lang.table(game, limits, budget)?,
                    Method::Dp => lang.dp(game, limits).inspect(|_| note(lang.dp_note(limits)))?,
                };
                note((source.len() > MAX_SOURCE).then(|| {
                    let size = source.len().div_ceil(1 << 10);
                    let most = MAX_SOURCE >> 10;
                    format!(
                        "this has {size} KB, and most judges take {most} KB; --method dp is short"
                    )
                }));
                Ok(out.write_all(source.as_bytes())?)
            }
            Job::Cases(Folder { dir, seed, limits }) => {
                folders::write_cases(&dir, game, limits.into(), seed, budget, out)
            }
            Job::Package(Folder { dir, seed, limits }) => {
                folders::write_package(&dir, game, limits.into(), seed, budget, out)
            }
            Job::Check(check) => check.run(game, budget, out),
        }
    }
}

fn answer(path: &Path, answers: Answers, out: &mut Output) -> Result {
    let mut source = Source::open_raw(path)?;
    let is_terminal = source.is_terminal;
    if is_terminal {
        say(
            &"type k (the largest take) and q (the number of piles), such as '4 2', then each pile",
        );
    }
    let mut protocol = Protocol::new(answers, None);
    loop {
        let is_over = protocol.has_ended() || is_terminal && protocol.is_complete();
        let bytes = if is_over { &[] } else { source.fill()? };
        let length = bytes.len();
        let result = match bytes {
            [] => protocol.finish(),
            _ => protocol.feed(bytes),
        };
        source.consume(length);
        note(protocol.take_titles());
        // Another program may be waiting for these before it writes more.
        out.write_all(protocol.respondent_mut().take().as_bytes())?;
        out.flush()?;
        protocol.respondent().status()?;
        result.map_err(|error| Exit::Data(error.to_string()))?;
        if length == 0 {
            return Ok(());
        }
    }
}
