//! Stated moves and their automata. It needs `cc`, `c++` and `rustc`.

use std::fs;
use std::process::Command;

use marbles_lab::Budget;
use marbles_lab::games::StackSolver;
use serde_json::json;
use tempfile::TempDir;

use crate::common::process::{has_or_skip, run};
use crate::{assert_holds, command, json, lab};

const WYTHOFF: &str = "a-=x;b-=x;a-=x,b-=x";

fn shell(folder: &TempDir, line: &str) -> String {
    run(Command::new("sh").args(["-c", line]).current_dir(folder), "").answers()
}

#[test]
fn the_named_commands_are_stacks_with_the_game_given() {
    for (named, game, rest) in [
        ("circular 2", "circular:2", "3 5 4 2 --all --grundy"),
        ("circular 2", "circular:2", "--stacks 4 --box 3 --list --misere"),
        ("slow 2", "slow:2", "3,5,4 --json"),
        ("building 4", "building:4", "0 1 0 --all"),
    ] {
        assert_eq!(
            lab(&format!("{named} {rest}")).answers(),
            lab(&format!("stacks {game} {rest}")).answers()
        );
    }
    let count = |game: &str| lab(&format!("stacks {game} --stacks 5 --box 4")).answers();
    assert_eq!(count("a-=x,b-=y/circle"), count("circular:2"));
    assert_eq!(count("a-=1,b-=1/any-order"), count("slow:2"));
}

#[test]
fn stacks_and_misere_can_be_typed_either_way() {
    assert_eq!(lab("moves wythoff 7 10").answers(), lab("moves wythoff 7,10").answers());
    assert_eq!(lab("outcome wythoff 2,2 1,2 --misere").answers(), "loss\nwin\n");
    assert_eq!(lab("outcome wythoff/misere 2,2 1,2").answers(), "loss\nwin\n");
    assert_eq!(lab("outcome 1-3 4 5").answers(), "loss\nwin\n");
    lab("moves circular:1 3 5 4").assert_fails(2, &["3,5,4"]);
}

#[test]
fn every_question_takes_stated_moves() {
    for question in ["moves", "grundy", "remoteness", "genus", "outcome"] {
        let ask = |game| lab(&format!("{question} {game} 7,10 3,5")).answers();
        assert_eq!(ask(WYTHOFF), ask("wythoff"), "{question}");
    }
    assert_eq!(json(&format!("sum {WYTHOFF} 2,3 + nim 5"))["outcome"], "loss");
    let played = run(&mut command(&format!("play {WYTHOFF} 4,4")), "0 0\n");
    assert_holds(&played.answers(), &["You win"]);
    assert_holds(
        &lab(&format!("page --play {WYTHOFF} 4,6 -o -")).answers(),
        &["Take x from A; or take x from B"],
    );
    lab(&format!("table {WYTHOFF} --to 9")).assert_fails(2, &["marbles-lab stacks", "--box"]);
    lab("plot wythoff --to 9 -o -").assert_fails(2, &["marbles-lab stacks", "-o"]);
}

#[test]
fn a_position_past_search_is_answered_by_the_automaton() {
    let answer = json(&format!("stacks {WYTHOFF} 1e18 2e18 --all"));
    assert_eq!(answer["basis"], "automaton");
    assert_eq!(answer["moves"], json("stacks wythoff 1e18 2e18 --all")["moves"]);
    // The least term of Zeckendorf's sum for 10^18 is a winning take.
    let mut terms = vec![1_u64, 2];
    (0..86).for_each(|at| terms.push(terms[at] + terms[at + 1]));
    let mut rest = 10_u64.pow(18);
    let is_taken = |&&term: &&u64| rest.checked_sub(term).map(|left| rest = left).is_some();
    let least = terms.iter().rev().filter(is_taken).min().unwrap();
    assert!(lab("moves fibonacci-nim 1e18").answers().starts_with(&format!("{least} ")));
}

#[test]
fn guess_writes_an_automaton_in_three_forms() {
    let folder = TempDir::new().unwrap();
    let guess = |flags: &str| {
        run(command(&format!("guess wythoff {flags}")).current_dir(&folder), "").answers()
    };
    let found: serde_json::Value =
        serde_json::from_str(&guess("--json --certificate w.py -o w.txt")).unwrap();
    assert_eq!(found["automaton"], json!({"numeration": "zeckendorf", "states": 8}));
    guess("-o w.svg");
    let written = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(written("w.txt").starts_with("msd_fib msd_fib\n\n0 1\n"));
    assert!(
        written("w.svg") == include_str!("../../../docs/wythoff.svg"),
        "docs/wythoff.svg is out of date"
    );
    if has_or_skip("python3") {
        shell(&folder, "python3 w.py");
    }
}

#[test]
fn an_emitted_automaton_plays_as_the_solver_does() {
    let folder = TempDir::new().unwrap();
    let mut random = fastrand::Rng::with_seed(0);
    for (game, count) in [("wythoff", 2), ("circular:1/misere", 3), ("a-=1,b-=1/any-order", 3)] {
        for (language, file) in [("c", "table.h"), ("rust", "table.rs"), ("python", "table.py")] {
            let line = format!("emit {game} --stacks {count} --lang {language} -o {file}");
            run(command(&line).current_dir(&folder), "").answers();
        }
        let position = |most| Vec::from_iter((0..count).map(|_| random.u64(..=most)));
        let positions =
            Vec::from_iter([1, 3, 9, 9, 1000, u64::MAX].repeat(20).into_iter().map(position));
        let listed = format!("{positions:?}");
        let braced =
            listed.replace('[', "{").replace(", ", "u, ").replace(']', "u}").replace("}u", "}");
        let c = format!(
            r#"#include <stdio.h>
            #include "table.h"
            static const uint64_t all[][{count}] = {braced};
            int main(void) {{
                for (unsigned i = 0; i < sizeof all / sizeof *all; i++) {{
                    uint64_t left[{count}];
                    printf("%d", marbles_wins(all[i]));
                    if (marbles_winning_move(all[i], left))
                        for (int j = 0; j < {count}; j++) printf(" %llu", (unsigned long long)left[j]);
                    puts("");
                }}
            }}"#
        );
        let rust = format!(
            r#"mod table;
            fn main() {{
                for stacks in {listed} {{
                    print!("{{}}", table::wins(stacks) as u8);
                    table::winning_move(stacks).iter().flatten().for_each(|it| print!(" {{it}}"));
                    println!();
                }}
            }}"#
        );
        let python = format!(
            "from table import *\nfor it in {listed}: print(+wins(it), *winning_move(it) or ())"
        );
        for (file, text) in [("main.c", c), ("main.rs", rust), ("main.py", python)] {
            fs::write(folder.path().join(file), text).unwrap();
        }
        let strict = "-Wall -Wextra -pedantic -Werror -Wconversion main.c -o main && ./main";
        let mut programs = vec![
            format!("cc -std=c99 {strict}"),
            format!("c++ -x c++ {strict}"),
            "rustc --edition 2021 -D warnings main.rs && ./main".into(),
        ];
        programs.extend(has_or_skip("python3").then(|| "python3 -B main.py".into()));
        let mut solver = StackSolver::new(game.parse().unwrap(), Budget::default());
        for program in programs {
            let printed = shell(&folder, &program);
            assert_eq!(printed.lines().count(), positions.len());
            for (stacks, line) in positions.iter().zip(printed.lines()) {
                let stacks = Vec::from_iter(stacks.iter().map(|&it| it.into()));
                let moves = solver.winning_moves(&stacks).unwrap().0;
                let left = Vec::from_iter(line.split(' ').skip(1).map(|it| it.parse().unwrap()));
                assert!(
                    if left.is_empty() { moves.is_empty() } else { moves.contains(&left) },
                    "{game}: {line}"
                );
                let is_over =
                    game.ends_with("misere") && stacks.iter().all(|it| *it == 0_u64.into());
                assert_eq!(line.starts_with('1'), is_over || !moves.is_empty(), "{game}: {line}");
            }
        }
    }
}

#[test]
fn an_overflow_is_never_taken_for_the_end_of_the_game() {
    for (game, position, outcome) in [
        ("b-=x, a=x if 0 < x <= 2*a", "5e18,7", "win"),
        ("a-=x, b+=x", "3,2^63-1", "win"),
        ("a-=1 if 10*b > a", "1,1e18", "win"),
        ("a-=1 if 10*b > a/misere", "1,1e18", "loss"),
        ("a-=1, b+=1/misere", "1,2^63-1", "loss"),
    ] {
        assert_eq!(
            run(command("outcome").args([game, position]), "").answers().trim(),
            outcome,
            "{game}"
        );
    }
    run(command("play").args(["a-=1 if b * b > a", "1,1e18"]), "quit\n")
        .assert_fails(2, &["overflow"]);
}

#[test]
fn a_proof_says_so_if_the_solver_that_was_named_had_no_part_in_it() {
    let proof = lab("prove a-=x;b-=x --claim a==b --box 3 --solver no-such-solver").answers();
    assert_holds(&proof, &["Automata have decided it", "no-such-solver", "Proven"]);
}
