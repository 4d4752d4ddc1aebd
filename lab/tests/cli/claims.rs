//! `prove`, `guess` and `period --certificate`.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use proptest::collection::btree_set;
use proptest::sample::select;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::expression::expressions;
use crate::common::process::{Run, has_or_skip, run, spawn};
use crate::common::property::{for_all, quick_or, share_of};
use crate::{assert_holds, command, json, lab};

/// A folder with a program called `solver`. A shell writes it, since a file that another of our threads
/// has open cannot be run.
fn solver(script: &str) -> TempDir {
    let (folder, mut shell) = (TempDir::new().unwrap(), Command::new("sh"));
    shell.args(["-c", "cat >solver; chmod +x solver; mkfifo pipe"]).current_dir(&folder);
    run(&mut shell, format!("#!/bin/sh\n{script}\n")).answers();
    folder
}

/// Automata cannot multiply, so this leaves the claim to the solver.
const BY_SOLVER: &str = "--stacks 4 --box 2 --claim a==c&&b==d&&a*a>=0";

fn prove_by(folder: &TempDir, flags: &str) -> Command {
    let mut prove = command(&format!("prove circular:2 {BY_SOLVER} --solver ./solver {flags}"));
    prove.current_dir(folder);
    prove
}

fn parsed(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn only_unsat_for_each_obligation_is_a_proof() {
    let answer = |script| run(&mut prove_by(&solver(script), "--json"), "");
    assert_eq!(parsed(&answer(r"printf 'unsat\r\nunsat\r\n'"))["verdict"], "proven");
    for script in [
        "",
        "echo unsat",
        "echo unsat; echo unsat; echo unsat",
        "echo unsat; echo unknown",
        "echo unsat; echo unsat; exit 1",
        "echo unsat; echo unsat; kill -SEGV $$",
        "echo '(error \"line 3\")'; echo unsat; echo unsat",
        "echo unsat; echo unsat; echo warning >&2",
        "echo unsatisfied; echo unsat",
        "echo sat",
        "echo sat; echo '((a 1) (b (- 2)) (c 3) (d 4))'",
        r"printf '\377\033[2J'",
        "yes unsat",
    ] {
        let run = answer(script);
        run.assert_fails(3, &["solver"]);
        assert_eq!(parsed(&run)["verdict"], "unproven", "{script}");
    }
}

#[test]
fn a_counterexample_from_the_solver_is_checked() {
    let answer = |game: &str, claim: &str, model: &str| {
        let values = String::from_iter(model.split(' ').map(|it| format!("(x {it})")));
        let folder = solver(&format!("echo sat; echo '({values})'"));
        let mut prove = command(&format!("prove {game} --box 3 --solver ./solver --json --claim"));
        run(prove.arg(format!("({claim}) and a * a >= 0")).current_dir(&folder), "")
    };
    let circle = "circular:2 --stacks 4";
    let rule = "a == c and b == d";
    for (game, claim, model) in [
        (circle, rule, "0 0 0 0"),
        (circle, rule, "1 2 3 1"),
        (circle, rule, "1 1 1 1 0 0 0 0"),
        (circle, rule, "1 1 1 1 1 1 1 1"),
        (circle, rule, "1e30 7 1e30 7"),
        (circle, rule, "1e30 7 1e20 5"),
        ("circular:2/misere --stacks 2", "total == 1", "0 0"),
        ("slow:2 --stacks 2", "a % 2 == 0", "9 4"),
        ("slow:2 --stacks 2", "a % 2 == 0", "4 4 2 2"),
    ] {
        let run = answer(game, claim, model);
        run.assert_fails(3, &["counterexample, which is none"]);
        assert_eq!(parsed(&run)["counterexample"], Value::Null);
    }
    for (game, claim, model) in [
        (circle, "a == c and b == d and total != 1e9", "2e8 3e8 2e8 3e8"),
        (circle, "a == c and b == d or a == 1000", "1000 0 0 0 0 0 0 0"),
        (circle, "a == c and b == d or a == 1000", "1000 5 1 2"),
        ("slow:2/misere --stacks 2", "a % 2 == 1 or a == 0 and b == 9", "0 9"),
    ] {
        assert_eq!(parsed(&answer(game, claim, model))["verdict"], "refuted", "{model}");
    }
    answer(&format!("{circle} --max-steps 100K"), rule, "1e3000 7 1e3000 7")
        .assert_fails(3, &["could not check"]);
}

#[test]
fn the_solver_and_its_children_end_with_the_lab_and_leave_no_file() {
    // The time limit, and then SIGHUP, SIGINT, SIGQUIT, SIGKILL and SIGTERM.
    for signal in [None, Some(1), Some(2), Some(3), Some(9), Some(15)] {
        let folder = solver("sleep 600 >pipe\necho unsat");
        let temporary = TempDir::new().unwrap();
        let flags = if signal.is_some() { "--json" } else { "--max-seconds 1" };
        let mut prove = prove_by(&folder, flags);
        let mut child = spawn(prove.env("TMPDIR", temporary.path()));
        let mut pipe = File::open(folder.path().join("pipe")).unwrap();
        if let Some(signal) = signal {
            run(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]), "")
                .answers();
        }
        // Tests that run in the background ignore some signals, and so does the lab that they start.
        let is_ignorable = matches!(signal, Some(1..=3));
        if is_ignorable {
            child.kill().unwrap();
        }
        let status = child.wait().unwrap();
        assert_eq!(status.code(), signal.is_none().then_some(3));
        assert!(status.signal() == signal || is_ignorable);
        // The pipe ends only when `sleep` does.
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    }
}

#[test]
fn a_solver_may_read_its_file_and_leave_a_program_running() {
    let folder = solver("sleep 600 &\ngrep check-sat \"$1\" | sed s/.*/unsat/");
    assert_holds(&run(&mut prove_by(&folder, "--max-seconds 60"), "").answers(), &["Proven"]);
}

#[test]
fn z3_is_found_where_pip_puts_it() {
    let folder = solver("echo unsat; echo unsat");
    let prefix = folder.path().join(".local");
    fs::create_dir_all(prefix.join("bin")).unwrap();
    fs::rename(folder.path().join("solver"), prefix.join("bin/z3")).unwrap();
    for (name, value, status) in [
        ("PATH", prefix.join("Scripts"), 0),
        ("PYTHONUSERBASE", prefix.clone(), 0),
        ("HOME", folder.path().into(), 0),
        ("HOME", prefix.clone(), 3),
    ] {
        let mut prove = command(&format!("prove circular:2 {BY_SOLVER}"));
        prove.env_clear().env("PATH", folder.path()).env(name, value);
        assert_eq!(run(&mut prove, "").status, Some(status), "{name}");
    }
}

#[test]
fn without_a_solver_the_box_is_checked_and_the_file_is_written() {
    let folder = TempDir::new().unwrap();
    let answer = run(&mut prove_by(&folder, "--json --smt rule.smt2"), "");
    answer.assert_fails(3, &["z3-solver", "apt", "conda-forge"]);
    assert_eq!(parsed(&answer)["checked"], 81);
    let file = folder.path().join("rule.smt2");
    assert!(fs::read_to_string(&file).unwrap().lines().count() < 60);
    if has_or_skip("z3") {
        assert_eq!(run(Command::new("z3").arg(file), "").answers(), "unsat\nunsat\n");
    }
    let refuted = lab("prove circular:2 --stacks 4 --claim a==c --solver none --json");
    refuted.assert_fails(1, &["false"]);
    let refuted = parsed(&refuted);
    assert_eq!(refuted["verdict"], "refuted");
    assert_eq!(
        [&refuted["counterexample"], &refuted["outcome"]],
        [&json!(["0", "0", "0", "1"]), &json!("win")]
    );
}

#[test]
fn the_file_is_standard_and_two_solvers_agree_on_it() {
    let folder = TempDir::new().unwrap();
    for (game, claim, answers) in [
        ("circular:2 --stacks 4", "a == c and b == d", "unsat unsat"),
        ("circular:2 --stacks 4", "a == c", "sat unsat"),
        ("circular:2/misere --stacks 2", "total == 1", "unsat unsat unsat"),
        ("slow:1,2 --stacks 3", "a % 2 == b % 2 == c % 2", "unsat unsat"),
        (
            "slow:2/misere --stacks 2",
            "min(a, b) ^ 1 in even and -a // -1 == a",
            "unsat unsat unsat",
        ),
    ] {
        let mut prove = command(&format!("prove {game} --box 1 --solver none --smt it.smt2"));
        run(prove.args(["--claim", claim]).current_dir(&folder), "");
        let file = folder.path().join("it.smt2");
        assert!(!fs::read_to_string(&file).unwrap().contains(":smt."));
        for (program, flags) in [("z3", &[][..]), ("cvc5", &["-i", "--strict-parsing"])] {
            if has_or_skip(program) {
                let run = run(Command::new(program).args(flags).arg(&file), "");
                assert_eq!(run.stderr, "", "{program} on {claim}");
                assert_eq!(
                    run.answers().trim().replace('\n', " "),
                    answers,
                    "{program} on {claim}"
                );
            }
        }
    }
}

#[test]
fn a_bad_question_is_refused() {
    for (line, status, words) in [
        ("prove circular:2 --stacks 4 --claim e==1", 2, "'e'"),
        ("prove circular:2 --stacks 4 --claim a=c", 2, "=="),
        ("prove circular:2 --stacks 4 --claim a//b", 2, "division by zero"),
        ("prove circular:2 --stacks 4 --claim a!=10^3", 2, "power"),
        ("prove circular:5 --stacks 4", 2, "window"),
        ("prove circular:2 --stacks 13", 2, "to 12"),
        ("prove kayles --stacks 1", 2, "period"),
        ("prove marbles:4", 2, "period"),
        ("prove circular:2", 2, "--stacks"),
        ("guess building:4 --stacks 2", 2, "stated"),
        ("guess wythoff --method claim -o w.svg", 2, "need an automaton"),
        ("guess wythoff -o w.png", 2, ".svg"),
        ("prove circular:2 --stacks 6", 3, "guess"),
        ("prove circular:2/misere --stacks 4", 3, "no formula"),
        ("prove circular:2 --stacks 4 --box 10000", 3, "budget"),
        ("prove circular:2 --stacks 4 --max-seconds -1", 2, "seconds"),
        ("prove circular:2 --stacks 4 --smt -", 2, "file"),
        ("guess circular:2", 2, "--stacks"),
        ("guess 1-3 --stacks 2", 2, "--stacks"),
        ("guess wythoff --stacks 3", 2, "two stacks"),
        ("period 1-3 --certificate x.svg", 2, ".py"),
        ("period squares --certificate x.py", 3, "no proof"),
        ("period 1-10000/no-repeat --of outcome --certificate x.py", 2, "too many"),
    ] {
        lab(line).assert_fails(status, &[words]);
    }
}

#[test]
fn a_guess_gives_a_short_claim_beside_an_automaton_in_either_system() {
    let found = json("guess circular:3/misere --stacks 4");
    assert_eq!(found["claim"], "total == 1 or (a == b == c == d and 1 < a)");
    assert!(found["automaton"].to_string().contains("zeckendorf"));
}

#[test]
fn a_guess_may_find_nothing() {
    for line in ["circular:2 --stacks 6 --max-steps 1G", "circular:4 --stacks 7 --max-steps 20M"] {
        let answer = lab(&format!("guess {line} --json"));
        assert_eq!((answer.status, &parsed(&answer)["claim"]), (Some(3), &Value::Null));
        assert_holds(&answer.stderr, &["searched", "no short rule"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn little_memory_is_kept_to() {
    for line in [
        "guess slow:5 --stacks 12 --box 1",
        "guess circular:3/misere --stacks 11 --box 1",
        "prove slow:1 --stacks 3 --box 150",
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -d 8192; exec \"$0\" {line} --max-memory 1M")]);
        run(shell.arg(env!("CARGO_BIN_EXE_marbles-lab")), "").assert_fails(3, &["--max-memory"]);
    }
}

#[test]
fn on_one_pile_only_a_period_or_an_automaton_is_a_proof() {
    let found = json("guess 1-3 --to 30");
    assert_eq!([&found["verdict"], &found["recurrence"]], [&json!("proven"), &json!([2, -1])]);
    assert_eq!(found["lost"][7], "28");
    for game in ["marbles:4", "2,4,7/misere", "dawsons-chess"] {
        let found = json(&format!("guess {game}"));
        let period = json(&format!("period {game} --of outcome"));
        assert_eq!(period["outcome"], json!({"start": found["start"], "period": found["period"]}));
    }
    // The piles up to 50 are lost if even, but 100 is won.
    let early = json("guess 1,100 --to 50");
    assert_eq!([&early["verdict"], &early["recurrence"]], [&json!("proven"), &Value::Null]);
    for line in ["squares --to 200", "1-/if:t*t<=n --to 500", "grundys-game --to 50 --max-steps 1M"]
    {
        let run = lab(&format!("guess {line} --json"));
        run.assert_fails(3, &["period"]);
        assert_eq!(
            [&parsed(&run)["verdict"], &parsed(&run)["period"]],
            [&json!("unproven"), &Value::Null]
        );
    }
}

fn python(program: &str) -> Run {
    run(Command::new("python3").arg("-S").arg("-"), program)
}

fn certificate(arguments: &[&str]) -> Option<String> {
    let folder = TempDir::new().unwrap();
    run(command("period --certificate it.py").args(arguments).current_dir(&folder), "");
    fs::read_to_string(folder.path().join("it.py")).ok()
}

#[test]
fn a_certificate_fails_with_any_other_start_or_period() {
    if !has_or_skip("python3") {
        return;
    }
    let games = ["misere-marbles:3", "dawsons-chess", "2,4,7", "1-4/if:t != own", "0.123/misere"];
    for rules in &games[..share_of(5) as usize] {
        let program = certificate(&[rules]).unwrap();
        assert!(program.lines().count() <= 50, "{program}");
        let periods = json(&format!("period {}", rules.replace(' ', "")));
        let periods = periods.as_object().unwrap();
        assert_eq!(python(&program).answers().matches("proven").count(), periods.len());
        for (name, found) in periods {
            let [s, p] = ["start", "period"].map(|key| found[key].as_i64().unwrap());
            let entry = |(s, p)| format!("\"{name}\": ({s}, {p})");
            for wrong in [(s + 1, p), (s - 1, p), (s, p + 1), (s, 2 * p), (s, 0)] {
                let run = python(&program.replace(&entry((s, p)), &entry(wrong)));
                assert_eq!(run.status, Some(1), "{rules}: {name} {wrong:?}");
            }
        }
    }
}

#[test]
fn certificates_of_random_rules_pass() {
    if !has_or_skip("python3") {
        return;
    }
    let endings = select(&["", "/misere", "/no-repeat", "/no-repeat/misere"][..]);
    let conditions = proptest::option::of(expressions(&["t", "last", "own", "first"]));
    for_all(
        quick_or(24, 90),
        (btree_set(1..9_u64, 1..5), endings, conditions),
        |(takes, ending, condition)| {
            let takes = Vec::from_iter(takes.iter().map(u64::to_string)).join(",");
            let condition = condition.map(|it| format!("/if:{it:?}")).unwrap_or_default();
            python(&certificate(&[&format!("{takes}{ending}{condition}")]).unwrap()).answers();
        },
    );
    for rules in ["kayles", "octal:4.3", "0.303", "0.321", "0.156", "1-/if:t in primes and t < 20"]
    {
        assert_holds(
            &python(&certificate(&[rules, "--of", "outcome"]).unwrap()).answers(),
            &["outcome"],
        );
    }
}

#[test]
#[ignore = "takes minutes"]
fn each_rule_in_the_manual_is_proven() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/proven-rules.csv");
    let table = fs::read_to_string(file).unwrap();
    // A proven row is `"GAME",STACKS,proven,"CLAIM"`.
    let rows = Vec::from_iter(table.lines().filter_map(|row| row.split_once(",proven,")));
    assert!(rows.len() > 50);
    for (head, claim) in rows.into_iter().filter(|_| has_or_skip("z3")) {
        let (game, stacks) = head.rsplit_once(',').unwrap();
        let game = game.trim_matches('"');
        let line = format!("prove {game} --stacks {stacks} --box 2 --max-seconds 600 --claim");
        let mut prove = command(&line);
        assert_holds(&run(prove.arg(claim.trim_matches('"')), "").answers(), &["Proven"]);
    }
}

#[test]
#[ignore = "takes minutes"]
fn each_automaton_in_the_manual_is_proven() {
    let rows = include_str!("../../../docs/proven-rules.csv").lines();
    let games =
        Vec::from_iter(rows.filter_map(|row| row.strip_suffix(",automaton,")?.rsplit_once(',')));
    assert!(games.len() > 5);
    for (game, stacks) in games {
        let line = format!("guess {} --stacks {stacks} --method automaton", game.trim_matches('"'));
        assert_holds(&lab(&line).answers(), &["Proven"]);
    }
}
