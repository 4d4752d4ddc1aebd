//! The kit for those who set and solve the contest problem.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::oracle::{GAMES, Oracle, huge_piles};
use crate::common::process::{Run, has_or_skip, run};
use crate::{assert_holds, command, lab};

/// An empty folder, and its name from where the lab runs.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn shell(folder: &Path, line: &str, input: &str) -> Run {
    run(Command::new("sh").args(["-c", line]).current_dir(folder), input)
}

#[test]
fn answer_reads_and_fails_as_marbles_does() {
    let inputs: [&[u8]; 13] = [
        b"4 3\n5\n6\n9\n",
        b"Example 1\r\n4,2\r\n006; +9\r\n",
        b"\xFF\xFE4\x00 \x001\x00\n\x006\x00",
        b"4 2\n6\n9\x1Amore",
        b"32 1 18446744073709551615",
        b"4 2\n6\n9,000\n",
        b"4 3\n6\n",
        b"4 1\n6\n9\n7",
        b"4 1\n-6\n",
        b"k=4 q=2\n5\n6\n",
        b"4 99999999999999999999\n6\n",
        b"4",
        b"",
    ];
    for (input, game) in inputs.into_iter().zip(GAMES.iter().cycle()) {
        let expected =
            run(Command::new(env!("CARGO_BIN_EXE_marbles")).args(["--game", game.0]), input);
        let mut actual = run(&mut command(&format!("contest answer --game {}", game.0)), input);
        actual.stderr = actual.stderr.replace("marbles-lab:", "marbles:");
        assert_eq!(actual, expected);
    }
}

#[test]
fn answer_takes_any_k_and_any_pile() {
    let answer = |input: &str| run(&mut command("contest answer"), input);
    assert_eq!(answer("4001 1\n1000000000000000001\n").answers(), "1909\n");
    // The period is 55 for k = 10, and 10^2 is 10^4 mod 55.
    let [huge, small] =
        [1_000_000, 2].map(|zeros| answer(&format!("10 1\n1{}7", "0".repeat(zeros - 1))).answers());
    assert_eq!(huge, small);
    answer("1000001 1\n5\n").assert_fails(1, &["line 1", "1 to 1000000"]);
    let unknown = run(&mut command("contest answer --max-steps 1K"), "999 2\n5\n999999999999\n");
    unknown.assert_fails(3, &["999999999999", "--max-steps"]);
    assert_eq!(unknown.stdout.lines().count(), 1);
    run(&mut Command::new(env!("CARGO_BIN_EXE_marbles")), "33 1\n5\n")
        .assert_fails(1, &["marbles-lab contest answer"]);
}

/// Builds the solutions for two games, and runs them on all contest piles and some huge ones.
fn check_solution(language: &str, program: &str, file: &str, build: &str, start: &str) {
    if !has_or_skip(program) {
        return;
    }
    let folder = folder(&format!("solution-{language}"));
    for (game, misere, ks) in
        [("marbles", false, Vec::from_iter(1..=10)), ("misere-marbles", true, vec![22, 35])]
    {
        let most = ks[ks.len() - 1];
        let source =
            lab(&format!("contest solution --lang {language} --game {game} --max-k {most}"))
                .answers();
        assert!(most > 10 || source.len() <= 4000, "{} bytes", source.len());
        fs::write(folder.join(file), source).unwrap();
        shell(&folder, build, "").answers();
        for k in ks {
            let oracle = Oracle::new(1..=k, true, misere, 9001);
            let fold = oracle.folder();
            let huge = huge_piles(k as u64, 200).into_iter().map(|pile| pile % 10_u64.pow(18));
            let piles =
                Vec::from_iter((1..=9000).chain(huge).chain([10_u64.pow(18), (1 << 53) + 1]));
            let end = if k == 7 { "\r\n" } else { "\n" };
            let lines: String = piles.iter().map(|pile| format!("{end}{pile}")).collect();
            let expected: String =
                piles.iter().map(|&pile| oracle.line(fold(pile), 0) + "\n").collect();
            let actual = shell(&folder, start, &format!("{k} {}{lines}", piles.len())).answers();
            assert!(actual == expected, "{language}, {game}:{k}");
        }
    }
}

#[test]
fn solutions_in_c_and_cpp() {
    let flags = "-O2 -Wall -Wextra -pedantic -Werror -o main";
    check_solution("c", "cc", "main.c", &format!("cc -std=c99 {flags} main.c"), "./main");
    check_solution("cpp", "c++", "main.cpp", &format!("c++ -std=c++11 {flags} main.cpp"), "./main");
}

#[test]
fn solutions_in_python_and_javascript() {
    check_solution("python", "python3", "main.py", "true", "python3 main.py");
    check_solution("javascript", "node", "main.cjs", "true", "node main.cjs");
}

#[test]
fn solutions_in_java_and_rust() {
    check_solution("java", "javac", "Main.java", "javac -Xlint:all -Werror Main.java", "java Main");
    check_solution("rust", "rustc", "main.rs", "rustc -D warnings main.rs", "./main");
}

/// The input and output of each case in a folder.
fn read_cases(folder: &Path) -> Vec<(String, String)> {
    let read =
        |number: usize, end| fs::read_to_string(folder.join(format!("{number:02}.{end}"))).ok();
    (1..).map_while(|number| read(number, "in").zip(read(number, "out"))).collect()
}

fn parse(input: &str) -> (usize, Vec<usize>) {
    let numbers = Vec::from_iter(input.split_whitespace().map(|word| word.parse().unwrap()));
    (numbers[0], numbers[2..].to_vec())
}

#[test]
fn cases_are_seeded_valid_right_and_overwrite_nothing() {
    let root = folder("cases");
    for (name, seed) in [("a", 5), ("b", 5), ("c", 6)] {
        lab(&format!("contest cases cases/{name} --seed {seed}")).answers();
    }
    let [a, b, c] = ["a", "b", "c"].map(|name| read_cases(&root.join(name)));
    assert!(a == b && a != c);
    for k in 1..=10 {
        let oracle = Oracle::new(1..=k, true, false, 9001);
        let of_k = Vec::from_iter(
            a.iter().map(|(input, output)| (parse(input), output)).filter(|case| case.0.0 == k),
        );
        assert!(of_k.iter().any(|((_, piles), _)| piles.len() == 9000 && piles[0] == 9000));
        assert!(of_k.iter().any(|((_, piles), _)| (1..=3 * k).all(|pile| piles.contains(&pile))));
        for ((_, piles), output) in of_k {
            assert!(
                **output
                    == piles.iter().map(|&pile| oracle.line(pile, 0) + "\n").collect::<String>()
            );
        }
    }
    for (input, _) in &a {
        run(Command::new(env!("CARGO_BIN_EXE_marbles")).arg("--strict"), input).answers();
    }
    fs::remove_file(root.join("c/01.in")).unwrap();
    lab("contest cases cases/c").assert_fails(1, &["01.out", "nothing was written"]);
    assert!(!root.join("c/01.in").exists());

    let limits = "--max-k 3 --max-q 2 --max-n 1000000000000000000 --game misere-marbles";
    lab(&format!("contest cases cases/d {limits}")).answers();
    for number in 1..=read_cases(&root.join("d")).len() {
        lab(&format!("contest check cases/d/{number:02}.in cases/d/{number:02}.out {limits}"))
            .answers();
    }
}

#[test]
fn check_judges_as_a_judge_does() {
    fs::write(folder("check").join("in"), "4 3\n5\n6\n9\n").unwrap();
    let judged = |output: &str| run(&mut command("contest check check/in -"), output);
    for output in
        ["0\n1 3\n2 4", "0 \r\n1 3\t\r\n2 4\r\n\r\n", "0\r1 3\r2 4\r", "\u{FEFF}0\n1 3\n2 4\n"]
    {
        assert_holds(&judged(output).answers(), &["output is right"]);
    }
    judged("0\n3 1\n2 4\n")
        .assert_fails(1, &["line 2:", "pile 6", "expected '1 3'", "found '3 1'"]);
    judged("0\n1 3\n").assert_fails(1, &["line 3:", "pile 9", "the end of the output"]);
    judged("0\n1 3\n2 4\n7\n").assert_fails(1, &["line 4:", "'7'"]);
    judged("0\n1 3\n\x1B[2J\n").assert_fails(1, &[r"'\u{1b}[2J'"]);
    assert!(!judged("0\n1 3\n2\n").stderr.contains("whole output"));
    assert_eq!(
        crate::json("contest check check/in"),
        serde_json::json!({"k": 4, "q": "3", "output_checked": false})
    );
    lab("contest check check/in --max-n 8").assert_fails(1, &["line 4:", "'9'", "1 to 8"]);
    lab("contest check check/in --max-k 3").assert_fails(1, &["line 1:", "k is '4'"]);
    run(&mut command("contest check -"), "4 1\r\n5\r\n")
        .assert_fails(1, &["line 1:", "the contest allows"]);
}

/// The textbook solution, with one known mistake.
const WRONG: &str = r#"
import sys
from functools import cache
mistake = int(sys.argv[1])
k, q, *piles = map(int, sys.stdin.read().split())
def takes(n): return range(1, (k if mistake == 3 else min(k, n)) + 1)
def legal(n, ban):
    others = [t for t in takes(n) if t != ban or mistake == 1]
    return others or (takes(n) if mistake == 2 else [])
table = [[False] * (k + 1)] * 9001 if mistake == 4 else [[False] * (k + 1) for _ in range(9001)]
for n in range(1, 9001):
    for ban in range(k + 1):
        table[n][ban] = any(not table[n - t][t] for t in legal(n, ban))
@cache
def wins(n, ban): return any(not wins(n - t, t) for t in legal(n, ban)) if mistake == 5 else table[n][ban]
for n in piles:
    print(" ".join(str(t) for t in takes(n) if not wins(n - t, t)) or ("" if mistake == 6 else "0"))
"#;

#[test]
fn each_known_mistake_fails_the_cases_and_is_named() {
    if !has_or_skip("python3") {
        return;
    }
    let root = folder("mistakes");
    fs::write(root.join("wrong.py"), WRONG).unwrap();
    lab("contest cases mistakes --max-k 4").answers();
    let wrong = |mistake: usize, input: &str| {
        shell(&root, &format!("python3 wrong.py {mistake}"), input).stdout
    };
    assert_eq!(wrong(1, "4 2 2 6"), "2\n1\n");
    assert_eq!(wrong(2, "1 1 2"), "0\n");
    assert_eq!(wrong(3, "4 1 3"), "3 4\n");
    let names = [
        "",
        "ignoring the ban",
        "blocked player",
        "more than is left",
        "one row",
        "recursion",
        "empty line",
    ];
    for (mistake, name) in names.into_iter().enumerate() {
        let judge = |(number, (input, _)): (usize, (String, String))| {
            run(
                &mut command(&format!("contest check mistakes/{number:02}.in -")),
                wrong(mistake, &input),
            )
        };
        let failed = Vec::from_iter(
            (1..).zip(read_cases(&root)).map(judge).filter(|run| run.status != Some(0)),
        );
        assert_eq!(failed.is_empty(), mistake == 0, "{mistake}");
        // For k = 1 every pile has the same answer, so that a shared row cannot be told.
        let named = failed.iter().filter(|run| run.stderr.contains(name)).count();
        assert!(named == failed.len() || mistake == 4 && named > 0, "{mistake}: {failed:?}");
    }
}

#[test]
fn moves_notes_input_that_was_probably_meant_otherwise() {
    let note = |input: &str| run(&mut command("moves marbles:4"), input).stderr;
    assert_holds(&note("4 3\n5\n6\n9\n"), &["contest answer"]);
    assert_holds(&note("7\n1 000 000\n"), &["line 2", "one number with spaces"]);
    for input in ["4 3\n5\n6\n", "4 1 5\n", "4\n1\n5\n", "1000 000\n", "5 60 700\n", "0 100\n"] {
        assert_eq!(note(input), "", "{input}");
    }
}

#[test]
fn small_slips_are_named() {
    let split = "2\n3 10\n4 20\n";
    let marbles = run(&mut Command::new(env!("CARGO_BIN_EXE_marbles")), split);
    for answered in [marbles, run(&mut command("contest answer"), split)] {
        assert_holds(&answered.stderr, &["note: line 2", "read as q"]);
        assert_eq!(answered.answers(), "1\n1\n1 2\n");
    }
    assert_eq!(run(&mut command("contest answer"), "2 2 10\n4\n").stderr, "");
    run(&mut command("contest check -"), "4 1\n6").assert_fails(1, &["line end", "missing"]);
}

/// Runs a line of shell, in which `$LAB` is the program.
#[cfg(target_os = "linux")]
fn in_shell(line: &str) -> crate::common::process::Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("LAB", command("").get_program());
    run(shell.current_dir(env!("CARGO_TARGET_TMPDIR")), "")
}

#[cfg(target_os = "linux")]
#[test]
fn limits_of_the_system_are_reported() {
    in_shell("echo 4 1 6 | $LAB contest answer >&-").assert_fails(1, &["closed"]);
    let refused = in_shell("ulimit -v 100000; $LAB remoteness 2,5 1e8 --max-memory 4G");
    refused.assert_fails(3, &["the system refused"]);
    assert!(!refused.stderr.contains("--max-memory"), "{refused:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_output_is_judged_in_little_memory() {
    let input = "{ echo 4 1000000; yes 5 | head -n 1000000; } >long.in";
    let line = "{ echo 1; yes 0 | head -n 999999; } | (ulimit -v 80000; $LAB contest check long.in - --max-q 1e6)";
    in_shell(&format!("{input}; {line}")).assert_fails(1, &["line 1", "expected '0'"]);
}
