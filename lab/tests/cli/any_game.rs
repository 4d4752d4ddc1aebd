//! One way to name a game, and sums of games.

use serde_json::json;

use crate::common::process::run;
use crate::{assert_holds, command, json, lab};

#[test]
fn each_kind_of_position_has_its_keys() {
    assert_eq!(json("grundy nim 7"), json!({"pile": "7", "grundy": 7}));
    assert_eq!(json("moves 0.77 5"), json("moves kayles 5"));
    let wythoff = json("moves wythoff 1,3");
    assert_eq!(wythoff["stacks"], json!(["1", "3"]));
    assert_eq!(wythoff["moves"], json!([{"stacks": ["1", "2"]}]));
    assert_eq!(json("moves node-kayles path:3")["moves"], json!([{"vertex": 1}]));
    for (named, released) in [
        ("circular:2 3,5,4,2", "circular 2 3 5 4 2"),
        ("slow:1,2 1,2,4", "slow 1,2 1 2 4"),
        ("building:7 1,0,0", "building 7 1 0 0"),
    ] {
        assert_eq!(
            json(&format!("grundy {named}"))["grundy"],
            json(&format!("{released} --grundy"))["grundy"]
        );
    }
    assert_eq!(run(&mut command("moves wythoff"), "3,5\r\n\n1 3\n").answers(), "0\n1,2\n");
}

/// The pairs are in OEIS A000201 and A001950. Two Fibonacci numbers in a row make one, or just miss it, in turn.
#[test]
fn wythoff_is_answered_for_any_size() {
    assert_eq!(
        lab("moves wythoff 1,2 3,5 4,7 6,10 8,13 9,15 11,18 12,20").answers(),
        "0\n".repeat(8)
    );
    let (mut a, mut b) = (1_u128, 2);
    while b < 1 << 120 {
        (a, b) = (a + b, a + 2 * b);
    }
    let outcome = |a, b| json(&format!("moves wythoff {a},{b}"))["outcome"].clone();
    assert_eq!([outcome(a, b), outcome(b, a + b), outcome(a, b + 1)], ["loss", "win", "win"]);
}

#[test]
fn misere_nim_needs_no_search_under_any_name() {
    for name in ["nim", "1-", "circular:1"] {
        let sum = json(&format!("sum {name}/misere 1e18 1e18 1 --max-steps 10K"));
        assert_eq!(
            (&sum["outcome"], &sum["moves"][0]["index"], sum.get("grundy")),
            (&json!("win"), &json!(3), None)
        );
        assert_eq!(json(&format!("sum {name}/misere 1 1 1"))["outcome"], "loss");
        assert_eq!(json(&format!("moves {name}/misere 1e18 --max-steps 10K"))["outcome"], "win");
    }
    assert_eq!(json("circular 1 1e18 1e18 --misere")["outcome"], "loss");
    assert_eq!(json("moves building:2e18/misere 1e18,1e18")["outcome"], "loss");
}

#[test]
fn boutons_misere_rule_on_many_stacks_equals_a_search() {
    for end in ["", ",1", ",2", ",1,3", ",2,2", ",2,3", ",2,3,1", ",3,3,2"] {
        let stacks = format!("1{}{end}", ",1".repeat(39));
        let found = json(&format!("moves circular:1/misere {stacks}"));
        let searched = json(&format!("sum nim/misere {} --search-only", stacks.replace(',', " ")));
        let [found_count, count] =
            [&found, &searched].map(|it| it["moves"].as_array().unwrap().len());
        assert_eq!((&found["outcome"], found_count), (&searched["outcome"], count), "{stacks}");
        assert_eq!(found["basis"], "formula");
    }
}

#[test]
fn the_positions_of_one_game_may_come_from_stdin() {
    let typed = lab("sum kayles 5 + 1-3 4 9 10 + nim 1 --json").answers();
    for input in ["4 9 10", "\u{feff}4\r\n9\t10\r\n\r\n"] {
        assert_eq!(
            run(&mut command("sum kayles 5 + 1-3 - + nim 1 --json"), input).answers(),
            typed
        );
    }
    let many =
        run(&mut command("sum 1-3 - --json"), ("4 ".repeat(199_999) + "7").as_str()).answers();
    assert_holds(&many[..60], &[r#""grundy":3"#, r#"{"index":1,"take":1}"#]);
    run(&mut command("sum 1-3 -"), "4\n5 x\n").assert_fails(1, &["line 2", "'x'"]);
    run(&mut command("sum 1-3 -"), "").assert_fails(1, &["no position"]);
}

#[test]
fn a_partisan_sum_has_the_class_and_value_of_its_board() {
    let (sum, board) =
        (json("sum snort path:2 + nim 0"), json("distance path:2 --game snort --value"));
    assert_eq!(sum, json!({"class": board["class"], "value": board["value"]}));
    assert_eq!(json("sum col path:1 + nim 1"), json!({"class": "P", "value": "0"}));
}

#[test]
fn a_refusal_names_the_part_or_a_command_that_serves() {
    for (line, phrases) in [
        ("sum kayles 5 + kails 3", &["part 2", "'kails'", "wythoff"][..]),
        ("sum kayles 5 6 x", &["part 3", "'x'"]),
        ("sum nim 1 + wythoff 1,2,3", &["part 2", "1,2,3", "two stacks"]),
        ("sum nim 3 +", &["part 2", "POSITION"]),
        ("sum kayles 5 + nim/misere 3", &["kayles", "nim/misere"]),
        ("sum nim - + kayles -", &["stdin"]),
        ("moves nim 3,4,5", &["'sum'"]),
        ("moves col/misere path:3", &["partisan"]),
        ("moves wythoff 1,2 --last 1", &["wythoff"]),
        ("grundy col path:3", &["col", "'sum'"]),
        ("period wythoff", &["wythoff", "'moves'"]),
        ("explain kayles", &["kayles", "'moves'"]),
    ] {
        lab(line).assert_fails(2, phrases);
    }
}

#[test]
fn hints_on_a_sum_explain_the_xor() {
    let game =
        run(&mut command("play nim 3 + 1-3 5"), "hint\n3 1\n2 4\n1 2\n1 in part 2\n1 1\nquit\n")
            .answers();
    assert_holds(
        &game,
        &[
            "2 in part 1 wins",
            "Grundy values 3 and 1, whose xor is 2",
            "The parts are 1 to 2",
            "Part 2, 1-3",
        ],
    );
}
