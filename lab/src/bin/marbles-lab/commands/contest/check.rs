//! `contest check`, for a person or as a judge's checker.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use marbles::query::Limits;
use marbles_lab::contest::{Comparison, Test, Verdict};
use marbles_lab::report::text::words::printable;
use marbles_lab::{Budget, Game};

use super::Bounds;
use crate::exit::{Exit, Result};
use crate::output::{Output, quoted};
use crate::streams::Source;

#[derive(Args)]
pub struct Check {
    /// The test's input, or - for stdin
    input: PathBuf,
    /// A program's output, or - for stdin
    output: Option<PathBuf>,
    /// The jury's answer. With it, tokens are compared, and a fault of the jury's gives status 3
    answer: Option<PathBuf>,
    /// A file to write the verdict to, as a testlib checker does
    report: Option<PathBuf>,
    /// Compare the tokens of each line, and skip empty lines
    #[arg(long, requires = "output")]
    tokens: bool,
    #[command(flatten)]
    limits: Bounds,
}

/// No right line comes near this, in bytes.
const MAX_LINE: u64 = 1 << 20;

impl Check {
    pub fn run(self, game: Game, budget: Budget, out: &mut Output) -> Result {
        let paths = [&self.input].into_iter().chain(&self.output).chain(&self.answer);
        if paths.filter(|&path| path == Path::new("-")).count() > 1 {
            return Err(Exit::Usage("two of the files are -; only one can come from stdin".into()));
        }
        let report = self.report.clone();
        let verdict = self.verdict(game, budget);
        if let Some(path) = report {
            let line = verdict.as_ref().map_or_else(Exit::to_string, Verdict::to_string);
            // Status 1 would tell the judge that the output is wrong.
            fs::write(&path, printable(&line) + "\n")
                .map_err(|error| Exit::Jury(format!("cannot write {}: {error}", quoted(&path))))?;
        }
        out.answer(&verdict?)
    }

    fn verdict(self, game: Game, budget: Budget) -> Result<Verdict> {
        let Self { input, output, answer, tokens, limits, .. } = self;
        let limits = Limits::from(limits);
        let comparison =
            if tokens || answer.is_some() { Comparison::Tokens } else { Comparison::Lines };
        let judge = |test: &Test, path: &Path| -> Result<Verdict> {
            let mut source = Source::open(path)?;
            let judge =
                |lines: &mut dyn Iterator<Item = _>| test.judge(game, lines, comparison, budget);
            with_lines(path, limits, || source.line(MAX_LINE), judge)??
                .map_err(|fault| faulty(path, fault))
        };
        let blame = |what: &str, exit| match exit {
            Exit::Data(fault) if answer.is_some() => {
                Exit::Jury(format!("{what} is at fault: {fault}"))
            }
            other => other,
        };
        let test =
            read_test(&input, limits, answer.is_some()).map_err(|exit| blame("the test", exit))?;
        if let Some(answer) = &answer {
            judge(&test, answer).map_err(|exit| blame("the jury's answer", exit))?;
        }
        output.map_or(Ok(test.verdict()), |output| judge(&test, &output))
    }
}

/// A judge on Windows saves its tests with CR LF, so a checker `allows_crlf`.
fn read_test(path: &Path, limits: Limits, allows_crlf: bool) -> Result<Test> {
    let mut source = Source::open_raw(path)?;
    let next = || {
        let mut line = source.rest_of_line(MAX_LINE)?;
        if allows_crlf && line.ends_with(b"\r") && source.fill()?.starts_with(b"\n") {
            line.pop();
            line.extend(source.part(1)?);
        }
        Ok((!line.is_empty()).then_some(line))
    };
    with_lines(path, limits, next, |lines| Test::read(lines, limits))?
        .map_err(|error| faulty(path, error))
}

/// Hands the lines of a file to `read`. A file that fails or is endless ends there, and is the error.
fn with_lines<L, T>(
    path: &Path,
    limits: Limits,
    mut next: impl FnMut() -> Result<Option<L>>,
    read: impl FnOnce(&mut dyn Iterator<Item = L>) -> T,
) -> Result<T> {
    let most = (1 << 20) + 4 * limits.q;
    let mut status = Ok(());
    let result = read(&mut (0..).map_while(|count| {
        let too_long = || faulty(path, format_args!("which has over {most} lines, is too large"));
        let line = if count < most { next() } else { Err(too_long()) };
        line.unwrap_or_else(|exit| {
            status = Err(exit);
            None
        })
    }));
    status.map(|()| result)
}

fn faulty(path: &Path, fault: impl Display) -> Exit {
    Exit::Data(format!("{}, {fault}", Source::name(path)))
}
