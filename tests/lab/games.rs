//! The commands for related games.

use serde_json::json;

use crate::{assert_holds, json, lab};

#[test]
fn games_on_stacks_report_outcome_move_and_basis() {
    assert_eq!(
        json("circular 2 3 5 4 2"),
        json!({"outcome": "win", "move": ["3", "2", "3", "2"], "basis": "formula"})
    );
    assert_eq!(
        json("circular 2 1 2 3 1 2 3"),
        json!({"outcome": "loss", "move": null, "basis": "search"})
    );
    assert_eq!(json("slow 2 9 1 2")["move"], json!(["8", "0", "2"]));
    assert_eq!(json("building 4 0 1 1")["move"], json!(["1", "1", "1"]));
    assert_holds(&lab("circular 3 1 1 1 1 1 1 1").answers(), &["loses", "fitted", "no proof"]);
    assert_holds(
        &lab("building 1000000 0 0 0 0 0 0 0").answers(),
        &["wins", "conjecture", "not proven"],
    );
}

#[test]
fn a_box_is_counted_listed_and_checked() {
    assert_eq!(json("circular 2 --stacks 6 --box 3"), json!({"lost": "214", "positions": "4096"}));
    let checked = json("slow 2 0 0 0 --box 9 --check");
    assert_eq!(
        ["lost", "lost_in_any_order", "checked", "counterexamples"].map(|key| &checked[key]),
        ["83", "334", "220", "0"]
    );
    assert_holds(
        &lab("circular 2 --stacks 4 --box 1 --list").answers(),
        &["0 0 0 0\n0 1 0 1\n1 0 1 0\n1 1 1 1\n4 of 16"],
    );
    assert_holds(&lab("circular 2 --stacks 6 --box 1 --check").answers(), &["No formula"]);
}

#[test]
fn impossible_and_oversized_stacks_are_refused() {
    lab("circular 4 1 2 3").assert_fails(2, &["4", "number of stacks, 3"]);
    lab("slow 2,4 1 2 3").assert_fails(2, &["'2,4'", "number of stacks, 3"]);
    lab("building 5 3 3").assert_fails(2, &["6 tokens", "T = 5"]);
    lab("circular 2 --stacks 4000000000 --box 1").assert_fails(2, &["10000"]);
    lab("circular 2 --stacks 6 --box 15 --max-memory 1M").assert_fails(3, &["--max-memory"]);
    lab("slow 3 999 999 999 999 999 999").assert_fails(3, &["--max-steps"]);
}
