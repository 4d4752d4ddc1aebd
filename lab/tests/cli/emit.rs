//! Compiles what `emit` writes, and compares it with the solver. It needs `cc`, `c++` and `rustc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use marbles_lab::ask::Solve;
use marbles_lab::games::Player;
use marbles_lab::solve::{Pile, Solver};
use marbles_lab::{Budget, Rules};

use crate::common::oracle::huge_piles;
use crate::common::process::{has_or_skip, run};
use crate::{assert_holds, lab};

/// One take, a long start, misère, a gap before the first take, and rows that span nine bytes.
const RULES: [&str; 9] = [
    "marbles:1",
    "3/no-repeat/misere",
    "marbles:10",
    "misere-marbles:3",
    "1,8,22,23",
    "3,7,200/no-repeat/misere",
    "marbles:63",
    "2-62/no-repeat",
    "match-picking:64",
];

/// Pairs of a pile and a last take, as literals, and the lines that a program must print for them.
fn questions_and_answers(rules: &str, literal: fn(u64, u64) -> String) -> (String, String) {
    let rules: Rules = rules.parse().unwrap();
    let mut solver = Solver::new(rules.clone(), Budget::default());
    let mut rng = fastrand::Rng::with_seed(4);
    let takes: Vec<_> = rules.takes().iter().collect();
    let mask = |winning: &[u64]| {
        takes.iter().rev().fold(0, |mask, take| mask << 1 | u64::from(winning.contains(take)))
    };
    let question = |size: u64| {
        let last = if rng.bool() { takes[0] } else { *rng.choice(&takes).unwrap() };
        let piles = [Pile::fresh(size), Pile { last: Some(last), ..Pile::fresh(size) }];
        let [moves, replies] = piles.each_ref().map(|pile| solver.winning_takes(pile).unwrap());
        let [wins, wins_after] =
            piles.map(|pile| u8::from(solver.outcome(&pile).unwrap().is_win()));
        let first = moves.first().unwrap_or(&0);
        (
            literal(size, last),
            format!("{} {wins} {} {wins_after} {first}\n", mask(&moves), mask(&replies)),
        )
    };
    (0..700).chain(huge_piles(5, 200)).map(question).unzip()
}

fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn shell(folder: &Path, line: &str) -> String {
    run(Command::new("sh").args(["-c", line]).current_dir(folder), "").answers()
}

#[test]
fn c_compiles_without_warnings_and_equals_the_solver() {
    let folder = folder("emit-c");
    let (mut includes, mut calls, mut expected) = (String::new(), String::new(), String::new());
    for (index, rules) in RULES.iter().enumerate() {
        let name = format!("game{index}");
        lab(&format!("emit {rules} --lang c --name {name} -o emit-c/{name}.h")).answers();
        let (questions, answers) =
            questions_and_answers(rules, |size, last| format!("{{{size}u, {last}}},"));
        includes += &format!("#include \"{name}.h\"\n").repeat(2);
        calls += &format!(
            r#"{{ static const struct {{ uint64_t n; uint32_t last; }} q[] = {{{questions}}};
            for (unsigned i = 0; i < sizeof q / sizeof *q; i++)
                printf("%" PRIu64 " %d %" PRIu64 " %d %" PRIu32 "\n",
                    {name}_winning_moves(q[i].n), {name}_wins(q[i].n),
                    {name}_winning_replies(q[i].n, q[i].last), {name}_wins_after(q[i].n, q[i].last),
                    {name}_first_take({name}_winning_moves(q[i].n))); }}"#
        );
        expected += &answers;
    }
    let main = format!("#include <inttypes.h>\n#include <stdio.h>\nint main(void) {{ {calls} }}\n");
    fs::write(folder.join("main.c"), includes.clone() + &main).unwrap();
    fs::write(folder.join("unused.c"), includes).unwrap();
    for compiler in ["cc -std=c99", "cc -std=c99 -DMARBLES_NO_DIVISION", "c++ -x c++"] {
        let line = format!(
            "{compiler} -O2 -Wall -Wextra -pedantic -Werror -Wconversion main.c unused.c -o main \
             && ./main"
        );
        assert!(shell(&folder, &line) == expected, "{compiler}");
    }
}

#[test]
fn rust_compiles_without_warnings_and_equals_the_solver() {
    let folder = folder("emit-rust");
    let (mut modules, mut calls, mut expected) = (String::new(), String::new(), String::new());
    for (index, rules) in RULES.iter().enumerate() {
        lab(&format!("emit {rules} --lang rust -o emit-rust/game{index}.rs")).answers();
        let (questions, answers) =
            questions_and_answers(rules, |size, last| format!("({size}, {last}),"));
        modules += &format!("mod game{index};");
        calls += &format!(
            r#"for (n, last) in [{questions}] {{
                use game{index}::*;
                let (moves, replies) = (winning_moves(n), winning_replies(n, last));
                let first = takes(moves).next().unwrap_or(0);
                println!("{{moves}} {{}} {{replies}} {{}} {{first}}", wins(n) as u8, wins_after(n, last) as u8);
            }}"#
        );
        expected += &answers;
    }
    fs::write(folder.join("main.rs"), format!("{modules} fn main() {{ {calls} }}")).unwrap();
    fs::write(
        folder.join("bare.rs"),
        format!("#![no_std] {modules} const _: bool = game0::wins(9);"),
    )
    .unwrap();
    let rustc = "rustc --edition 2021 -D warnings";
    assert!(
        shell(&folder, &format!("{rustc} --crate-type lib bare.rs && {rustc} main.rs && ./main"))
            == expected
    );
}

/// Rules, and the last pile if they have no period.
const WIDE: [(&str, Option<u64>); 6] = [
    ("marbles:70", None),
    ("1-5/misere/if:t != own and (first or t not in {2, 3})", None),
    ("primes/no-repeat", Some(90)),
    ("1-/if:last == 0 and t < n or t <= 2 * last", Some(90)),
    ("1-/if:(t - n) // 3 % -4 in odd or abs(n - 2 * t) in triangular", Some(90)),
    ("1,2", Some(0)),
];

#[test]
fn tables_of_positions_equal_the_solver() {
    let folder = folder("emit-wide");
    let (mut c, mut rust, mut expected) = (String::new(), String::new(), String::new());
    let [mut includes, mut modules] = [String::new(), String::new()];
    for (index, (rules, last)) in WIDE.into_iter().enumerate() {
        for (lang, end) in [("c", "h"), ("rust", "rs")] {
            let mut emit = crate::command(&format!(
                "emit --lang {lang} --name g{index} -o emit-wide/g{index}.{end}"
            ));
            run(emit.arg(rules).args(last.map(|last| format!("--to={last}"))), "").answers();
        }
        let mut solver = Solver::new(rules.parse().unwrap(), Budget::default());
        let [mut for_c, mut for_rust] = [String::new(), String::new()];
        for size in (0..95).chain(huge_piles(6, 20)) {
            let (ban, own, is_first) =
                ([0, 2, 2, 3][size as usize % 4], [0, 2][size as usize / 4 % 2], size % 3 > 0);
            let ban = if last == Some(0) { 0 } else { ban };
            for_c += &format!("{{{size}u, {ban}, {own}, {is_first}}},");
            for_rust += &format!("({size}, {ban}, {own}, {is_first}),");
            let [ban, own] = [ban, own].map(|take| Some(take).filter(|&take| take > 0));
            let at = Pile { size: size.into(), last: ban, own, is_first };
            if last.is_some_and(|last| size > last) {
                expected += "-1\n";
                continue;
            }
            let takes = solver.winning_moves(&at, Player::Left).unwrap().0;
            let wins = u8::from(Solve::outcome(&mut solver, &at, Player::Left).unwrap().0.is_win());
            expected += &format!(
                "{wins}{}\n",
                String::from_iter(takes.iter().map(|take| format!(" {take}")))
            );
        }
        includes += &format!("#include \"g{index}.h\"\n");
        modules += &format!("mod g{index};");
        c += &format!(
            r#"{{ static const g{index}_position q[] = {{{for_c}}};
            for (unsigned i = 0; i < sizeof q / sizeof *q; i++) {{
                printf("%d", g{index}_wins_at(q[i]));
                for (int32_t t = 0; (t = g{index}_next_winning_take(q[i], (uint32_t)t)) > 0;) printf(" %d", t);
                puts(""); }} }}"#
        );
        rust += &format!(
            r#"for (pile, last, own, is_first) in [{for_rust}] {{
                let at = g{index}::Position {{ pile, last, own, is_first }};
                print!("{{}}", at.wins().map_or(-1, i32::from));
                at.winning_takes().into_iter().flatten().for_each(|take| print!(" {{take}}"));
                println!(); }}"#
        );
    }
    fs::write(
        folder.join("main.c"),
        format!("#include <stdio.h>\n{includes}int main(void) {{ {c} }}\n"),
    )
    .unwrap();
    fs::write(folder.join("main.rs"), format!("{modules} fn main() {{ {rust} }}")).unwrap();
    let flags = "-Wall -Wextra -pedantic -Werror -Wconversion main.c";
    for compiler in [
        &*format!("cc -std=c99 {flags}"),
        &format!("c++ -x c++ {flags}"),
        "rustc --edition 2021 -D warnings main.rs",
    ] {
        assert!(shell(&folder, &format!("{compiler} -o main && ./main")) == expected, "{compiler}");
    }
}

#[test]
fn the_opening_comment_remakes_the_file() {
    let header = lab("emit 7,4,2 --name tiny --lang c").answers();
    assert_holds(
        header.split("*/").next().unwrap(),
        &["Take 2, 4 or 7", "proven period 3 from pile 11"],
    );
    let command = header.split("Made by: marbles-lab ").nth(1).unwrap().lines().next().unwrap();
    assert_eq!(lab(command).answers(), header);
}

#[test]
fn emit_refuses_what_it_cannot_write() {
    for name in ["9lives", "a-b", "é", "a*/b"] {
        lab(&format!("emit 1 --lang c --name {name}")).assert_fails(2, &[name, "identifier"]);
    }
    lab("emit 1 --lang rust --name=").assert_fails(2, &["identifier"]);
    lab("emit primes --lang c").assert_fails(3, &["no proof", "--to"]);
    let unproven = lab("emit marbles:46 --lang c --max-steps 1K");
    unproven.assert_fails(3, &["no period", "--max-steps"]);
    assert_eq!(unproven.stdout, "");
}

#[test]
fn tables_of_grundy_values_equal_the_solver() {
    let folder = folder("emit-values");
    let heaps = Vec::from_iter(
        (0..4000).chain(huge_piles(6, 100).into_iter().filter(|&heap| heap >= 4000)),
    );
    let listed = |suffix| String::from_iter(heaps.iter().map(|heap| format!("{heap}{suffix},")));
    let c = "int main(void) { for (unsigned i = 0; i < sizeof heaps / sizeof *heaps; i++) printf(\"%d\\n\", (int)marbles_grundy(heaps[i])); }";
    let c = format!(
        "#include <stdio.h>\n#include \"t.h\"\nconst uint64_t heaps[] = {{{}}};\n{c}\n",
        listed("u")
    );
    let rust = "println!(\"{}\", t::grundy(n).map_or(-1, i32::from))";
    fs::write(folder.join("main.c"), c).unwrap();
    fs::write(
        folder.join("main.rs"),
        format!("mod t; fn main() {{ for n in [{}] {{ {rust} }} }}", listed("")),
    )
    .unwrap();
    for (rules, to) in [
        ("kayles", ""),
        ("octal:0.644", ""),
        ("octal:0.3", ""),
        ("officers", " --to 3000"),
        ("marbles:4", ""),
        ("squares", " --to 3000"),
    ] {
        let known = if to.is_empty() { heaps.len() } else { 3001 };
        let sizes = Vec::from_iter(heaps[..known].iter().map(u64::to_string)).join(" ");
        let expected =
            lab(&format!("grundy {rules} {sizes}")).answers() + &"-1\n".repeat(heaps.len() - known);
        for (language, file, build) in [
            ("c", "t.h", "cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -o main"),
            ("rust", "t.rs", "rustc --edition 2021 -D warnings main.rs"),
        ] {
            lab(&format!("emit {rules} --of grundy --lang {language}{to} -o emit-values/{file}"))
                .answers();
            assert!(
                shell(&folder, &format!("{build} && ./main")) == expected,
                "{rules} in {language}"
            );
        }
    }
}

#[test]
fn python_equals_the_solver() {
    if !crate::common::process::has_or_skip("python3") {
        return;
    }
    let folder = folder("emit-python");
    let huge = huge_piles(7, 50);
    for (rules, to) in
        [("marbles:5", ""), ("2,4,7", ""), ("kayles", ""), ("1-/if:n%t==0", " --to 300")]
    {
        let piles = (0..=300).chain(huge.iter().copied().filter(|_| to.is_empty()));
        let piles = Vec::from_iter(piles.map(|pile| pile.to_string()));
        lab(&format!("emit {rules} --lang python --of grundy{to} -o emit-python/table.py"))
            .answers();
        let printed = |what: &str| {
            fs::write(
                folder.join("main.py"),
                format!("from table import *\nfor n in {}: print({what})", piles.join(",")),
            )
            .unwrap();
            shell(&folder, "python3 -B main.py")
        };
        let solved = |command| lab(&format!("{command} {rules} {}", piles.join(" "))).answers();
        assert!(printed("grundy(n)") == solved("grundy"), "{rules}");
        assert!(
            rules == "kayles" || printed("*winning_takes(n) or [0]") == solved("moves"),
            "{rules}"
        );
    }
    lab("emit 1-3/misere --lang python --of grundy").assert_fails(2, &["misere"]);
}

/// The certificate of some rules, once Python has found it right.
fn checked_certificate(rules: &str) -> String {
    let program = marbles_lab::emit::certificate(rules, Budget::default()).unwrap();
    if has_or_skip("python3") {
        let proven = run(Command::new("python3").args(["-S", "-"]), &*program).answers();
        assert_holds(&proven, &["outcome", "moves", "proven"]);
    }
    program
}

#[test]
fn a_certificate_keeps_to_the_pasts_that_play_reaches() {
    for condition in ["first or t % last", "first or 6 // last > t", "t > 3 and own"] {
        checked_certificate(&format!("1-3/if:{condition}"));
    }
}

#[test]
fn a_certificate_defines_its_sets() {
    assert!(checked_certificate("1-3/if:t*1e7+1 in primes").len() < 4000);
    assert!(checked_certificate("2,odd,prime_powers/if:t < 40").contains("filter(in_odd"));
    // Each set, a large member, and a large number that is none.
    for (set, member, other) in [
        ("odd", i64::MAX, 1 << 62),
        ("even", 1 << 62, i64::MAX),
        ("squares", 3_037_000_499_i64.pow(2), 3_037_000_499_i64.pow(2) - 1),
        ("cubes", 2_097_151_i64.pow(3), 2_097_151_i64.pow(3) + 1),
        ("triangular", (1 << 61) + (1 << 30), 1 << 61),
        ("fibonacci", 7_540_113_804_746_346_429, 7_540_113_804_746_346_428),
        ("primes", (1 << 61) - 1, 3_825_123_056_546_413_051),
        ("prime_powers", 2_147_483_647_i64.pow(2), 6_i64.pow(24)),
        ("factorials", 2_432_902_008_176_640_000, 2_432_902_008_176_640_001),
        ("powers_of_2", 1 << 62, 3 << 61),
    ] {
        let program = checked_certificate(&format!("1-3/if:t in {set}"));
        let rules: Rules = format!("1-/if:t - 10 in {set}").parse().unwrap();
        let small = Vec::from_iter(Pile::fresh(3000).legal_takes(&rules));
        let test = format!(
            "assert in_{set}({member}) and not in_{set}({other})\n\
             assert [t for t in range(1, 3001) if in_{set}(t - 10)] == {small:?}"
        );
        if has_or_skip("python3") {
            run(Command::new("python3").args(["-S", "-"]), program + &test).answers();
        }
    }
}

#[test]
fn a_certificate_that_would_not_end_is_refused() {
    for sequence in ["outcome", "moves"] {
        let run = lab(&format!("period marbles:1000 --of {sequence} --certificate endless.py"));
        assert_eq!(run.status, Some(2));
        assert_holds(&run.stderr, &["too many for Python"]);
    }
}

#[test]
fn a_certificate_is_tried_within_the_budget() {
    let run = lab("period marbles:40 --max-steps 50K --of outcome --certificate untried.py");
    assert_eq!(run.status, Some(3));
    assert_holds(&run.stdout, &["outcome: start 0, period 41"]);
    assert_holds(&run.stderr, &["the length of the proof is unknown", "--max-steps"]);
}
