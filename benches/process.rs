//! Whole process: `marbles` beside an empty process and two run-time DPs. It needs Linux and `cc`.

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use marbles::winning_moves;

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn compile(rival: &str, flags: &[&str]) -> PathBuf {
    let source = format!("{}/benches/rivals/{rival}.c", env!("CARGO_MANIFEST_DIR"));
    let status =
        Command::new("cc").args(["-O2", &source, "-o"]).arg(scratch(rival)).args(flags).status();
    assert!(status.expect("cc is needed").success());
    scratch(rival)
}

/// Writes random queries for k = 10, and checks that each program answers them rightly.
fn queries(name: &str, count: usize, largest: u64, end: &str, programs: &[&Path]) -> PathBuf {
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut input, mut answers) = (format!("10 {count}{end}"), String::new());
    for pile in (0..count).map(|_| rng.u64(1..=largest)) {
        input.extend([&pile.to_string(), end]);
        answers.extend([winning_moves(10, pile).unwrap().as_str(), "\n"]);
    }
    let file = scratch(name);
    fs::write(&file, input).unwrap();
    for program in programs {
        let output = Command::new(program).stdin(File::open(&file).unwrap()).output().unwrap();
        assert!(output.stdout == answers.as_bytes(), "{program:?} is wrong on {name}");
    }
    file
}

fn job(program: &Path, input: &Path) -> impl FnMut() {
    move || {
        let stdin = File::open(input).unwrap();
        assert!(
            Command::new(program)
                .env_clear()
                .stdin(stdin)
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
    }
}

fn main() {
    if !common::is_wanted() || !cfg!(target_os = "linux") {
        return;
    }
    // A copy, so that it lies in the page cache as the rivals do.
    let marbles = scratch("marbles");
    fs::write(&marbles, fs::read(env!("CARGO_BIN_EXE_marbles")).unwrap()).unwrap();
    let empty = compile("empty", &["-static", "-nostartfiles"]);
    fs::set_permissions(&marbles, fs::metadata(&empty).unwrap().permissions()).unwrap();
    let (tuned, textbook) = (compile("tuned", &["-static"]), compile("textbook", &[]));

    for (count, rounds) in [(9000, 1501), (10_000_000, 9)] {
        let input = queries("lf", count, 9000, "\n", &[&marbles, &tuned, &textbook]);
        common::race(
            &format!("Time for a process that answers {count} queries"),
            rounds,
            1,
            &mut [
                ("marbles", &mut job(&marbles, &input)),
                ("empty process", &mut job(&empty, &input)),
                ("tuned DP", &mut job(&tuned, &input)),
                ("textbook DP", &mut job(&textbook, &input)),
            ],
        );
    }

    let count = 10_000_000;
    let crlf = queries("crlf", count, 9000, "\r\n", &[&marbles]);
    let long = queries("long", count, u64::MAX, "\n", &[&marbles]);
    common::race(
        "Time for one query, by the form of its line",
        9,
        count,
        &mut [
            ("n up to 9000, LF", &mut job(&marbles, &scratch("lf"))),
            ("n up to 9000, CRLF", &mut job(&marbles, &crlf)),
            ("n up to 2^64, LF (4.2 times the bytes)", &mut job(&marbles, &long)),
        ],
    );
    [scratch("lf"), crlf, long].iter().try_for_each(fs::remove_file).unwrap();
}
