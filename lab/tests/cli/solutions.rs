//! The programs that `contest solution` prints, compiled and run.

use std::fs;

use crate::common::oracle::{Oracle, huge_piles};
use crate::common::process::has_or_skip;
use crate::common::property::quick_or;
use crate::contest::{folder, shell};
use crate::{assert_holds, lab};

/// Runs both methods on all contest piles, and the table on some huge ones too.
fn check(language: &str, program: &str, file: &str, build: &str, start: &str) {
    if !has_or_skip(program) {
        return;
    }
    let folder = folder(&format!("solution-{language}"));
    for (method, game, no_repeat, misere, ks) in [
        ("table", "marbles", true, false, quick_or(vec![1, 7, 10], Vec::from_iter(1..=10))),
        ("table", "misere-marbles", true, true, vec![22, 35]),
        ("dp", "marbles", true, false, quick_or(vec![1, 7, 10], Vec::from_iter(1..=10))),
        ("dp", "misere-marbles", true, true, vec![1, 22]),
        ("dp", "match-picking", false, true, vec![3]),
    ] {
        let most = ks[ks.len() - 1];
        let flags = format!("--lang {language} --method {method} --game {game} --max-k {most}");
        let source = lab(&format!("contest solution {flags}")).answers();
        assert!(most > 10 || source.len() <= 4000, "{} bytes", source.len());
        fs::write(folder.join(file), source).unwrap();
        shell(&folder, build, "").answers();
        for k in ks {
            let oracle = Oracle::new(1..=k, no_repeat, misere, 9001);
            let (fold, mut piles) = (oracle.folder(), Vec::from_iter(1..=9000));
            if method == "table" {
                piles.extend(huge_piles(k as u64, 200));
                piles.extend([10_u64.pow(18), (1 << 53) + 1, 1 << 63, u64::MAX]);
            }
            let end = if k == 7 { "\r\n" } else { "\n" };
            let lines: String = piles.iter().map(|pile| format!("{end}{pile}")).collect();
            let expected: String =
                piles.iter().map(|&pile| oracle.line(fold(pile), 0) + "\n").collect();
            let actual = shell(&folder, start, &format!("{k} {}{lines}", piles.len())).answers();
            assert!(actual == expected, "{flags}, k = {k}");
        }
    }
}

#[test]
fn c_and_cpp() {
    let flags = "-O2 -Wall -Wextra -pedantic -Werror -o main";
    check("c", "cc", "main.c", &format!("cc -std=c99 {flags} main.c"), "./main");
    check("cpp", "c++", "main.cpp", &format!("c++ -std=c++11 {flags} main.cpp"), "./main");
}

#[test]
fn python() {
    check("python", "python3", "main.py", "true", "python3 main.py");
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn rust() {
    check("rust", "rustc", "main.rs", "rustc -D warnings main.rs", "./main");
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn java_and_csharp() {
    check("java", "javac", "Main.java", "javac -Xlint:all -Werror Main.java", "java Main");
    check("csharp", "mcs", "main.cs", "mcs -warnaserror main.cs", "mono main.exe");
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn javascript_and_typescript() {
    check("javascript", "node", "main.cjs", "true", "node main.cjs");
    check("typescript", "tsc", "main.ts", "tsc main.ts", "node main.js");
    // From version 22.18 on, Node runs TypeScript by itself.
    let strips_types = r#"node -e 'process.exit(Number(!process.features.typescript))'"#;
    if shell(&folder("node"), strips_types, "").status == Some(0) {
        check("typescript", "node", "main.ts", "true", "node main.ts");
    }
}

#[test]
fn a_solution_that_no_judge_would_take_is_noted_or_refused() {
    assert_holds(&lab("contest solution --lang c --max-k 50").stderr, &["64 KB", "--method dp"]);
    assert_eq!(lab("contest solution --lang c --max-k 50 --method dp").stderr, "");
    assert_holds(
        &lab("contest solution --lang javascript --max-n 1e7 --method dp").stderr,
        &["104 MB"],
    );
    lab("contest solution --lang c --max-n 1e18 --method dp").assert_fails(2, &["entries"]);
}
