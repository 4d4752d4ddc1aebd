//! Runs an SMT solver as a program, and reads its answers.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::{Builder, NamedTempFile};

use super::obligations::Obligations;
use crate::support::words::shortened;
use crate::support::{Meter, Natural, Refusal};

const POLL: Duration = Duration::from_millis(4);
/// Far more bytes than any answer has.
const MAX_OUTPUT: u64 = 1 << 20;

/// Why there is no answer.
pub(super) enum Failure {
    /// The reason, for people.
    Unproven(String),
    Cancelled(Refusal),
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

/// The solver, and any program that it starts. They end when this is dropped.
struct Running(Child);

impl Running {
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    fn start(command: &mut Command, limit: Duration) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        // This ends it even if we are killed first.
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};
            let seconds = Some(limit.as_secs().saturating_add(2).min(u32::MAX.into()));
            let limit = Rlimit { current: seconds, maximum: seconds };
            prlimit(Some(Pid::from_child(&child)), Resource::Cpu, limit).ok();
        }
        Ok(Self(child))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        }
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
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

    /// The first obligation that fails. There is none only if the solver says `unsat` to each, and
    /// nothing else, and ends well.
    pub(super) fn first_broken(
        &mut self,
        obligations: &Obligations,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Failure> {
        let has_sat = |output: &str| output.lines().any(|line| line.trim() == "sat");
        let output = self.run(&obligations.script(), &has_sat, meter)?;
        let answers = Vec::from_iter(output.lines().map(str::trim));
        let held = answers.iter().take_while(|&&answer| answer == "unsat").count();
        match answers.get(held) {
            None if held == obligations.count() => Ok(None),
            Some(&"sat") if held < obligations.count() => Ok(Some(held)),
            _ => Err(odd(&output)),
        }
    }

    /// The values that a query asks for, or none if it is `unsat`.
    pub(super) fn model(
        &mut self,
        query: &str,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Natural>>, Failure> {
        let is_unsat = |output: &str| output.starts_with("unsat");
        let output = self.run(query, &is_unsat, meter)?;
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
        script: &str,
        is_enough: &dyn Fn(&str) -> bool,
        meter: &mut Meter,
    ) -> Result<String, Failure> {
        let (mut input, output) =
            (Builder::new().suffix(".smt2").tempfile()?, NamedTempFile::new()?);
        input.write_all(script.as_bytes())?;
        let (input, file) = (input.into_temp_path(), output.as_file());
        let mut command = Command::new(self.program);
        command
            .arg(&input)
            .stdin(Stdio::null())
            .stdout(file.try_clone()?)
            .stderr(file.try_clone()?);
        let mut running =
            Running::start(&mut command, self.limit).map_err(|it| self.missing(it))?;
        let (began, before) = (Instant::now(), self.used);
        loop {
            let status = running.0.try_wait()?;
            self.used = before + began.elapsed();
            if file.metadata()?.len() > MAX_OUTPUT {
                return Err(Failure::Unproven("the solver printed far too much".into()));
            }
            let said = String::from_utf8_lossy(&std::fs::read(&output)?).to_string();
            let why = match status {
                _ if is_enough(&said) => return Ok(said),
                Some(status) if status.success() => return Ok(said),
                Some(_) if said.contains("error") => return Err(odd(&said)),
                Some(status) => format!("the solver failed ({status})"),
                None if self.used >= self.limit => {
                    format!("the solver did not finish in {} s", self.limit.as_secs_f64())
                }
                None => {
                    meter.wait().map_err(|limit| Failure::Cancelled(limit.into()))?;
                    std::thread::sleep(POLL);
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
