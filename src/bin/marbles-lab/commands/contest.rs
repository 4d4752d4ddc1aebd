use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
use marbles::contest::{Answers, Language, Test, cases, solution};
use marbles::query::{Limits, Protocol};
use marbles::{Budget, Game};

use crate::args::{example, number};
use crate::exit::{Exit, Result};
use crate::output::{Output, note, quoted, say};
use crate::streams::Source;

/// The most piles in a test that is made or checked. All are held at once.
const MAX_Q: u64 = 2_000_000;

/// The main game as a contest problem: answer it, write a solution, make tests and check outputs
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
    /// Print a whole program to submit, right for piles up to 10^18
    Solution {
        /// Java's class is Main
        #[arg(long, value_name = "LANGUAGE")]
        lang: Lang,
        #[command(flatten)]
        k: MaxK,
    },
    /// Write a test set as NN.in and NN.out, and overwrite nothing
    Cases {
        /// The folder, which is made if it is missing
        dir: PathBuf,
        /// The same seed and limits give the same tests
        #[arg(long, value_name = "S", default_value = "1", value_parser = number(0, u64::MAX))]
        seed: u64,
        #[command(flatten)]
        limits: Bounds,
    },
    /// Check that an input keeps the limits and the layout, and that an output is right for it
    Check {
        /// The test's input, or - for stdin
        input: PathBuf,
        /// A program's output, or - for stdin
        output: Option<PathBuf>,
        #[command(flatten)]
        limits: Bounds,
    },
}

#[derive(Args)]
struct MaxK {
    /// The largest k
    #[arg(long, value_name = "K", default_value_t = Limits::CONTEST.k, value_parser = number(1, 1_000_000))]
    max_k: u64,
}

#[derive(Args)]
struct Bounds {
    #[command(flatten)]
    k: MaxK,
    /// The most piles in a test
    #[arg(long, value_name = "Q", default_value_t = Limits::CONTEST.q, value_parser = number(1, MAX_Q))]
    max_q: u64,
    /// The largest pile
    #[arg(long, value_name = "N", default_value_t = Limits::CONTEST.n, value_parser = number(1, u64::MAX))]
    max_n: u64,
}

impl From<Bounds> for Limits {
    fn from(bounds: Bounds) -> Self {
        Self { k: bounds.k.max_k, q: bounds.max_q, n: bounds.max_n, name: "the contest" }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    C,
    #[value(alias = "c++")]
    Cpp,
    Python,
    Java,
    Javascript,
    Rust,
}

impl Contest {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let game = self.game;
        if !matches!(self.job, Job::Check { .. }) {
            out.refuse_json("this contest command")?;
        }
        match self.job {
            Job::Answer { file } => answer(&file, Answers::new(game, budget), out),
            Job::Solution { lang, k } => {
                let language = match lang {
                    Lang::C => Language::C,
                    Lang::Cpp => Language::Cpp,
                    Lang::Python => Language::Python,
                    Lang::Java => Language::Java,
                    Lang::Javascript => Language::JavaScript,
                    Lang::Rust => Language::Rust,
                };
                Ok(out.write_all(solution(game, k.max_k, language, budget)?.as_bytes())?)
            }
            Job::Cases { dir, seed, limits } => {
                write_cases(&dir, game, limits.into(), seed, budget, out)
            }
            Job::Check { input, output, limits } => {
                check(&input, output.as_deref(), game, limits.into(), budget, out)
            }
        }
    }
}

fn answer(path: &Path, answers: Answers, out: &mut Output) -> Result {
    let mut source = Source::open(path)?.raw();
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
        note(protocol.take_note());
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

fn write_cases(
    dir: &Path,
    game: Game,
    limits: Limits,
    seed: u64,
    budget: Budget,
    out: &mut Output,
) -> Result {
    let cases = cases(game, limits, seed, budget)?;
    let width = cases.len().to_string().len().max(2);
    let paths =
        |number: usize| ["in", "out"].map(|end| dir.join(format!("{number:0width$}.{end}")));
    if let Some(path) =
        (1..=cases.len()).flat_map(paths).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Exit::Data(format!(
            "{} exists already, so nothing was written; name another folder",
            quoted(&path)
        )));
    }
    let unwritable = |path: &Path, error: io::Error| {
        Exit::Data(format!("cannot write {}: {error}", quoted(path)))
    };
    fs::create_dir_all(dir).map_err(|error| unwritable(dir, error))?;
    let mut made = Vec::new();
    let written = (1..).zip(&cases).try_for_each(|(number, case)| {
        paths(number).into_iter().zip(case.files(budget)?).try_for_each(|(path, text)| {
            let file = File::create_new(&path).inspect(|_| made.push(path.clone()));
            file.and_then(|mut file| file.write_all(text.as_bytes()))
                .map_err(|error| unwritable(&path, error))
        })
    });
    // Half a set could be taken for a whole one.
    written.inspect_err(|_| made.iter().for_each(|path| drop(fs::remove_file(path))))?;
    Ok(writeln!(out, "Wrote {} tests to {}.", cases.len(), quoted(dir))?)
}

fn check(
    input: &Path,
    output: Option<&Path>,
    game: Game,
    limits: Limits,
    budget: Budget,
    out: &mut Output,
) -> Result {
    // Room for the longest lines, with much to spare. A file may be endless.
    let most = (1 << 20) + 64 * limits.q;
    let faulty = |path, fault: &dyn std::fmt::Display| {
        Exit::Data(format!("{}, {fault}", Source::name(path)))
    };
    if input == Path::new("-") && output == Some(input) {
        return Err(Exit::Usage(
            "INPUT and OUTPUT are both -; only one can come from stdin".into(),
        ));
    }
    let bytes = Source::open(input)?.raw().read_up_to(most)?;
    let test = Test::read(&bytes, limits).map_err(|error| faulty(input, &error))?;
    let Some(output) = output else { return out.answer(&test.verdict()) };
    let (mut source, mut read, mut left) = (Source::open(output)?, Ok(()), most);
    let lines = std::iter::from_fn(|| {
        let line = source.line(most).unwrap_or_else(|exit| {
            read = Err(exit);
            None
        })?;
        left = left.checked_sub(1).or_else(|| {
            read = Err(faulty(output, &format_args!("which has over {most} lines, is too large")));
            None
        })?;
        Some(line.trim_end_matches([' ', '\t']).to_owned())
    });
    let verdict = test.judge(game, lines, budget)?;
    read?;
    out.answer(&verdict.map_err(|fault| faulty(output, &fault))?)
}
