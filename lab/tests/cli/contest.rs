//! The kit for those who set and solve the contest problem.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::oracle::{GAMES, Oracle};
use crate::common::process::{Run, run};
use crate::{assert_holds, command, lab};

/// An empty folder, and its name from where the lab runs.
pub fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn shell(folder: &Path, line: &str, input: &str) -> Run {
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
        let expected = run(Command::new(crate::common::marbles()).args(["--game", game.0]), input);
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
    run(&mut Command::new(crate::common::marbles()), "33 1\n5\n")
        .assert_fails(1, &["marbles-lab contest answer"]);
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
        run(Command::new(crate::common::marbles()).arg("--strict"), input).answers();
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

#[test]
fn check_with_three_files_is_a_judges_checker() {
    let root = folder("checker");
    let files = [("in", "4 3\n5\n6\n9\n"), ("ans", "0\n1 3\n2 4\n"), ("bad", "0\n1\n2 4\n")];
    files.iter().for_each(|(name, text)| fs::write(root.join(name), text).unwrap());
    for rest in ["checker/ans", "--tokens"] {
        let judged =
            |output| run(&mut command(&format!("contest check checker/in - {rest}")), output);
        judged("\n 0\r\n\r\n1\t  3 \n\n2 4").answers();
        judged("0\n\n1\n3\n2 4\n").assert_fails(1, &["line 3:", "found '1'"]);
        judged("0\n1 3\n2 4\n\n5").assert_fails(1, &["line 5:", "'5'"]);
        judged("").assert_fails(1, &["line 1:", "the end of the output"]);
    }
    run(&mut command("contest check checker/in -"), "0\n1  3\n2 4\n").assert_fails(1, &["line 2:"]);
    let checked =
        |files: &str| run(command(&format!("contest check {files}")).current_dir(&root), "");
    checked("in bad bad").assert_fails(3, &["jury's answer", "line 2:"]);
    checked("in ans none").assert_fails(3, &["jury's answer", "'none'"]);
    checked("ans ans ans").assert_fails(3, &["the test is at fault"]);
    checked("in none ans").assert_fails(1, &["'none'"]);
    checked("in - -").assert_fails(2, &["stdin"]);
}

#[test]
fn small_slips_are_named() {
    let split = "2\n3 10\n4 20\n";
    let marbles = run(&mut Command::new(crate::common::marbles()), split);
    for answered in [marbles, run(&mut command("contest answer"), split)] {
        answered.assert_fails(1, &["line 2", "'10'", "'k n' on each line"]);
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
    let refused =
        in_shell("ulimit -v 100000; $LAB grundy 1-998,1000/no-repeat 1e8 --max-memory 4G");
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
