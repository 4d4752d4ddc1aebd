//! Whole processes: `marbles` beside the floor and two run-time DPs. It needs Linux and `cc`.
//!
//! The floor reads all its input, writes about as many bytes as the answers take, and computes nothing.

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::Queries;

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Saves the queries, and checks that each program answers them rightly.
fn saved(name: &str, queries: Queries, programs: &[&Path]) -> PathBuf {
    let (input, answers) = queries.with_answers();
    checked(name, input.as_bytes(), &answers, programs)
}

fn checked(name: &str, input: &[u8], answers: &str, programs: &[&Path]) -> PathBuf {
    let file = scratch(name);
    fs::write(&file, input).unwrap();
    for program in programs {
        let output = Command::new(program).stdin(File::open(&file).unwrap()).output().unwrap();
        assert!(output.stdout == answers.as_bytes(), "{program:?} is wrong on {name}");
    }
    file
}

fn discarded(program: &Path, flags: &[&str], input: &Path) -> impl FnMut() {
    move || {
        let mut command = Command::new(program);
        command.args(flags).env_clear().stdin(File::open(input).unwrap()).stdout(Stdio::null());
        assert!(command.status().unwrap().success());
    }
}

/// Runs a shell line, in which `$0` is the program and `$1` the input.
fn in_shell(line: String, program: &Path, input: &Path) -> impl FnMut() {
    move || {
        assert!(
            Command::new("sh")
                .args(["-c", &line])
                .args([program, input])
                .status()
                .unwrap()
                .success()
        )
    }
}

fn main() {
    if !common::is_wanted() || !cfg!(target_os = "linux") {
        return;
    }
    // A copy, so that it lies in the page cache as the rivals do.
    let marbles = scratch("marbles");
    fs::write(&marbles, fs::read(env!("CARGO_BIN_EXE_marbles")).unwrap()).unwrap();
    let floor = common::compile("floor", &["-static", "-nostartfiles"]);
    fs::set_permissions(&marbles, fs::metadata(&floor).unwrap().permissions()).unwrap();
    let (tuned, textbook) =
        (common::compile("tuned", &["-static"]), common::compile("textbook", &[]));

    let mut input = PathBuf::new();
    for (count, rounds) in [(9000, 1501), (10_000_000, 9)] {
        input =
            saved("queries", Queries { count, ..Queries::PLAIN }, &[&marbles, &tuned, &textbook]);
        common::race(
            &format!("{count} queries, from a file to /dev/null"),
            rounds,
            1,
            &mut [
                ("marbles", &mut discarded(&marbles, &[], &input)),
                ("marbles on one thread", &mut discarded(&marbles, &["--threads=1"], &input)),
                ("floor", &mut discarded(&floor, &[], &input)),
                ("tuned DP", &mut discarded(&tuned, &[], &input)),
                ("textbook DP", &mut discarded(&textbook, &[], &input)),
            ],
        );
    }
    for (title, line) in [
        ("file to file", r#""$0" FLAGS <"$1" >"$1.out" && rm "$1.out""#),
        ("pipe to pipe", r#"cat "$1" | "$0" FLAGS | cat >/dev/null"#),
    ] {
        let job = |program, flags| in_shell(line.replace("FLAGS", flags), program, &input);
        common::race(
            &format!("10000000 queries, {title}"),
            21,
            1,
            &mut [
                ("marbles", &mut job(&marbles, "")),
                ("marbles on one thread", &mut job(&marbles, "--threads=1")),
                ("floor", &mut job(&floor, "")),
                ("tuned DP", &mut job(&tuned, "")),
            ],
        );
    }
    fs::remove_file(input).unwrap();

    let million = Queries { count: 1_000_000, ..Queries::PLAIN };
    let plain = saved("plain", million, &[&tuned]);
    let commas = saved("commas", Queries { gap: ", ", ..million }, &[&marbles]);
    let (text, answers) = Queries { gap: "\r\n", ..million }.with_answers();
    let units = format!("\u{FEFF}{text}");
    let units = Vec::from_iter(units.encode_utf16().flat_map(u16::to_le_bytes));
    let utf16 = checked("utf16", &units, &answers, &[&marbles]);
    common::race(
        "1000000 queries for the checked reader",
        21,
        1,
        &mut [
            ("tuned DP, on plain lines", &mut discarded(&tuned, &[], &plain)),
            ("marbles, with commas", &mut discarded(&marbles, &[], &commas)),
            ("marbles, in UTF-16", &mut discarded(&marbles, &[], &utf16)),
        ],
    );
}
