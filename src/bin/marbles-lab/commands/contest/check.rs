//! `contest check`, for a person or as a judge's checker.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use marbles::contest::{Comparison, Test, Verdict};
use marbles::query::Limits;
use marbles::{Budget, Game};

use super::Bounds;
use crate::exit::{Exit, Result};
use crate::output::Output;
use crate::streams::Source;

#[derive(Args)]
pub struct Check {
    /// The test's input, or - for stdin
    input: PathBuf,
    /// A program's output, or - for stdin
    output: Option<PathBuf>,
    /// The jury's answer. With it, tokens are compared, and a fault of the jury's gives status 3
    answer: Option<PathBuf>,
    /// Compare the tokens of each line, and skip empty lines
    #[arg(long, requires = "output")]
    tokens: bool,
    #[command(flatten)]
    limits: Bounds,
}

impl Check {
    pub fn run(self, game: Game, budget: Budget, out: &mut Output) -> Result {
        let Self { input, output, answer, tokens, limits } = self;
        let (limits, paths) =
            (Limits::from(limits), [&input].into_iter().chain(&output).chain(&answer));
        if paths.filter(|&path| path == Path::new("-")).count() > 1 {
            return Err(Exit::Usage("two of the files are -; only one can come from stdin".into()));
        }
        let comparison =
            if tokens || answer.is_some() { Comparison::Tokens } else { Comparison::Lines };
        // Room for the longest lines, with much to spare. A file may be endless.
        let most = (1 << 20) + 64 * limits.q;
        let judge = |test: &Test, path: &Path| -> Result<Verdict> {
            let (mut source, mut read, mut left) = (Source::open(path)?, Ok(()), most);
            let lines = std::iter::from_fn(|| {
                let line = source.line(most).unwrap_or_else(|exit| {
                    read = Err(exit);
                    None
                })?;
                left = left.checked_sub(1).or_else(|| {
                    read = Err(faulty(
                        path,
                        format_args!("which has over {most} lines, is too large"),
                    ));
                    None
                })?;
                Some(line)
            });
            let verdict = test.judge(game, lines, comparison, budget)?;
            read?;
            verdict.map_err(|fault| faulty(path, fault))
        };
        let blame = |what: &str, exit| match exit {
            Exit::Data(fault) if answer.is_some() => {
                Exit::Jury(format!("{what} is at fault: {fault}"))
            }
            other => other,
        };
        let bytes = Source::open(&input).and_then(|source| source.raw().read_up_to(most));
        let test = bytes
            .and_then(|bytes| Test::read(&bytes, limits).map_err(|error| faulty(&input, error)))
            .map_err(|exit| blame("the test", exit))?;
        if let Some(answer) = &answer {
            judge(&test, answer).map_err(|exit| blame("the jury's answer", exit))?;
        }
        out.answer(&output.map_or(Ok(test.verdict()), |output| judge(&test, &output))?)
    }
}

fn faulty(path: &Path, fault: impl Display) -> Exit {
    Exit::Data(format!("{}, {fault}", Source::name(path)))
}
