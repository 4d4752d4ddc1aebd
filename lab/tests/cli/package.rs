//! `contest package`. `.ci/judges` also gives it to Kattis's own verifier.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::oracle::GAMES;
use crate::common::process::{has_or_skip, run};
use crate::contest::{folder, shell};
use crate::{assert_holds, command, lab};

/// The files in a folder that have this ending, in order.
fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut paths = Vec::from_iter(entries.filter(|path| path.to_str().unwrap().ends_with(ending)));
    paths.sort();
    paths
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// Judges a program as Kattis does. Gives the verdict's folder, and the failed input and output.
fn verdict(package: &Path, start: &str, groups: &[&str]) -> (&'static str, PathBuf, String) {
    for input in groups.iter().flat_map(|group| files(&package.join("data").join(group), ".in")) {
        let (ran, answer) =
            (shell(package, start, &read(&input)), read(input.with_extension("ans")));
        if ran.status != Some(0) {
            return ("run_time_error", input, ran.stdout);
        }
        if !ran.stdout.lines().eq(answer.lines()) {
            return ("wrong_answer", input, ran.stdout);
        }
    }
    ("accepted", PathBuf::new(), String::new())
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn each_submission_gets_the_verdict_of_its_folder() {
    if !has_or_skip("python3") || !has_or_skip("c++") {
        return;
    }
    let root = folder("verdicts");
    let games =
        GAMES.iter().map(|game| (game.0, "--max-k 4 --max-q 50", if game.1 { 6 } else { 4 }));
    let odd =
        [("marbles", "--max-k 2 --max-q 1 --max-n 3", 4), ("bachet", "--max-k 1 --max-n 1", 0)];
    for (index, (game, limits, mistakes)) in games.chain(odd).enumerate() {
        lab(&format!("contest package verdicts/p{index} --game {game} {limits}")).answers();
        let package = root.join(format!("p{index}"));
        for source in ["dp", "table"] {
            shell(&package, &format!("c++ submissions/accepted/{source}.cpp -o ../main"), "")
                .answers();
            assert_eq!(verdict(&package, "../main", &["sample", "secret"]).0, "accepted");
        }
        let mut count = 0;
        for expected in ["wrong_answer", "run_time_error"] {
            for path in files(&package.join("submissions").join(expected), ".py") {
                let (found, ..) =
                    verdict(&package, &format!("python3 '{}'", path.display()), &["secret"]);
                assert_eq!(found, expected, "{game} {limits}: {path:?}");
                count += 1;
            }
        }
        assert_eq!(count, mistakes, "{game} {limits}");
    }
}

#[test]
fn check_names_the_mistake_of_each_wrong_submission() {
    if !has_or_skip("python3") {
        return;
    }
    let package = folder("named");
    lab("contest package named --max-k 4").answers();
    for path in ["wrong_answer", "run_time_error"]
        .map(|it| files(&package.join("submissions").join(it), ".py"))
        .concat()
    {
        let (_, input, output) =
            verdict(&package, &format!("python3 '{}'", path.display()), &["secret"]);
        let source = read(&path);
        let words = source.split_once("The mistake: ").unwrap().1.split_once('.').unwrap().0;
        run(command("contest check").arg(input).arg("-"), output).assert_fails(1, &[words]);
    }
}

#[test]
fn the_samples_and_the_validator_are_the_contests() {
    let package = folder("samples");
    lab("contest package samples --max-k 4 --max-q 5 --max-n 20").answers();
    let samples = Vec::from_iter(files(&package.join("data/sample"), "").iter().map(read));
    let expected = ["1 2\n3\n0\n1 3\n2 4\n", "4 5\n2\n3\n5\n6\n9\n", "1\n1\n1\n", "1 3\n1\n2\n7\n"];
    assert_eq!(samples, expected);
    if !has_or_skip("python3") {
        return;
    }
    let status =
        |input: &str| shell(&package, "python3 input_validators/validate.py", input).status;
    assert_eq!(status("4 5\n1\n1\n1\n1\n20\n"), Some(42));
    for input in [
        "",
        "\n",
        "4 1\n6",
        "4 1\r\n6\r\n",
        "4  1\n6\n",
        "4 1\n06\n",
        "4 1\n6 \n",
        "4 1\n6\n\n",
        "4 2\n6\n",
        "5 1\n6\n",
        "4 1\n21\n",
        "4 1\n0\n",
        "4 0\n",
        "4 6\n1\n1\n1\n1\n1\n1\n",
        "4 1\n+6\n",
    ] {
        assert_eq!(status(input), Some(43), "{input:?}");
    }
}

#[test]
fn a_package_appears_whole_or_not_at_all() {
    let root = folder("whole");
    lab("contest package whole/a --max-k 1000 --max-n 1e18").assert_fails(2, &["needs a solution"]);
    lab("contest package whole/a --max-steps 10").assert_fails(3, &["unknown"]);
    assert_eq!(files(&root, ""), [""; 0].map(PathBuf::from));

    let huge = lab("contest package whole/My-problem --max-k 2 --max-q 5 --max-n 1e18");
    assert_holds(&huge.stderr, &["dp.cpp is left out", "a to z"]);
    let yaml = root.join("My-problem/problem.yaml");
    fs::write(&yaml, "mine").unwrap();
    lab("contest package whole/My-problem").assert_fails(1, &["nothing was written"]);
    assert_eq!((read(yaml), files(&root, "").len()), ("mine".into(), 1));
}

#[test]
fn the_validator_of_outputs_agrees_with_check() {
    let root = folder("agrees");
    lab("contest package agrees --max-k 4").answers();
    assert_holds(&read(root.join("problem.yaml")), &["validation: custom"]);
    assert_eq!(read(root.join("domjudge-problem.ini")), "timelimit=2\n");
    let statement = read(root.join("problem.txt"));
    assert_holds(&statement, &["1 <= k <= 4", "Sample output\n\n1 2\n"]);
    assert!(!statement.contains(['\\', '$', '{']), "{statement}");

    shell(&root, "c++ -Wall -Werror output_validators/lines/lines.cpp -o lines", "").answers();
    fs::write(root.join("in"), "4 3\r\n5\r\n6\r\n9\r\n").unwrap();
    fs::write(root.join("ans"), "0\n1 3\n2 4\n").unwrap();
    for (output, is_right) in [
        ("0\n1 3\n2 4\n", true),
        ("0 \r\n\r\n 1\t3\r\n2  4", true),
        ("0 1 3 2 4\n", false),
        ("0\n1\n3 2 4\n", false),
        ("0\n1 3\n", false),
        ("0\n1 3\n2 4\n0\n", false),
        ("00\n1 3\n2 4\n", false),
        ("", false),
    ] {
        let status = shell(&root, "./lines in ans .", output).status;
        assert_eq!(status, Some(if is_right { 42 } else { 43 }), "{output:?}");
        let check = run(&mut command("contest check agrees/in - agrees/ans agrees/report"), output);
        assert_eq!(check.status, Some((!is_right).into()), "{output:?}");
        assert_holds(&read(root.join("report")), &[if is_right { "is right" } else { "expected" }]);
    }
    lab("contest check agrees/in agrees/ans").assert_fails(1, &["line 1"]);
    lab("contest check agrees/in agrees/ans agrees/ans agrees/no/report")
        .assert_fails(3, &["write"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn the_largest_test_is_checked_within_64_mb() {
    let root = folder("largest");
    fs::write(
        root.join("in"),
        "10 2000000\n".to_owned() + &"1100000000000000000\n".repeat(2_000_000),
    )
    .unwrap();
    fs::write(root.join("ans"), "0\n".repeat(2_000_000)).unwrap();
    let lab = command("").get_program().to_str().unwrap().to_owned();
    let check = format!("ulimit -v 65536; '{lab}' contest check in - ans --max-q 2e6 --max-n 2e18");
    shell(&root, &check, &"0\n".repeat(2_000_000)).answers();
    shell(&root, &check, &"1\n".repeat(2_000_000)).assert_fails(1, &["line 1"]);
}
