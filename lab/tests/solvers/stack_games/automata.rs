//! Automata that are found and proven, against a plain search and published rules.

use std::process::Command;

use fastrand::Rng;
use marbles_lab::claims::{Automaton, Claim, Method, Numeration, Prover, Verdict};
use marbles_lab::emit::automaton_certificate;
use marbles_lab::games::{Basis, Circular, StackGame, StackRules};
use marbles_lab::{Budget, Natural, Outcome};

use super::HUGE;
use super::plain_game::Game;
use super::stated::naturals;
use crate::common::plain::positions;
use crate::common::process::{has_or_skip, run};
use crate::common::property::quick_or;

fn without_solver(steps: u64) -> Prover {
    let mut prover = Prover::default();
    prover.solver = "no-such-solver".into();
    prover.method = Method::Automaton;
    prover.budget = prover.budget.with_steps(steps);
    prover
}

/// With the height of the box that it was learned from.
fn found(game: &str, count: usize, steps: u64) -> Option<(Automaton, u64)> {
    let proof = without_solver(steps).guess(game, count, None, &mut |_| {}).unwrap();
    assert_eq!(proof.verdict == Verdict::Proven, proof.automaton.is_some());
    Some((proof.automaton?, proof.height))
}

fn automaton(game: &str, count: usize) -> Automaton {
    found(game, count, Prover::STEPS).unwrap().0
}

fn heights(stacks: &[Natural]) -> Vec<u64> {
    stacks.iter().map(|it| it.to_u64().unwrap()).collect()
}

#[test]
fn known_games_have_their_automata() {
    use Numeration::*;
    for (game, count, numeration, states) in [
        ("a-=x/any-order", 5, Binary, 2),
        ("a-=x/any-order/misere", 4, Binary, 5),
        ("a-=x, b-=y/any-order", 5, Binary, 2),
        ("circular:2", 5, Binary, 22),
        ("circular:3", 6, Binary, 8),
        ("a-=1, b-=2; a-=2, b-=3; a-=3, b-=1", 2, Binary, 47),
        ("wythoff", 2, Zeckendorf, 8),
        ("wythoff/misere", 2, Zeckendorf, 14),
        ("b-=x, a=x if 0 < x <= 2*a", 2, Zeckendorf, 9),
        ("a-=x; b-=x, a+=x; c-=x, b+=x", 3, Binary, 2),
    ] {
        let automaton = automaton(game, count);
        assert_eq!((automaton.numeration(), automaton.states()), (numeration, states), "{game}");
    }
}

#[test]
fn random_automata_equal_a_plain_search_on_a_larger_box_and_play_well_near_10_to_the_18() {
    let (mut compared, mut moved) = (0, 0);
    for seed in 0..quick_or(90, 600) {
        let game = &mut Game::random(seed, 3);
        let text = game.text();
        let Some((automaton, height)) = found(&text, game.count, 6_000_000) else { continue };
        let solve = |stacks: &[u64]| {
            automaton.solve(&naturals(stacks), Budget::default().with_steps(200_000))
        };
        let top = vec![height + 1 + height / 4; game.count];
        if top[0] <= [0, 0, 42, 9][game.count] {
            for stacks in
                positions(&top).into_iter().filter(|it| game.is_position(it)).collect::<Vec<_>>()
            {
                let winning = Vec::from_iter(
                    game.options(&stacks).into_iter().filter(|it| !game.solved(it).wins),
                );
                let (outcome, moves) = solve(&stacks).unwrap();
                assert_eq!(outcome.is_win(), game.solved(&stacks).wins, "{text} at {stacks:?}");
                assert_eq!(
                    Vec::from_iter(moves.iter().map(|it| heights(it))),
                    winning,
                    "{text} at {stacks:?}"
                );
            }
            compared += 1;
        }
        let random = &mut Rng::with_seed(seed);
        for _ in 0..10 {
            let stacks = Vec::from_iter(
                (0..game.count)
                    .map(|_| if random.u32(..5) == 0 { 3 } else { HUGE - random.u64(..HUGE / 2) }),
            );
            // Some positions have more winning moves than any budget.
            let Ok((outcome, moves)) = solve(&stacks) else { continue };
            assert!(outcome.is_win() != moves.is_empty() || game.is_misere, "{text} at {stacks:?}");
            for next in moves.iter().take(3).map(|it| heights(it)) {
                assert!(game.is_move(&stacks, &next), "{text}: {stacks:?} to {next:?}");
                assert_eq!(solve(&next), Ok((Outcome::Loss, Vec::new())), "{text} at {next:?}");
                moved += 1;
            }
        }
    }
    assert!(compared > 20 && moved > 200, "{compared} and {moved}");
}

#[test]
fn automata_agree_with_the_formulas_on_huge_stacks() {
    let random = &mut Rng::with_seed(5);
    for (name, moves, count) in [
        ("wythoff", "a-=x; b-=x; a-=x, b-=x", 2),
        ("wythoff/misere", "a-=x; b-=x; a-=x, b-=x/misere", 2),
        ("circular:2", "a-=x, b-=y/circle", 5),
        ("slow:2", "a-=1, b-=1/any-order", 3),
    ] {
        let automaton = automaton(moves, count);
        let [name, moves] = [name, moves].map(|it| it.parse::<StackRules>().unwrap());
        for round in 0..100 {
            let stacks = Vec::from_iter((0..count).map(|_| u64::MAX - random.u64(..HUGE)));
            let (winning, basis) = name.winning_moves(&stacks, Budget::default()).unwrap();
            let (_, by_automaton) = automaton.solve(&naturals(&stacks), Budget::default()).unwrap();
            assert_eq!(
                (Vec::from_iter(by_automaton.iter().map(|it| heights(it))), basis),
                (winning.clone(), Basis::Formula)
            );
            if round == 0 {
                assert_eq!(
                    moves.winning_moves(&stacks, Budget::default()),
                    Ok((winning, Basis::Automaton))
                );
            }
        }
    }
}

fn assert_formulas_proven(games: &[(&str, usize)]) {
    for &(game, count) in games {
        let proof = without_solver(Prover::STEPS)
            .prove(&Claim::of_formula(game, count).unwrap(), Some(2))
            .unwrap();
        assert_eq!(proof.verdict, Verdict::Proven, "{game} on {count}");
    }
}

#[test]
fn the_formulas_that_z3_cannot_take_are_proven() {
    assert_formulas_proven(&[("wythoff", 2), ("wythoff/misere", 2), ("circular:4", 6)]);
    (1..=6).for_each(|count| {
        assert_formulas_proven(&[("circular:1", count), ("circular:1/misere", count)])
    });
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn so_are_larger_games() {
    (7..=9).for_each(|count| {
        assert_formulas_proven(&[("circular:1", count), ("circular:1/misere", count)])
    });
    let automaton = automaton("circular:4", 6);
    let random = &mut Rng::with_seed(6);
    for _ in 0..200 {
        let stacks = [0; 6].map(|_| random.u64(..HUGE));
        let lost =
            Circular { window: 4 }.solve(&stacks, Budget::default()).unwrap().winning_move.unwrap();
        assert_eq!(automaton.solve(&naturals(&lost), Budget::default()).unwrap().0, Outcome::Loss);
    }
    assert!(found("slow:1,2/misere", 4, Prover::STEPS).is_some());
}

#[test]
fn a_claim_that_fails_only_far_away_is_refuted_without_a_solver() {
    for (game, count, claim, least) in [
        ("a-=x/any-order", 3, "a ^ b ^ c == 0 and total != 1e12", 1_000_000_000_000),
        ("a-=x; b-=x", 2, "a == b or a == 1e15 and b == 7", 1_000_000_000_000_000),
        ("a-=x if x <= 3/misere", 1, "a % 4 == 1 and a < 5e9", 5_000_000_000),
    ] {
        let proof = without_solver(Prover::STEPS)
            .prove(&Claim::new(game, count, claim).unwrap(), Some(20))
            .unwrap();
        assert_eq!(proof.verdict, Verdict::Refuted, "{claim}");
        assert!(heights(&proof.counterexample.unwrap()).iter().sum::<u64>() >= least, "{claim}");
    }
}

#[test]
fn nothing_is_proven_of_a_game_that_may_not_end() {
    // From 100 100 the tokens can go back and forth. Elsewhere the total falls by 1.
    let game = "a-=1; b-=1; a-=1, b+=1 if a == b == 100; a+=1, b-=1 if a == 99 and b == 101";
    let claim = Claim::new(game, 2, "total % 2 == 0").unwrap();
    for prover in [without_solver(100_000_000), Prover::default()] {
        let proof = prover.prove(&claim, Some(9)).unwrap();
        assert!(
            proof.verdict == Verdict::Unproven && proof.reason.unwrap().contains("may not end")
        );
    }
    assert!(found(game, 2, 100_000_000).is_none());
}

#[test]
fn the_search_gives_up_early_where_the_states_keep_growing() {
    let proof = without_solver(400_000_000).guess("circular:2", 6, None, &mut |_| {}).unwrap();
    assert!(proof.verdict == Verdict::Unproven && proof.reason.unwrap().contains("keep growing"));
}

fn passes(program: &str) -> bool {
    let run = run(Command::new("python3").args(["-S", "-"]), program);
    assert!(!run.stderr.contains("Traceback"), "{}", run.stderr);
    run.status == Some(0)
}

#[test]
fn a_certificate_passes_until_it_is_tampered_with() {
    if !has_or_skip("python3") {
        return;
    }
    for (game, count, old, new) in [
        ("wythoff", 2, r#""b": "b - x"}, "1"),  # a-=x, b-=x"#, r#""b": "b - x"}, "x != 200"),"#),
        ("a-=x/any-order/misere", 3, "MISERE = True", "MISERE = False"),
        ("a-=x; b-=x, a+=x; c-=x, b+=x", 3, r#", "c", "b"]"#, r#", "c"]"#),
        ("a=x, b=a-1-x/any-order", 2, r#""any-order"\nM"#, r#""none"\nM"#),
        (
            "a-=x if 0 < x ^ 1 < 4 and -x // 2 < min(0, b - 1); b=b//2/where:b <= 5",
            2,
            "b <= 5\"",
            "b <= 6\"",
        ),
    ] {
        let program = automaton_certificate(&automaton(game, count));
        assert!(passes(&program), "{game}");
        let [old, new] = [old, new].map(|it| it.replace("\\n", "\n"));
        assert!(program.contains(&old) && !passes(&program.replacen(&old, &new, 1)), "{game}");
        let accepting = program.lines().find(|line| line.starts_with("ACCEPTING")).unwrap();
        assert!(!passes(&program.replace(accepting, "ACCEPTING = []")), "{game}");
        assert!(
            !passes(&program.replacen("EDGES = [\n    [0, ", "EDGES = [\n    [1, ", 1)),
            "{game}"
        );
    }
}

#[test]
fn certificates_of_random_games_pass() {
    let mut passed = 0;
    for seed in (100..quick_or(124, 250)).filter(|_| has_or_skip("python3")) {
        let game = Game::random(seed, 3);
        if let Some((automaton, _)) = found(&game.text(), game.count, 5_000_000) {
            assert!(passes(&automaton_certificate(&automaton)), "{}", game.text());
            passed += 1;
        }
    }
    assert!(passed > 5 || !has_or_skip("python3"));
}
