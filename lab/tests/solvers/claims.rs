//! Claims and guesses, against plain search and against Python's meaning of an expression.

use std::collections::HashMap;
use std::io::Write;
use std::process::Command;

use marbles_lab::claims::{Claim, LostPiles, Method, Proof, Prover, Verdict};
use marbles_lab::games::{Basis, Circular, Slow, StackGame};
use marbles_lab::{Budget, Natural};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::expression::{Expression, expressions};
use crate::common::plain::positions;
use crate::common::process::{has_or_skip, run};
use crate::common::property::for_all;

/// Automata cannot multiply, so a claim that begins so is left to the solver.
const FOR_SOLVER: &str = "a * a >= 0 and ";

fn by_solver(game: &str, stacks: usize, claim: &str, height: u64) -> Proof {
    with_named_solver().prove(&Claim::new(game, stacks, claim).unwrap(), Some(height)).unwrap()
}

/// A solver that is named goes before the automata.
fn with_named_solver() -> Prover {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut prover = Prover::default();
    prover.solver = std::env::split_paths(&path)
        .map(|it| it.join("z3"))
        .find(|it| it.exists())
        .unwrap_or_default();
    prover
}

fn prove(game: &str, stacks: usize, claim: &str, height: u64) -> Proof {
    Prover::default().prove(&Claim::new(game, stacks, claim).unwrap(), Some(height)).unwrap()
}

fn without_solver() -> Prover {
    let mut prover = Prover::default();
    prover.solver = "no-such-solver".into();
    prover
}

fn heights(stacks: &[Natural]) -> Vec<u64> {
    stacks.iter().map(|it| it.to_u64().unwrap()).collect()
}

/// Whether each position of a box is lost, from the rules as they are worded.
fn plain_losses(game: &str, count: usize, height: u64) -> HashMap<Vec<u64>, bool> {
    let (family, rest) = game.split_once(':').unwrap();
    let numbers = rest.trim_end_matches("/misere").split(',').map(|it| it.parse().unwrap());
    let numbers: Vec<usize> = numbers.collect();
    let is_move = |from: &[u64], to: &[u64]| {
        let changed = Vec::from_iter((0..count).filter(|&at| from[at] != to[at]));
        let is_in_window =
            |start| changed.iter().all(|at| (at + count - start) % count < numbers[0]);
        match family {
            "slow" => {
                numbers.contains(&changed.len()) && changed.iter().all(|&at| to[at] + 1 == from[at])
            }
            _ => !changed.is_empty() && (0..count).any(is_in_window),
        }
    };
    let mut lost = HashMap::<Vec<u64>, bool>::new();
    for stacks in positions(&vec![height; count]) {
        let options =
            Vec::from_iter(positions(&stacks).into_iter().filter(|to| is_move(&stacks, to)));
        let is_lost = options.iter().all(|it| !lost[it]);
        lost.insert(stacks, is_lost && !(options.is_empty() && game.ends_with("/misere")));
    }
    lost
}

fn is_claimed(game: &str, stacks: &[u64], meets: impl Fn(&[u64]) -> bool) -> bool {
    let meets = |stacks: &[u64]| meets(&[stacks, &[stacks.iter().sum()]].concat());
    let mut stacks = stacks.to_vec();
    if game.starts_with("slow") {
        stacks.sort_unstable();
        return meets(&stacks);
    }
    (0..2 * stacks.len()).any(|turn| {
        if turn % stacks.len() == 0 {
            stacks.reverse()
        } else {
            stacks.rotate_left(1)
        }
        meets(&stacks)
    })
}

const NAMES: [&str; 4] = ["a", "b", "c", "total"];

#[test]
fn the_encoding_has_pythons_value() {
    if !has_or_skip("z3") {
        return;
    }
    let compared = std::cell::Cell::new(0);
    for_all(30, vec((expressions(&NAMES), [0..9_u64, 0..9, 0..40]), 60), |cases| {
        let (mut script, mut expected) = (String::new(), Vec::new());
        for (expression, stacks @ [a, b, c]) in cases {
            let value = expression.value(&[&stacks[..], &[a + b + c]].concat());
            let texts = [
                (format!("{expression:?}"), value != 0),
                (format!("{expression:?} == {value}"), true),
                (format!("1 * {expression:?} == {value}"), true),
                (format!("{value} < {expression:?}"), false),
                (format!("{expression:?} < {value}"), false),
            ];
            for (text, truth) in texts {
                let Ok(smt) = Claim::new("slow:1", 3, &text).unwrap().smt() else { continue };
                let definitions = smt.split("; The stacks are in").next().unwrap();
                let definitions = definitions.split_once("\n\n").unwrap().1;
                script += &format!("(push){definitions}(simplify (claim {a} {b} {c}))(pop)\n");
                expected.push((text, truth));
            }
        }
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(script.as_bytes()).unwrap();
        let printed = run(Command::new("z3").arg("-smt2").arg(file.path()), "").answers();
        assert_eq!(printed.lines().count(), expected.len());
        for (line, (text, truth)) in printed.lines().zip(expected) {
            assert_eq!(line, truth.to_string(), "{text}");
            compared.set(compared.get() + 1);
        }
    });
    assert!(compared.get() > 2000);
}

#[test]
fn a_box_finds_a_fault_exactly_where_plain_search_does() {
    let games = ["circular:1", "circular:2/misere", "circular:3", "slow:2", "slow:1,3/misere"];
    let solved = games.map(|game| (game, plain_losses(game, 3, 4)));
    for_all(
        900,
        (0..games.len(), expressions(&NAMES), 0..=4_u64),
        |(which, expression, height)| {
            let (game, lost) = &solved[which];
            let is_wrong =
                |it: &Vec<u64>| lost[it] != is_claimed(game, it, |it| expression.value(it) != 0);
            let claim = Claim::new(game, 3, &format!("{FOR_SOLVER}{expression:?}")).unwrap();
            let proof = without_solver().prove(&claim, Some(height)).unwrap();
            match proof.counterexample.as_deref().map(heights) {
                Some(stacks) => {
                    assert!(is_wrong(&stacks) && proof.outcome.unwrap().is_win() != lost[&stacks])
                }
                None => assert!(!positions(&[height; 3]).iter().any(is_wrong)),
            }
        },
    );
}

/// Changes one number, name or sign.
fn damaged(expression: &Expression, random: &mut fastrand::Rng) -> Expression {
    let mut changed = expression.clone();
    let mut part = &mut changed;
    while matches!(part, Expression::Binary(..)) && random.u32(..4) > 0 {
        let Expression::Binary(_, operands) = part else { unreachable!() };
        part = &mut operands[random.usize(..2)];
    }
    let place = random.usize(..NAMES.len());
    let signs = ["<", "<=", "==", "!=", "and", "or", "+", "-", "min", "max"];
    match part {
        Expression::Binary("%", operands) => operands[1] = Expression::Number(random.i64(2..5)),
        Expression::Binary(sign, _) => *sign = signs[random.usize(..signs.len())],
        Expression::Number(number) => *number += 1,
        _ => *part = Expression::Name(NAMES[place], place),
    }
    changed
}

/// Reads `and == a b ...`, in which each sign comes before its operands.
fn prefix(words: &mut dyn Iterator<Item = &'static str>) -> Expression {
    let word = words.next().unwrap();
    match (word.parse(), NAMES.iter().position(|name| *name == word)) {
        (Ok(number), _) => Expression::Number(number),
        (_, Some(place)) => Expression::Name(word, place),
        _ => Expression::Binary(word, Box::new([prefix(words), prefix(words)])),
    }
}

#[test]
fn a_damaged_claim_is_proven_only_if_search_agrees() {
    if !has_or_skip("z3") {
        return;
    }
    let claims = [
        ("circular:2", "and and == a b == b c <= 0 total"),
        ("circular:2/misere", "or == total 1 and and == a b == b c < 1 a"),
        ("circular:3/misere", "and == total 1 <= a 1"),
        ("slow:1,2", "and == % a 2 % b 2 == % + b c 2 0"),
        ("slow:3/misere", "and == % a 2 1 <= a c"),
        ("slow:1,3/misere", "== % total 2 1"),
    ];
    let solved =
        claims.map(|(game, text)| (game, prefix(&mut text.split(' ')), plain_losses(game, 3, 7)));
    for (game, claim, _) in &solved {
        assert_eq!(by_solver(game, 3, &format!("{claim:?}"), 0).verdict, Verdict::Proven, "{game}");
    }
    let refuted = std::cell::Cell::new(0);
    for_all(240, (0..claims.len(), any::<u64>().no_shrink()), |(which, seed)| {
        let (game, claim, lost) = &solved[which];
        let claim = damaged(claim, &mut fastrand::Rng::with_seed(seed));
        let agrees =
            lost.iter().all(|(it, &is)| is == is_claimed(game, it, |it| claim.value(it) != 0));
        // A box with one position leaves the work to the proof.
        let [proof, by_automata] =
            [by_solver, prove].map(|it| it(game, 3, &format!("{claim:?}"), 0));
        assert_eq!(
            (proof.verdict == Verdict::Proven, proof.verdict),
            (agrees, by_automata.verdict),
            "{game} {claim:?}"
        );
        refuted.set(
            refuted.get() + u32::from(proof.counterexample.is_some() && proof.outcome.is_none()),
        );
    });
    assert!(refuted.get() > 10);
}

#[test]
fn a_claim_that_fails_only_far_away_is_refuted() {
    if !has_or_skip("z3") {
        return;
    }
    for (game, stacks, claim, least) in [
        ("circular:2", 4, "a == c and b == d and total != 1e9", 1_000_000_000),
        ("circular:2", 4, "a == c and b == d or a == 1000", 1000),
        (
            "circular:3",
            6,
            "a + b == d + e and b + c == e + f and min(a, b, c, d, e, f) != 1e6",
            6_000_000,
        ),
        ("circular:2", 5, "a <= min(b, c, d, e) and a + b == d + e and a == c != 1e6", 5_000_000),
        ("circular:2/misere", 3, "total == 1 or 1 < a == b == c != 1000", 3000),
        ("slow:1,4", 5, "a % 2 == b % 2 == total % 2 and e - a < 1000", 1000),
        ("slow:2/misere", 2, "a % 2 == 1 or a == 0 and b == 1000", 1000),
    ] {
        let proof = by_solver(game, stacks, claim, 6);
        assert_eq!((proof.verdict, proof.outcome), (Verdict::Refuted, None), "{claim}");
        assert!(heights(&proof.counterexample.unwrap()).iter().sum::<u64>() >= least, "{claim}");
    }
}

#[test]
fn a_claim_outside_the_solvers_arithmetic_stays_unproven() {
    for (claim, why) in [
        ("a ^ b ^ c == 0 and a * b >= 0", "xor"),
        ("a ^ b == c and a // (b + 1) >= 0", "xor"),
        ("a // (b + 1) >= 0 and a ^ b == c", "divide"),
        ("(a in primes or 1) and a ^ b == c", "primes"),
    ] {
        let proof = prove("circular:1", 3, claim, 9);
        assert_eq!((proof.verdict, proof.checked), (Verdict::Unproven, 1000));
        assert!(proof.reason.unwrap().contains(why), "{claim}");
    }
}

/// Each game on so many stacks that has a formula, and its basis.
fn formulas(count: usize) -> Vec<(String, Basis)> {
    let circular = (1..=count).filter_map(|window| {
        Some((format!("circular:{window}"), Circular { window }.statement(count).unwrap()?.basis))
    });
    let slow = (1..1 << count).filter_map(|members: u64| {
        let game = Slow {
            sizes: (1..=count as u64).filter(|size| members >> (size - 1) & 1 == 1).collect(),
        };
        Some((format!("slow:{}", game.sizes), game.statement(count).unwrap()?.basis))
    });
    circular.chain(slow).collect()
}

#[test]
fn each_formula_is_a_claim_that_fits_a_box() {
    for (count, height) in
        [(1, 9), (2, 30), (3, 20), (4, 14), (5, 10), (6, 7), (7, 5), (8, 4), (12, 1)]
    {
        for (game, _) in formulas(count) {
            let claim = Claim::of_formula(&game, count).unwrap();
            let claim = Claim::new(&game, count, &format!("{FOR_SOLVER}({claim})")).unwrap();
            let proof = without_solver().prove(&claim, Some(height)).unwrap();
            assert_eq!(proof.verdict, Verdict::Unproven, "{claim:?}");
        }
    }
}

/// The rules on the reduced position that the solver can prove.
const REDUCED: [(&str, usize); 6] = [
    ("slow:2", 3),
    ("slow:2,3", 3),
    ("slow:3", 4),
    ("slow:2-4", 4),
    ("slow:2-5", 5),
    ("slow:2-6", 6),
];

fn prove_formulas(are_slow: bool) {
    let mut prover = with_named_solver();
    prover.time_limit *= 5;
    for count in (1..=12).filter(|_| has_or_skip("z3")) {
        for (game, basis) in formulas(count) {
            let claim = Claim::of_formula(&game, count).unwrap();
            let (has_xor, is_reduced) =
                (claim.to_string().contains('^'), claim.to_string().contains("abs"));
            let is_in_reach = !has_xor && !is_reduced || REDUCED.contains(&(&game, count));
            if is_in_reach
                && are_slow == (count > 6 || is_reduced || count > 4 && game.starts_with("slow"))
            {
                let proof = prover.prove(&claim, Some(1)).unwrap();
                assert_eq!((proof.verdict, basis), (Verdict::Proven, Basis::Formula), "{proof:?}");
            }
        }
    }
}

#[test]
fn the_solver_proves_the_small_formulas() {
    prove_formulas(false);
}

#[test]
#[ignore = "takes minutes"]
fn the_solver_proves_the_large_formulas() {
    prove_formulas(true);
}

#[test]
fn a_guess_fits_plain_search() {
    let mut prover = without_solver();
    prover.budget = prover.budget.with_steps(200_000_000);
    prover.method = Method::Claim;
    for (game, count, most) in
        [("circular:2", 4, 17), ("circular:2/misere", 3, 40), ("slow:1,2", 5, 65)]
    {
        let proof = prover.guess(game, count, None, &mut |_| {}).unwrap();
        let claim = proof.claim.unwrap().to_string();
        assert!(proof.verdict != Verdict::Refuted && claim.len() <= most, "{claim}");
        let script = format!(
            "import sys\nfor line in sys.stdin:\n  print(eval({claim:?}, dict(zip({:?}, eval(line)))))",
            [&["a", "b", "c", "d", "e"][..count], &["total"]].concat()
        );
        if has_or_skip("python3") {
            let all = positions(&vec![3; count])
                .into_iter()
                .map(|it| [&it[..], &[it.iter().sum()]].concat());
            let all = Vec::from_iter(all);
            let lines = String::from_iter(all.iter().map(|it| format!("{it:?}\n")));
            let printed = run(Command::new("python3").args(["-c", &script]), lines).answers();
            let meets: HashMap<_, _> =
                all.into_iter().zip(printed.lines().map(|it| it == "True")).collect();
            for (stacks, is_lost) in plain_losses(game, count, 3) {
                assert_eq!(
                    is_claimed(game, &stacks, |it| meets[it]),
                    is_lost,
                    "{claim} at {stacks:?}"
                );
            }
        }
    }
}

/// The rules are recalled from arXiv 2604.02587, 2604.10364 and 2501.12045, and the last is Delete Nim's.
#[test]
fn the_solver_proves_rules_of_stated_games() {
    let path = "a-=x, b-=y, c-=z; b-=x, c-=y, d-=z; c-=x, d-=y, e-=z";
    for (game, count, claim, verdict) in [
        (path, 5, "b == c == 0 and a == d + e or c == d == 0 and a + b == e", Verdict::Proven),
        (
            &format!("{path}; a-=x, e-=y"),
            5,
            "a + b == d + e and min(a, e) == min(b + c, c + d)",
            Verdict::Proven,
        ),
        (
            "a-=x, b-=y, c-=z; a-=x, c-=y, e-=z/circle",
            6,
            "a == d and b == e and c == f",
            Verdict::Proven,
        ),
        ("a=x, b=a-1-x/any-order", 2, "a % 2 == b % 2 == 0", Verdict::Proven),
        ("a-=x; b-=x, a+=x/misere", 2, "a == 1 and b == 0 or a == 0 and b > 0", Verdict::Refuted),
        ("a-=x; b-=x, a+=x", 2, "a == 0", Verdict::Proven),
        ("a-=x; b-=x, a+=x", 2, "a == 0 and b != 1e9", Verdict::Refuted),
        ("a-=x; b-=x/where:a >= b + 2", 2, "a == b + 3", Verdict::Refuted),
        ("a-=x; b-=x/where:a >= 2", 2, "a == b + 2", Verdict::Proven),
        ("a-=x, b-=y/any-order", 3, "a == c", Verdict::Proven),
        ("a-=x, b-=y/any-order", 3, "a == c != 1e6", Verdict::Refuted),
    ] {
        if has_or_skip("z3") {
            let [proof, by_automata] = [by_solver, prove].map(|it| it(game, count, claim, 0));
            assert_eq!([proof.verdict, by_automata.verdict], [verdict; 2], "{game}: {proof:?}");
        }
    }
}

#[test]
fn a_guess_learns_from_the_solver() {
    if !has_or_skip("z3") {
        return;
    }
    // False rules fit boxes as low as these.
    for (game, count, height) in
        [("circular:2", 5, 1), ("circular:2/misere", 3, 0), ("slow:1,2/misere", 2, 0)]
    {
        let mut refuted = 0;
        let count_refuted = &mut |line: &str| refuted += u32::from(line.contains("refutes"));
        let proof = Prover::default().guess(game, count, Some(height), count_refuted).unwrap();
        assert!(proof.verdict == Verdict::Proven && refuted > 0, "{proof:?}");
    }
}

#[test]
fn a_proven_recurrence_holds_far_past_the_listed_piles() {
    let proven = std::cell::Cell::new(0);
    for_all(200, (btree_set(1..40_u64, 2..4), 10..300_u64), |(takes, last)| {
        let rules = Vec::from_iter(takes.iter().map(u64::to_string)).join(",");
        let found = LostPiles::of(&rules, Some(last), Budget::default()).unwrap();
        assert_eq!(found.verdict(), Verdict::Proven);
        let Some(factors) = found.recurrence else { return };
        let mut lost = Vec::<u64>::new();
        for pile in 0..3000 {
            let wins = |&take: &u64| take <= pile && lost.binary_search(&(pile - take)).is_ok();
            lost.extend((!takes.iter().any(wins)).then_some(pile));
        }
        for at in found.lost.len()..lost.len() {
            let terms = factors.iter().zip(lost[..at].iter().rev()).map(|(a, &b)| a * b as i64);
            assert_eq!(terms.sum::<i64>(), lost[at] as i64, "{rules} to {last}");
        }
        proven.set(proven.get() + 1);
    });
    assert!(proven.get() > 5);
}

#[test]
fn a_recurrence_is_one_that_the_piles_go_on_to_meet() {
    let of = |rules: &str, last| LostPiles::of(rules, Some(last), Budget::default()).unwrap();
    // Whinihan, 1963, and Schwenk, 1970.
    let times = |k| of(&format!("1-/if:t <= {k} * last or last == 0 and t < n"), 3000).recurrence;
    assert_eq!([1, 2, 3].map(times), [vec![2], vec![1, 1], vec![1, 0, 0, 1]].map(Some));
    assert_eq!(of("squares", 3000).recurrence, None);
    assert_eq!(of("1-/if:n > 20", 100).lost, Vec::from_iter(0..=20));
    assert_eq!(of("1-/if:n > 20", 100).recurrence, None);
    for_all(
        90,
        (btree_set(1..12_u64, 2..4), select(&["", "/misere", "/no-repeat"][..])),
        |(takes, end)| {
            let rules = Vec::from_iter(takes.iter().map(u64::to_string)).join(",") + end;
            let (factors, lost) = (of(&rules, 1000).recurrence.unwrap(), of(&rules, 2000).lost);
            let (last, before) = lost.split_last().unwrap();
            let sum: i64 =
                factors.iter().zip(before.iter().rev()).map(|(a, &b)| a * b as i64).sum();
            assert_eq!(sum, *last as i64, "{rules}");
        },
    );
}
