//! Pipes, terminals and files that fail.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write, pipe};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pty::{self, OpenptFlags};

use crate::common::process::{Run, finish, has_or_skip, run, spawn};
use crate::marbles;

#[test]
fn a_driving_program_gets_each_answer_before_its_next_question() {
    let mut child = spawn(&mut marbles());
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("4 3\n6\n", "1 3"), ("9\r", "2 4"), ("\n5 ", "0")] {
        questions.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert_eq!(finish(child).status, Some(0));
}

#[test]
fn a_terminal_gets_a_hint_and_needs_no_end_of_file() {
    let mut keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    pty::unlockpt(&keyboard).unwrap();
    let terminal =
        pty::ioctl_tiocgptpeer(&keyboard, OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    let child = marbles().stdin(terminal).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    keyboard.write_all(b"4 2\n6\n9\n").unwrap();
    let run = finish(child.unwrap());
    assert!(run.stderr.contains("type k"));
    assert_eq!(run.answers(), "1 3\n2 4\n");
}

#[test]
fn non_blocking_descriptors_lose_nothing() {
    let ((stdin, mut questions), (mut answers, stdout)) = (pipe().unwrap(), pipe().unwrap());
    fcntl_setfl(&stdin, OFlags::NONBLOCK).unwrap();
    fcntl_setfl(&stdout, OFlags::NONBLOCK).unwrap();
    let mut child = marbles().stdin(stdin).stdout(stdout).spawn().unwrap();
    // The pauses let the program meet an empty input and then a full output.
    let pause = || std::thread::sleep(Duration::from_millis(100));
    let writer = std::thread::spawn(move || {
        pause();
        write!(questions, "4 200000\n{}", "6\n".repeat(200_000)).unwrap();
    });
    pause();
    pause();
    let mut text = String::new();
    answers.read_to_string(&mut text).unwrap();
    writer.join().unwrap();
    assert!(child.wait().unwrap().success() && text == "1 3\n".repeat(200_000));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&mut marbles());
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"4 1\n6\n").unwrap();
    let run = finish(child);
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
}

#[test]
fn failed_reads_and_writes_give_their_reason() {
    run(marbles().arg("/no/such file"), "").assert_fails(1, &["'/no/such file'", "No such file"]);
    run(marbles().arg("/"), "").assert_fails(1, &["'/'", "Is a directory"]);
    let mut to_full_disk = Command::new("sh");
    to_full_disk.args(["-c", r#"exec "$0" >/dev/full"#]).arg(marbles().get_program());
    run(&mut to_full_disk, "4 1\n6\n").assert_fails(1, &["cannot write", "No space left"]);
}

/// Runs `marbles` on a file under `strace`, and gives the calls too.
fn traced(name: &str, input: &str, flags: &str, output: &str) -> Option<(Run, String)> {
    has_or_skip("strace").then_some(())?;
    let file = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, input).unwrap();
    let line =
        format!(r#"exec strace -f -qq -o "$1.calls" {flags} "$0" --threads 3 <"$1" {output}"#);
    let run =
        run(Command::new("sh").args(["-c", &line]).arg(marbles().get_program()).arg(&file), "");
    Some((run, std::fs::read_to_string(file + ".calls").unwrap()))
}

/// An input that is large enough for threads, and its answers.
fn large() -> (String, String) {
    (format!("4 800000\n{}", "6\n9\n".repeat(400_000)), "1 3\n2 4\n".repeat(400_000))
}

#[test]
fn interrupted_calls_are_made_again() {
    let (input, answers) = large();
    // The first few reads are left alone, since they may be those of a dynamic loader.
    let flags = "-e inject=read,pread64:error=EINTR:when=6+2 -e inject=write:error=EINTR:when=1+2";
    let Some((run, calls)) = traced("interrupted", &input, flags, "") else { return };
    for call in ["read", "write"] {
        assert!(calls.lines().any(|line| line.contains(call) && line.contains("EINTR")), "{call}");
    }
    assert!(run.answers() == answers);
}

#[test]
fn threads_that_are_refused_lose_nothing() {
    let (input, answers) = large();
    for when in ["1+", "2+"] {
        let flags = format!("-e inject=clone,clone3:error=EAGAIN:when={when}");
        let Some((run, calls)) = traced("refused", &input, &flags, "") else { return };
        assert!(calls.contains("INJECTED") && run.answers() == answers);
    }
}

#[cfg(any(freestanding, could_be_freestanding))]
#[test]
fn a_small_input_makes_only_the_documented_calls() {
    let input = format!("10 9000\n{}", "9000\n".repeat(9000));
    for (output, extra) in [(r#">"$1.out""#, None), ("", Some("rt_sigaction"))] {
        let Some((run, calls)) = traced("small", &input, "", output) else { return };
        let name =
            |line: &str| line.split('(').next().unwrap().rsplit(' ').next().unwrap().to_owned();
        let made = std::collections::BTreeSet::from_iter(calls.lines().map(name));
        let allowed = ["execve", "fstat", "read", "write", "exit_group"].into_iter().chain(extra);
        assert_eq!((made, run.status), (allowed.map(String::from).collect(), Some(0)));
    }
}

#[cfg(any(freestanding, could_be_freestanding))]
#[test]
fn pipes_grow_only_once_the_input_is_large() {
    let mut child = spawn(&mut marbles());
    let mut questions = child.stdin.take().unwrap();
    let mut answers = child.stdout.take().unwrap();
    let size = |pipe: &dyn std::os::fd::AsFd| rustix::pipe::fcntl_getpipe_size(pipe).unwrap();
    let at_first = size(&questions);
    questions.write_all(b"4 999999\n").unwrap();
    // Each round is answered before the next is asked, in a large input too.
    for round in 0..100 {
        questions.write_all("0006\n".repeat(800).as_bytes()).unwrap();
        let mut text = [0; 4 * 800];
        answers.read_exact(&mut text).unwrap();
        assert!(text == "1 3\n".repeat(800).as_bytes());
        assert!(round > 10 || size(&questions) == at_first);
    }
    assert_eq!([size(&questions), size(&answers)], [1 << 20; 2]);
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(any(freestanding, could_be_freestanding))]
#[test]
fn a_failed_read_of_a_shared_pipe_is_reported_after_the_answers_before_it() {
    let (input, answers) = large();
    // `strace` counts for each thread. The first makes fewer reads than this before the others start.
    let line =
        r#"exec strace -f -qq -o /dev/null -e inject=read:error=EIO:when=60 "$0" --threads 3"#;
    if has_or_skip("strace") {
        let pieces =
            [input.replacen("800000", "80000000", 1)].into_iter().chain(vec![
                "6\n9\n"
                    .repeat(400_000);
                99
            ]);
        let run = crate::common::process::run_on(
            Command::new("sh").args(["-c", line]).arg(marbles().get_program()),
            pieces,
        );
        run.assert_fails(1, &["cannot read standard input", "Input/output error"]);
        assert!(
            run.stdout
                .as_bytes()
                .chunks(answers.len())
                .all(|part| answers.as_bytes().starts_with(part))
        );
    }
}
