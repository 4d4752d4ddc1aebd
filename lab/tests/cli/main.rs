//! The binary `marbles-lab`, as people and scripts use it.

#[path = "../common/mod.rs"]
mod common;

mod any_game;
mod budget;
#[cfg(unix)]
mod claims;
#[cfg(unix)]
mod contest;
mod counting;
#[cfg(unix)]
mod emit;
mod every_game;
mod forms;
mod games;
mod graph_files;
mod one_pile;
#[cfg(unix)]
mod package;
mod people;
mod positions;
mod predictions;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod solutions;
#[cfg(unix)]
mod stated;
mod values;
mod whole_games;

use std::process::Command;

use common::process::{Run, run};
use serde_json::Value;

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_marbles-lab"));
    command.args(line.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
}

fn lab(line: &str) -> Run {
    run(&mut command(line), "")
}

#[track_caller]
fn json(line: &str) -> Value {
    serde_json::from_str(&lab(&format!("{line} --json")).answers()).unwrap()
}

#[track_caller]
fn assert_holds(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no '{phrase}' in:\n{text}"));
}

/// In these transcripts, `[..]` and `...` stand for prose and for what may vary.
#[cfg(unix)]
#[test]
fn outputs_and_exit_codes_are_those_that_scripts_rely_on() {
    trycmd::TestCases::new()
        .register_bin("sh", trycmd::schema::Bin::Path("/bin/sh".into()))
        .env("MARBLES", common::marbles().to_str().unwrap())
        .env("LAB", env!("CARGO_BIN_EXE_marbles-lab"))
        .case("tests/cli/outputs/*.trycmd");
}

#[test]
fn the_example_in_each_help_runs() {
    let help = lab("--help").answers();
    let commands = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = commands
        .lines()
        .filter(|line| !line.starts_with("   "))
        .map(|line| line.split_whitespace().next().unwrap());
    for name in names.filter(|&name| name != "help") {
        let help = lab(&format!("{name} --help")).answers();
        let example =
            help.split("Example:\n  marbles-lab ").nth(1).unwrap().lines().next().unwrap();
        assert_eq!(run(&mut command(example), "quit\n").status, Some(0), "{example}");
    }
}

#[test]
fn a_bad_command_line_gets_one_line_and_status_2() {
    lab("mvoes 1 1").assert_fails(2, &["'mvoes'", "'moves'"]);
    lab("moves").assert_fails(2, &["GAME"]);
    lab("moves 1,0 5").assert_fails(2, &["'1,0'", "from 1"]);
    lab("moves nim:3 5").assert_fails(2, &["match-picking"]);
    lab("moves 1-3 -5").assert_fails(2, &["'-5'", "from 0"]);
    lab("moves 1-3 1_0").assert_fails(2, &["'1_0'"]);
    lab("moves 1-3 5\n\x1B").assert_fails(2, &[r"'5\n\u{1b}'"]);
    lab("moves marbles:3 5 --last 4").assert_fails(2, &["4", "1-3"]);
    lab("period 1 --max-memory lots").assert_fails(2, &["'lots'", "K, M, G"]);
    lab("sweep --largest 5 --shard 3/2").assert_fails(2, &["'3/2'"]);
    lab("play 1 1 --json").assert_fails(2, &["--json"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // Each of these would take minutes or hours.
    for line in [
        "table 1-3 --to 100000000000",
        "circular 2 --stacks 10 --box 9 --format csv --max-steps 100T",
        "slow 2 --stacks 7 --box 60 --list --max-steps 100T",
    ] {
        let mut child = common::process::spawn(&mut command(line));
        drop(child.stdout.take());
        let run = common::process::finish(child);
        assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{line}");
    }
}

#[test]
fn json_has_no_number_that_a_reader_would_round() {
    let big = "9007199254740993";
    for line in [
        format!("moves 1- {big}"),
        format!("grundy 1- {big}"),
        format!("remoteness 1 {big}"),
        format!("sum 1- {big} 0"),
        format!("explain 1- {big}"),
        format!("period {big} --of outcome"),
    ] {
        let text = lab(&format!("{line} --json")).answers();
        let unquoted =
            text.split('"').step_by(2).flat_map(|it| it.split(|c: char| !c.is_ascii_digit()));
        assert!(
            unquoted.filter_map(|it| it.parse::<u128>().ok()).all(|it| it <= 1 << 53),
            "{text}"
        );
    }
    assert_eq!(json(&format!("moves 1- {big}"))["takes"][0], big);
    assert_eq!(json("moves 1- 2^53")["takes"][0], 1_u64 << 53);
}
