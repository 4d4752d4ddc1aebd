//! Runs an SMT solver as a program, and reads its answers.

use std::env::consts::EXE_EXTENSION;
use std::env::{self};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempPath};

use super::obligations::Obligations;
use super::process::Process;
use crate::support::words::shortened;
use crate::support::{Meter, Natural, Refusal};

const POLL: Duration = Duration::from_millis(4);
/// Far more bytes than any answer has.
const MAX_OUTPUT: usize = 1 << 16;

/// z3's usual method is very slow on remainders. Only z3 knows this option, so no saved file has it.
const Z3_ON_REMAINDERS: &str = "(set-option :smt.arith.solver 2)\n";

/// Why there is no answer.
pub(super) enum Failure {
    /// The reason, for people.
    Unproven(String),
    /// The question is cancelled, or has a fault.
    Refused(Refusal),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let is_spent = refusal.is_spent();
        match refusal {
            Refusal::Unknown(unknown) if is_spent => Self::Unproven(unknown.reason),
            other => Self::Refused(other),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unproven(format!("the solver could not be run: {error}"))
    }
}

pub(super) struct Solver<'a> {
    program: &'a Path,
    limit: Duration,
    /// All runs share the limit.
    used: Duration,
}

/// Gives a script to a solver, in a file that has no name and so cannot be left behind.
///
/// Windows has no path for stdin. There a solver other than z3 gets a named file, which lasts as long as
/// the result.
fn hand_over(script: &str, command: &mut Command) -> io::Result<Option<TempPath>> {
    let argument = match command.get_program() {
        _ if cfg!(unix) => "/dev/stdin",
        program if is_z3(program.as_ref()) => "-in",
        _ => {
            let path = NamedTempFile::with_suffix(".smt2")?.into_temp_path();
            std::fs::write(&path, script)?;
            command.arg(&path).stdin(Stdio::null());
            return Ok(Some(path));
        }
    };
    let mut file = tempfile::tempfile()?;
    file.write_all(script.as_bytes())?;
    file.rewind()?;
    command.arg(argument).stdin(file);
    Ok(None)
}

/// The program to run. pip may put z3 in a folder that is not on the PATH, and on Windows it always does.
fn located(program: &Path) -> PathBuf {
    if program != Path::new("z3") {
        return program.into();
    }
    let path = Vec::from_iter(env::var_os("PATH").iter().flat_map(env::split_paths));
    let scripts = path.iter().filter(|folder| folder.ends_with("Scripts"));
    let prefixes = scripts.map(|folder| folder.with_file_name("")).chain(user_base());
    let folders = path.iter().cloned().chain(prefixes.map(|prefix| prefix.join("bin")));
    let mut files = folders.map(|folder| folder.join("z3").with_extension(EXE_EXTENSION));
    files.find(|file| file.is_absolute() && file.is_file()).unwrap_or_else(|| program.into())
}

/// The prefix of `pip install --user`.
fn user_base() -> Option<PathBuf> {
    let (home, folder) = if cfg!(windows) { ("APPDATA", "Python") } else { ("HOME", ".local") };
    let usual = || Some(Path::new(&env::var_os(home)?).join(folder));
    env::var_os("PYTHONUSERBASE").map(PathBuf::from).or_else(usual)
}

fn is_z3(program: &Path) -> bool {
    program.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"z3"))
}

fn odd(output: &str) -> Failure {
    let line = output.lines().find(|line| !["sat", "unsat"].contains(&line.trim()));
    Failure::Unproven(match line.map(str::trim) {
        Some("unknown") => "the solver gave up".into(),
        Some(line) => format!("the solver said '{}'", shortened(line, 120)),
        None => "the solver did not answer each obligation once".into(),
    })
}

impl<'a> Solver<'a> {
    pub(super) fn new(program: &'a Path, limit: Duration) -> Self {
        Self { program, limit, used: Duration::ZERO }
    }

    pub(super) fn is_default(&self) -> bool {
        self.program == Path::new("z3")
    }

    /// The first obligation that fails. There is none only if the solver says `unsat` to each, and
    /// nothing else, and ends well.
    pub(super) fn first_broken(
        &mut self,
        obligations: &Obligations,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Failure> {
        let has_sat = |output: &str| output.lines().any(|line| line.trim() == "sat");
        let output = self.run(obligations, &obligations.script(), &has_sat, meter)?;
        let answers = Vec::from_iter(output.lines().map(str::trim));
        let held = answers.iter().take_while(|&&answer| answer == "unsat").count();
        match answers.get(held) {
            None if held == obligations.count() => Ok(None),
            Some(&"sat") if held < obligations.count() => Ok(Some(held)),
            _ => Err(odd(&output)),
        }
    }

    /// The values that [`Obligations::query`] asks for, or none if it is `unsat`.
    pub(super) fn model(
        &mut self,
        obligations: &Obligations,
        index: usize,
        most: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Natural>>, Failure> {
        let is_unsat = |output: &str| output.starts_with("unsat");
        let output = self.run(obligations, &obligations.query(index, most), &is_unsat, meter)?;
        let words = output.split(|it: char| it.is_whitespace() || "()".contains(it));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let value = |pair: &[&str]| pair.get(1)?.parse().ok();
        match &words[..] {
            ["unsat", ..] => Ok(None),
            ["sat", pairs @ ..] => pairs
                .chunks(2)
                .map(value)
                .collect::<Option<_>>()
                .map(Some)
                .ok_or_else(|| odd(&output)),
            _ => Err(odd(&output)),
        }
    }

    /// What it prints until it ends, or until that `is_enough`.
    fn run(
        &mut self,
        obligations: &Obligations,
        script: &str,
        is_enough: &dyn Fn(&str) -> bool,
        meter: &mut Meter,
    ) -> Result<String, Failure> {
        let mut command = Command::new(located(self.program));
        let is_advised = obligations.has_remainders && is_z3(self.program);
        let advice = if is_advised { Z3_ON_REMAINDERS } else { "" };
        let _file = hand_over(&[advice, script].concat(), &mut command)?;
        let mut process = Process::start(command, self.limit).map_err(|it| self.missing(it))?;
        let mut printed = Vec::new();
        let began = Instant::now();
        let used_before = self.used;
        loop {
            let status = process.read(&mut printed, POLL)?;
            self.used = used_before + began.elapsed();
            if printed.len() > MAX_OUTPUT {
                return Err(Failure::Unproven("the solver printed far too much".into()));
            }
            let said = String::from_utf8_lossy(&printed).to_string();
            let why = match status {
                _ if is_enough(&said) => return Ok(said),
                Some(status) if status.success() => return Ok(said),
                Some(_) if said.contains("error") => return Err(odd(&said)),
                Some(status) => format!("the solver failed ({status})"),
                None if self.used >= self.limit => {
                    format!("the solver did not finish in {} s", self.limit.as_secs_f64())
                }
                None => {
                    meter.wait().map_err(|limit| Failure::Refused(limit.into()))?;
                    continue;
                }
            };
            return Err(Failure::Unproven(why));
        }
    }

    fn missing(&self, error: io::Error) -> Failure {
        if error.kind() != io::ErrorKind::NotFound {
            return error.into();
        }
        Failure::Unproven(format!(
            "the solver '{}' was not found; get z3 with 'pip install z3-solver', 'apt install z3' or 'conda install -c conda-forge z3prover'",
            self.program.display()
        ))
    }
}
