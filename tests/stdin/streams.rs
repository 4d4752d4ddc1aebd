//! Pipes, terminals and files that fail.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write, pipe};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pty::{self, OpenptFlags};

use crate::common::process::{finish, run, spawn};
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
