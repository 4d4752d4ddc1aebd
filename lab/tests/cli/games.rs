//! The commands for related games.

use serde_json::json;

use crate::common::process::run;
use crate::{assert_holds, command, json, lab};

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
    lab("circular 2 --stacks 6 --box 31 --max-memory 1M").assert_fails(3, &["--max-memory"]);
    lab("slow 3 999 999 999 999 999 999").assert_fails(3, &["--max-steps"]);
}

#[test]
fn star_claims_no_more_than_its_box() {
    assert_eq!(
        lab("star 4,9 --below 20").answers(),
        "Misere play: stable below 20 after 3 steps.\n4-7,15-18\n"
    );
    assert_eq!(json("star 4,9 --below 7 --steps 1")["members"], json!([[4], [5], [6]]));
    let cycle = json("star 1x0,0x1 --below 2 --normal");
    assert_eq!(
        [&cycle["members"], &cycle["partner"]],
        [&json!([[0, 1], [1, 0]]), &json!([[1, 1]])]
    );
    let svg = lab("star 4x0,0x3 --below 24 -o -").answers();
    let blocks =
        svg.split("<g ").nth(1).unwrap().split("</g>").next().unwrap().split("height=\"").skip(1);
    let height: f64 =
        blocks.map(|rest| rest.split('"').next().unwrap().parse::<f64>().unwrap()).sum();
    assert_eq!((height / 560.0 * 24.0).round(), 113.0, "the cells that are filled");
    lab("star 4,0 --below 9").assert_fails(2, &["'0'"]);
    lab("star 4,1x2 --below 9").assert_fails(2, &["'1x2'"]);
    lab("star 4x1x1 --below 9 -o star.svg").assert_fails(2, &["two coordinates"]);
}

#[test]
fn distance_takes_boards_files_and_stones() {
    assert_eq!(
        json("distance path:5 --different 1 --same 1"),
        json!({"class": "N", "grundy": 3, "left": [2], "right": [2]})
    );
    assert_eq!(
        json("distance path:2 --game col --blue 0"),
        json!({"class": "R", "grundy": null, "left": [], "right": [1]})
    );
    let piped = |text: &[u8]| run(&mut command("distance - --game snort"), text);
    let utf16: Vec<_> =
        "\u{FEFF}hub,a\r\nhub,b\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_holds(&piped(&utf16).answers(), &["Class N", "Left (blue): hub"]);
    piped(b"0 1\n1 \x1B\n").assert_fails(1, &["line 2", "not text"]);
    lab("distance nowhere.txt --same=").assert_fails(1, &["'nowhere.txt'", "grid:RxC"]);
    lab("distance grid:3 --same=").assert_fails(2, &["'grid:3'"]);
    lab("distance path:3 --game snort --blue 0 --red 1").assert_fails(2, &["red", "on 1"]);
    lab("distance path:3 --same= --blue 3").assert_fails(2, &["'3'"]);
}

#[test]
fn counts_are_bare_values() {
    assert_eq!(lab("compositions 12 --parts odd").answers(), "144\n");
    assert_eq!(lab("compositions 12 --avoid 2,2 --avoid 2,1,2").answers(), "1346\n");
    assert_eq!(lab("compositions 3 --carlitz --to").answers(), "0 1\n1 1\n2 1\n3 3\n");
    assert_eq!(lab("compositions 10 --by 12").answers(), "0 42\n1 295\n2 168\n3 7\n");
    assert_eq!(lab("plays marbles:3 20").answers(), "1205\n");
    assert_eq!(json("plays marbles:3 20")["first_wins"], "571");
    lab("compositions 5 --avoid-pattern 1-x").assert_fails(2, &["character 3"]);
    lab("compositions 5 --avoid 1,0").assert_fails(2, &["part 2"]);
    lab("compositions 5 --by 1-2").assert_fails(2, &["segmented"]);
}

/// The limit on address space makes a search that overdraws its memory abort.
#[cfg(target_os = "linux")]
fn in_36_mb(line: &str) -> crate::Run {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", &format!("ulimit -v 36000; exec \"$0\" {line}")]);
    run(limited.arg(command("").get_program()), "")
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn a_request_past_the_budget_has_status_3_within_its_memory() {
    for line in [
        "star 1x1 --below 30000",
        "distance grid:9x9 --game col",
        "distance grid:12x12 --game node-kayles",
        "compositions 5000 --carlitz",
        "compositions 500 --by rises",
        "compositions 1000000",
        "compositions 400 --avoid-pattern 12345",
        "compositions 20000000 --parts odd",
        "compositions 999 --avoid-pattern 1-2-3",
        "compositions 99 --avoid-pattern 1-3-2-4",
        "compositions 99 --palindromic --avoid 1,2",
        "compositions 200 --by rises,levels,drops",
        "compositions --gf --parts 1-40 --by rises,levels,drops",
        "compositions --gf --parts 1-99 --avoid-pattern 1-3-2",
        "plays marbles:2000 --gf",
        "plays marbles:2000 4000",
        "plays 1-3 1000000000000",
        "period marbles:1000",
    ] {
        let line = format!("{line} --max-memory 16M --max-steps 200M");
        in_36_mb(&line).assert_fails(3, &["unknown", "--max-"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_budget_beyond_the_machine_still_ends_in_status_3() {
    let most = u64::MAX;
    for line in [
        &format!("compositions {most}"),
        &format!("compositions {most} --parts odd"),
        &format!("plays marbles:3 {most}"),
        &format!("building {most} --stacks 1 --box 1"),
        &format!("star 1 --below {most}"),
        "star 1x1 --below 1000000",
        "plays marbles:100000 200000",
        "building 600 1 0 0 0 0 0",
        "circular 2 999 999 999 999 999 999",
        "slow 3 999 999 999 999 999 999",
        "distance grid:100000x100000 --same=",
        "period marbles:1000",
    ] {
        let line = format!("{line} --max-memory {most} --max-steps {most}");
        in_36_mb(&line).assert_fails(3, &["unknown"]);
    }
}

#[test]
fn a_box_has_tables_and_a_picture() {
    let table = lab("circular 1 --box 1,1 --remoteness --format csv").answers();
    assert_eq!(table, "stack1,stack2,remoteness\n0,0,0\n0,1,1\n1,0,1\n1,1,2\n");
    assert_holds(
        &lab("circular 2 --box 3,2,9,9 --vary 3,4 -o -").answers(),
        &["(u, v, x, y)", "u=3"],
    );
    lab("circular 2 --box 3,3,3 --stacks 4").assert_fails(2, &["3 heights", "4 stacks"]);
    lab("circular 2 --box 3,3,3 --vary 1,4 -o -").assert_fails(2, &["stack"]);
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn a_formula_answers_for_very_many_stacks() {
    let answer = |line: &str, stacks: &str| {
        let stacks = stacks.repeat(100_000);
        let run = crate::run(&mut crate::command(&format!("{line} - --json")), stacks);
        serde_json::from_str::<serde_json::Value>(&run.answers()).unwrap()["outcome"].clone()
    };
    assert_eq!(answer("circular 1", "1000000000000000000 7 "), "loss");
    assert_eq!(answer("circular 199999", "3 4 "), "win");
    assert_eq!(answer("circular 199999", "0 0 "), "loss");
    assert_eq!(answer("slow 1-200000", "2 3 "), "win");
    assert_eq!(answer("slow 199999", "2 2 "), "loss");
    assert_eq!(answer("building 300000", "1 2 "), "loss");
    for line in ["circular 2 -", "circular 1 - --remoteness", "slow 2 -", "building 200002 -"] {
        crate::run(&mut crate::command(line), "1 ".repeat(200_000))
            .assert_fails(1, &["only a formula", "10000"]);
    }
    crate::run(&mut crate::command("circular 1 -"), "1 ".repeat(1_000_001))
        .assert_fails(1, &["1000000"]);
}

#[test]
fn nim_is_credited_to_bouton() {
    assert!(json("circular 1 --stacks 3 --formula")["source"].as_str().unwrap().contains("Bouton"));
}
