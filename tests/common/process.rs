//! Runs a program as a user's shell would.

use std::io::Write;
use std::process::{Child, Command, Stdio};

#[derive(Debug, PartialEq)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: Option<i32>,
}

pub fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    Run {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        status: output.status.code(),
    }
}

/// Feeds the pieces to the command until they end or it stops reading.
pub fn run_on<P: AsRef<[u8]>>(
    command: &mut Command,
    mut pieces: impl Iterator<Item = P> + Send,
) -> Run {
    let mut child = spawn(command);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || pieces.try_for_each(|piece| stdin.write_all(piece.as_ref())));
        finish(child)
    })
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]> + Send) -> Run {
    run_on(command, std::iter::once(input))
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn answers(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// Asserts a failure with one line that holds each of `words`.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, words: &[&str]) {
        assert_eq!((self.status, self.stderr.lines().count()), (Some(status), 1), "{self:?}");
        for word in words {
            assert!(self.stderr.contains(word), "no '{word}' in {self:?}");
        }
    }
}

/// Whether the machine has a program. If not, it says that a test is skipped.
#[allow(clippy::explicit_write, reason = "the test harness would hide `eprintln!`")]
pub fn has_or_skip(program: &str) -> bool {
    let is_there = Command::new(program).arg("--version").output().is_ok();
    assert!(is_there || std::env::var_os("MARBLES_SKIP_NOTHING").is_none(), "{program} is missing");
    if !is_there {
        writeln!(std::io::stderr(), "skipped: a test that needs {program}").unwrap();
    }
    is_there
}
