//! A fitted rule or a conjecture never answers.

use serde_json::Value;

use crate::common::process::run;
use crate::{assert_holds, command, json, lab};

#[test]
fn within_reach_the_answer_is_searched() {
    assert_eq!(json("slow 3-5 --formula --stacks 5")["basis"], "fitted");
    for line in ["slow 3-5 9 9 9 9 8", "moves slow:3-5 9,9,9,9,8", "building 12 0 0 0 0 0 0 0"] {
        assert_eq!(json(line)["basis"], "search", "{line}");
    }
}

#[test]
fn out_of_reach_the_answer_is_unknown_and_has_the_prediction() {
    for (line, predicted, basis) in [
        ("building 200 0 0 0 0 0 0 0", "win", "conjecture"),
        ("moves building:200 0,0,0,0,0,0,0", "win", "conjecture"),
        ("slow 3-5 1e9 1e9 1e9 1e9 1e9", "loss", "fitted"),
        ("slow 3-5 1e9 1e9 1e9 1e9 1e9 --all --keep-going", "loss", "fitted"),
    ] {
        let run = lab(&format!("{line} --json"));
        assert_eq!(run.status, Some(3), "{line}");
        let unknown: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!([&unknown["predicted"], &unknown["basis"]], [predicted, basis], "{line}");
        assert!(unknown["unknown"].is_string() && unknown["outcome"].is_null());
        assert_holds(&run.stderr, &[basis, &format!("predicts a {predicted}")]);
    }
}

#[test]
fn play_gives_no_hint_on_a_conjecture() {
    let run = run(&mut command("play building:200 0,0,0,0,0,0,0"), "hint\nquit\n");
    assert_eq!(run.status, Some(3));
    assert!(!run.stdout.contains("wins"), "{run:?}");
}

#[test]
fn a_prediction_for_a_part_is_none_for_its_sum() {
    let run = lab("sum slow:3-5 1e9,1e9,1e9,1e9,1e9 + nim 1 --json");
    run.assert_fails(3, &["part 1"]);
    assert!(!run.stderr.contains("predicts"));
}
