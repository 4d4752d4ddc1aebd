//! How the command line takes numbers and sets, and what it says back.

use crate::common::process::{has_or_skip, run};
use crate::{assert_holds, json, lab};

#[test]
fn numbers_are_exact_in_every_form() {
    for (written, digits) in [
        ("1e18", "1000000000000000000"),
        ("10^18", "1000000000000000000"),
        ("1_000_000", "1000000"),
        ("2.5E3", "2500"),
        ("1e23", "100000000000000000000000"),
        ("2^64-1", "18446744073709551615"),
    ] {
        assert_eq!(json(&format!("moves 1-3 {written}"))["pile"], digits);
    }
    for line in [
        "circular 2 # 5 # 6",
        "slow 2 # # 7",
        "table 1-3 --to #",
        "star 4,9 --below #",
        "compositions # --parts 1,2",
        "plays 1,2 #",
        "sum 1-3 # 5",
    ] {
        let answers =
            ["1000", "1_000", "1e3", "10^3"].map(|n| lab(&line.replace('#', n)).answers());
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{line}");
    }
    lab("moves 1-3 1.5e0").assert_fails(2, &["'1.5e0'", "1e6"]);
    lab("moves 1-3 1e100001").assert_fails(2, &["limit", "100000"]);
}

#[test]
fn sets_may_have_brackets_and_dots() {
    let period = |rules: &str| run(crate::command("period").arg(rules), "").answers();
    for (written, plain) in [("[2,3,7]", "2,3,7"), ("{2, 3, 7}", "2,3,7"), ("1..3", "1-3")] {
        assert_eq!(period(written), period(plain));
    }
    let stones = |list: &str| json(&format!("distance path:9 --game snort --blue {list}"));
    assert_eq!([stones("[0,1,2]"), stones("0..2")], [stones("0,1,2"), stones("0,1,2")]);
    lab("period [2,3").assert_fails(2, &["2,4,7"]);
}

#[test]
fn an_unknown_flag_gets_no_false_tip_and_no_echo_of_controls() {
    let run = lab("moves 1-3 5 --x\u{9B}\u{202E}");
    run.assert_fails(2, &[r"\u{9b}\u{202e}"]);
    assert!(run.stderr.is_ascii() && !run.stderr.contains("as a value"), "{run:?}");
    lab("moves 1-3 5 --jsn").assert_fails(2, &["--json"]);
}

#[test]
fn json_beside_a_picture_on_stdout_gets_a_note() {
    assert_holds(&lab("star 4,9 --below 20 --json -o -").stderr, &["note:", "--json"]);
}

#[test]
fn small_questions_need_little_memory() {
    for (line, answer) in [
        ("compositions 3000000 --parts 1000000 --carlitz", "0\n"),
        ("explain marbles:1000 5", "take 5"),
    ] {
        assert_holds(&lab(&format!("{line} --max-memory 4M")).answers(), &[answer]);
    }
    let (plays, parts) =
        (json("plays 1,2 80000"), json("compositions 80000 --parts 1,2 --max-memory 4M"));
    assert_eq!(parts["count"], plays["count"]);
}

#[test]
fn a_b_file_with_long_terms_gets_a_note() {
    // There are 2^(n - 1) compositions of n, and 2^3322 is the first power with 1001 digits.
    assert_eq!(lab("compositions 3322 --to").stderr, "");
    assert_holds(&lab("compositions 3323 --to").stderr, &["note:", "1000 digits", "3323"]);
}

#[test]
fn bash_completes_the_flags_of_a_command() {
    if !has_or_skip("bash") {
        return;
    }
    let script = lab("completions bash").answers()
        + r#"
        read -ra words <<< "$(complete -p marbles-lab)"
        complete_line() {
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            "${words[-2]}" "$1" "${@: -1}" "${@: -2:1}"
            echo "${COMPREPLY[*]}"
        }
        complete_line marbles-lab dist
        complete_line marbles-lab distance --ga
        complete_line marbles-lab distance --game sn
        complete_line marbles-lab contest ans"#;
    let completed = run(&mut std::process::Command::new("bash"), script).answers();
    assert_eq!(completed, "distance\n--game\nsnort\nanswer\n");
}
