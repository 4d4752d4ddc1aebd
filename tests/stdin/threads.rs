//! Large inputs, which several threads share.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::process::Stdio;

use marbles::query::MAX_INPUT;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::process::{finish, run, spawn};
use crate::common::property::for_all;
use crate::engine::Engine;
use crate::marbles;

/// The threads' first chunk begins here.
const FIRST_CHUNK: usize = 192 << 10;
const PILES: usize = 280_000;

fn piles(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let gaps = ["\n", "\n", "\r\n", " ", "\r", "\r\r\n"];
    let pile =
        |_| format!("{}{}", rng.u64(..9001) << rng.u32(..3).pow(5), rng.choice(gaps).unwrap());
    (0..PILES).map(pile).collect()
}

fn saved(name: &str, input: &[u8]) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, input).unwrap();
    path
}

#[test]
fn any_number_of_threads_equals_the_checked_reader() {
    let piles = piles(1);
    let fault = select(
        &["", "", "x", " +", ",000", "\x1A", " \x1A", "99999999999999999999", "\r", "\u{A0}"][..],
    );
    let count = prop_oneof![3 => Just(PILES), 1 => 0..2 * PILES];
    for_all(
        40,
        (1..=32, count, fault, 0..6_usize, 0..8_usize),
        |(k, count, fault, chunk, near)| {
            let mut input = format!("{k} {count}\n{piles}");
            input.insert_str(FIRST_CHUNK + chunk * MAX_INPUT + near - 4, fault);
            let (expected, _) = Engine::CHECKED.run(input.as_bytes(), &[MAX_INPUT]);
            let stderr = expected
                .error
                .as_ref()
                .map_or(String::new(), |error| format!("marbles: {error}\n"));
            let path = saved("threads", input.as_bytes());
            for threads in ["1", "2", "3", "99"] {
                let run = marbles().args(["--threads", threads, &path]).output().unwrap();
                assert_eq!(String::from_utf8_lossy(&run.stderr), stderr, "{threads} threads");
                assert_eq!(run.status.success(), expected.error.is_none());
                assert!(run.stdout == expected.answers, "{threads} threads");
            }
            let piped = run(marbles().arg("--threads=3"), &input);
            assert!(piped.stderr == stderr && piped.stdout.as_bytes() == expected.answers);
        },
    );
}

#[test]
fn a_file_is_read_from_its_offset_to_its_end() {
    let input = format!("7 {PILES}\n{}", piles(2));
    let mut file = File::open(saved("offset", format!("skipped{input}").as_bytes())).unwrap();
    file.seek(SeekFrom::Start(7)).unwrap();
    let run = marbles().arg("--threads=2").stdin(file.try_clone().unwrap()).output().unwrap();
    assert!(run.stdout == Engine::CHECKED.run(input.as_bytes(), &[MAX_INPUT]).0.answers);
    assert_eq!((run.status.code(), file.read(&mut [0]).unwrap()), (Some(0), 0));
}

#[test]
fn a_pipe_that_closes_among_the_threads_ends_the_run_quietly() {
    let path = saved("closing", format!("7 {}\n{}", 4 * PILES, piles(3).repeat(4)).as_bytes());
    let mut command = marbles();
    command.args(["--threads=3", &path]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut vec![0; 400_000]).unwrap();
    let run = finish(child);
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
}

#[test]
fn an_error_in_a_large_pipe_ends_the_run_while_the_pipe_is_still_open() {
    let mut child = spawn(marbles().arg("--threads=3"));
    let mut questions = child.stdin.take().unwrap();
    let input = format!("7 {}\n{} x\n", 2 * PILES, piles(4));
    // The thread hands the pipe back, so that it is not closed before the run has ended.
    let writer =
        std::thread::spawn(move || questions.write_all(input.as_bytes()).map(|()| questions));
    let run = finish(child);
    run.assert_fails(1, &["'x'"]);
    assert!(run.stdout.lines().count() == PILES && writer.join().unwrap().is_ok());
}
