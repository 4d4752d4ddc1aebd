//! Clean input and the command line.

use crate::common::oracle::{GAMES, Oracle, huge_piles};
use crate::common::process::run;
use crate::common::property::share_of;
use crate::marbles;

#[test]
fn every_game_and_k_equals_the_slow_solver() {
    for (name, no_repeat, misere) in GAMES {
        for k in 1..=32 {
            let count = if k <= 10 { 10_000 } else { share_of(10_000) };
            let oracle = Oracle::new(1..=k, no_repeat, misere, count as usize);
            let fold = oracle.folder();
            let piles: Vec<_> = (0..count.into()).chain(huge_piles(k as u64, 300)).collect();
            let end = if k % 3 == 0 { "\r\n" } else { "\n" };
            let lines: String = piles.iter().map(|n| format!("{n}{end}")).collect();
            let expected: String = piles.iter().map(|&n| oracle.line(fold(n), 0) + "\n").collect();
            let input = format!("{k} {}{end}{lines}", piles.len());
            assert!(
                run(marbles().args(["--game", name]), input).answers() == expected,
                "{name}:{k}"
            );
        }
    }
}

#[test]
fn the_densest_input_fits_the_buffers() {
    let oracle = Oracle::new(1..=23, true, false, 10);
    let pile = (0..10).max_by_key(|&pile| oracle.line(pile, 0).len()).unwrap();
    let input = format!("23 500000\n{}", format!("{pile}\n").repeat(500_000));
    assert!(run(&mut marbles(), input).answers() == (oracle.line(pile, 0) + "\n").repeat(500_000));
}

#[test]
fn help_shows_the_format_and_a_true_example() {
    let help = run(marbles().arg("--help"), "").answers();
    assert!(help.contains("k q") && help.contains(r"printf '4 3\n5\n6\n9\n' | marbles"));
    let answers = run(&mut marbles(), "4 3\n5\n6\n9\n").answers();
    assert!(help.contains(&answers.lines().map(|line| format!("  {line}\n")).collect::<String>()));
    let version = run(marbles().arg("--version"), "").answers();
    assert_eq!(version, format!("marbles {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn input_comes_from_a_file_or_a_dash() {
    let file = format!("{}/queries.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, "4 1\n23\n").unwrap();
    assert_eq!(run(marbles().args(["--game=match-picking", "--", &file]), "").answers(), "2\n");
    assert_eq!(run(marbles().arg("-"), "4 1\n6\n").answers(), "1 3\n");
}

#[test]
fn a_bad_command_line_has_status_2() {
    run(marbles().arg("--fast"), "").assert_fails(2, &["'--fast'", "--strict"]);
    run(marbles().args(["--game", "nim\n"]), "").assert_fails(2, &[r"'nim\n'", "match-picking"]);
    run(marbles().arg("--game"), "").assert_fails(2, &["bachet"]);
    for count in ["0", "two", "-1", ""] {
        run(marbles().args(["--threads", count]), "").assert_fails(2, &["--threads", "from 1"]);
    }
    run(marbles().arg("--strict=no"), "").assert_fails(2, &["'--strict=no'"]);
    run(marbles().args(["a", "b"]), "").assert_fails(2, &["'b'"]);
    run(marbles().arg("-".repeat(5000)), "").assert_fails(2, &["...", "--strict"]);
}
