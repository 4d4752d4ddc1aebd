//! The flags that every game has.

use serde_json::json;

use crate::common::process::run;
use crate::{command, json, lab};

#[test]
fn remoteness_is_given_for_piles_stacks_and_boards() {
    assert_eq!(lab("remoteness 1-3 0 3 4 9").answers(), "0\n1\n2\n5\n");
    assert_eq!(json("remoteness 1,2/no-repeat 2 --last 2"), json!({"pile": "2", "remoteness": 1}));
    assert_eq!(lab("table 1 --to 2 --of remoteness --format bfile").answers(), "0 0\n1 1\n2 2\n");
    assert_eq!(json("circular 1 2 2 --remoteness")["remoteness"], 4);
    assert_eq!(json("slow 1 2 3 --misere --remoteness")["remoteness"], 5);
    assert_eq!(json("building 2 0 --remoteness")["remoteness"], 3);
    assert_eq!(
        json("distance path:3 --game snort --remoteness")["remoteness"],
        json!({"left": 1, "right": 1})
    );
    assert_eq!(json("distance path:4 --game node-kayles --remoteness")["remoteness"], 2);
}

#[test]
fn a_batch_can_go_on_past_an_unknown() {
    for (line, input) in [
        ("grundy 13,24,42,53,66 5 1e30 6 --max-steps 100K", ""),
        ("circular 2 -", "1 1\n99 99 99 99 99 99\n1 2\n"),
    ] {
        let answers = |flags: &str| {
            let run = run(&mut command(&format!("{line}{flags}")), input);
            assert_eq!(run.status, Some(3), "{run:?}");
            Vec::from_iter(run.stdout.lines().map(str::to_owned))
        };
        let (lines, objects) = (answers(" --keep-going"), answers(" --keep-going --json"));
        assert_eq!((answers(""), lines.len(), &*lines[1]), (lines[..1].to_vec(), 3, "unknown"));
        assert_eq!(
            Vec::from_iter(objects.iter().map(|line| line.contains("\"unknown\":"))),
            [false, true, false]
        );
    }
}

#[test]
fn a_range_of_boards_can_go_on_past_an_unknown() {
    let boards =
        lab("distance queens:9-10 --game node-kayles --max-steps 100K --keep-going --json");
    assert_eq!((boards.status, boards.stdout.matches("\"unknown\":").count()), (Some(3), 2));
}

#[test]
fn search_only_uses_no_formula() {
    assert_eq!(json("circular 2 3 5 4 2 --search-only")["basis"], "search");
    assert_eq!(json("slow 2 3 4 4 --search-only")["basis"], "search");
    for line in ["building 1000 0 0 0 0 0", "moves bachet:1e12 1e13", "circular 1 1e9 1e9"] {
        lab(line).answers();
        lab(&format!("{line} --search-only --max-steps 1M")).assert_fails(3, &["unknown"]);
    }
    lab("compositions 5 --search-only").assert_fails(2, &["--search-only"]);
}

#[test]
fn every_command_reads_utf_16() {
    for (line, input) in
        [("circular 2 -", "3 5 4 2\r\n"), ("play 1-3 3", "3\r\n"), ("moves 1-3", "7\r\n")]
    {
        let wide =
            Vec::from_iter(format!("\u{FEFF}{input}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(
            run(&mut command(line), wide).answers(),
            run(&mut command(line), input).answers()
        );
    }
}
