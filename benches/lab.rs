//! The long jobs of `marbles-lab`, as whole processes.

mod common;

use std::process::Command;

/// Runs a command, and checks its status and that its output holds `answer`.
fn job(program: &str, line: &str, status: i32, answer: &str) -> impl FnMut() {
    move || {
        let output = Command::new(program).args(line.split(' ')).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(answer), "{line}");
    }
}

fn lab(line: &str, answer: &str) -> impl FnMut() {
    job(env!("CARGO_BIN_EXE_marbles-lab"), line, 0, answer)
}

fn main() {
    if common::is_wanted() {
        against_ogsolve();
        long_jobs();
    }
}

/// `ogsolve` is copyleft, so it is only run, and only if it has been installed.
fn against_ogsolve() {
    let digit = |take| if [13, 24, 42, 53, 66].contains(&take) { '3' } else { '0' };
    let peer_line = format!("0.{} -n 8300000", String::from_iter((1..=66).map(digit)));
    let line = "period 13,24,42,53,66 --of grundy";
    let (mut ours, mut peer) =
        (lab(line, "start 595, period 8265820"), job("ogsolve", &peer_line, 0, "8265820"));
    let mut contenders: Vec<common::Contender> = vec![("marbles-lab", &mut ours)];
    if Command::new("ogsolve").arg("--help").output().is_ok() {
        contenders.push(("ogsolve -n 8300000", &mut peer));
    }
    common::race(line, 7, 1, &mut contenders);
}

fn long_jobs() {
    let jobs = [
        ("moves 1 1", 0, "1\n"),
        // 1000000 is 1 mod 1001, and the multiples of 1001 are lost.
        ("moves marbles:1000 1000000", 0, "1"),
        ("sweep --largest 18 --of grundy", 0, "131072"),
        ("period marbles:1000", 3, "period 1001"),
    ];
    let mut jobs = jobs.map(|(line, status, answer)| {
        (line, job(env!("CARGO_BIN_EXE_marbles-lab"), line, status, answer))
    });
    let mut contenders = jobs.each_mut().map(|(line, job)| (*line, job as &mut dyn FnMut()));
    common::race("Long jobs, beside one that does no work", 3, 1, &mut contenders);
}
