//! Stated moves, against a plain search.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use marbles_lab::games::{
    Basis, Measure, Player, Ruleset, StackGame, StackRules, StackSolver, Wanted,
};
use marbles_lab::{Budget, Natural, RefusalKind};

use super::plain_game::Game;
use crate::common::plain::positions;
use crate::common::property::quick_or;

pub fn naturals(stacks: &[u64]) -> Vec<Natural> {
    stacks.iter().map(|&it| it.into()).collect()
}

fn assert_box(game: &mut Game, top: &[u64]) {
    let text = game.text();
    let rules: StackRules = text.parse().unwrap();
    let mut solver = StackSolver::new(rules.clone(), Budget::default().with_search_only(true));
    let all = Vec::from_iter(positions(top).into_iter().filter(|it| game.is_position(it)));
    for measure in [Measure::Outcome, Measure::Remoteness, Measure::Grundy]
        .into_iter()
        .take(if game.is_misere { 2 } else { 3 })
    {
        let mut table = Vec::new();
        let mut keep = |stacks: &[u64], value| {
            table.push((stacks.to_vec(), value));
            true
        };
        solver.tabulate(top, measure, &mut keep).unwrap();
        let value = |stacks: &Vec<u64>| {
            let solved = game.solved(stacks);
            (
                stacks.clone(),
                [solved.wins.into(), solved.grundy, solved.remoteness][measure as usize],
            )
        };
        assert!(table.into_iter().eq(all.iter().map(value)), "{measure} of {text} in {top:?}");
    }

    let is_sorted = game.symmetry == "/any-order" && top.iter().all(|&it| it == top[0]);
    let counted = Vec::from_iter(all.iter().filter(|it| !is_sorted || it.is_sorted()));
    let lost =
        BTreeSet::from_iter(counted.iter().copied().filter(|it| !game.solved(it).wins).cloned());
    for wanted in [Wanted::Counts, Wanted::Lost, Wanted::All] {
        let mut visited = [BTreeSet::new(), BTreeSet::new()];
        let mut note = |stacks: &[u64], it: marbles_lab::Outcome| {
            assert!(visited[usize::from(it.is_win())].insert(stacks.to_vec()))
        };
        let census = solver.census(top, wanted, &mut note).unwrap();
        let in_any_order = all.iter().filter(|it| !game.solved(it).wins).count() as u64;
        assert_eq!(
            (census.positions, census.lost, census.lost_in_any_order.to_u64()),
            (counted.len() as u64, lost.len() as u64, Some(in_any_order)),
            "{text} in {top:?}"
        );
        assert!(wanted == Wanted::Counts || visited[0] == lost, "{text} in {top:?}");
        assert!(
            wanted != Wanted::All || visited[1].len() + lost.len() == counted.len(),
            "{text} in {top:?}"
        );
    }

    for stacks in all.iter().rev().step_by(1 + all.len() / 4) {
        let options = game.options(stacks);
        assert_eq!(BTreeSet::from_iter(rules.options(stacks)), options, "{text} at {stacks:?}");
        let winning = Vec::from_iter(options.iter().filter(|it| !game.solved(it).wins).cloned());
        // A solver with the box's table, and a new one.
        let kept = solver.winning_moves(&naturals(stacks)).unwrap();
        assert_eq!(
            kept,
            (winning.iter().map(|it| naturals(it)).collect(), Basis::Search),
            "{text} at {stacks:?}"
        );
        assert_eq!(
            rules.winning_moves(stacks, Budget::default()).unwrap().0,
            winning,
            "{text} at {stacks:?}"
        );
        let at = rules.start(&naturals(stacks)).unwrap();
        for next in all.iter().step_by(1 + all.len() / 20).chain(options.iter().take(20)) {
            assert_eq!(
                rules.is_legal(&at, Player::Left, &naturals(next)),
                options.contains(next),
                "{text}: {stacks:?} to {next:?}"
            );
        }
    }
}

#[test]
fn random_games_equal_a_plain_search() {
    let mut reached = BTreeMap::<_, u32>::new();
    for seed in 0..quick_or(300, 2000) {
        let game = &mut Game::random(seed, 4);
        let random = &mut Rng::with_seed(seed);
        let most = [0, 0, 12, 5, 3][game.count];
        let is_cube = random.bool();
        assert_box(
            game,
            &Vec::from_iter(
                (0..game.count).map(|_| if is_cube { most } else { random.u64(..=most + 1) }),
            ),
        );
        let rules: StackRules = game.text().parse().unwrap();
        assert_eq!(rules.to_string().parse::<StackRules>().unwrap().to_string(), rules.to_string());
        *reached.entry((rules.has_cones(), game.symmetry, game.is_misere)).or_default() += 1;
    }
    // The fast search and the general one, with each symmetry and under each ending.
    assert!(reached.len() == 12 && reached.values().all(|&games| games >= 3), "{reached:?}");
}

#[test]
fn so_do_boxes_with_rows_of_every_width() {
    for seed in (1..quick_or(48, 400)).step_by(2) {
        let game = &mut Game::random(seed, 3);
        let random = &mut Rng::with_seed(seed);
        let mut top = Vec::from_iter((0..game.count).map(|_| random.u64(..3)));
        top[game.count - 1] = *random.choice(&[15, 16, 31, 32, 63, 64, 70, 130]).unwrap();
        if game.text().contains('y') && !game.symmetry.is_empty() {
            top[game.count - 1] %= 40;
        }
        assert_box(game, &top);
    }
}

/// A condition that reads a stack sends the same game to the general search.
#[test]
fn conditions_on_several_amounts_are_searched_fast() {
    for condition in [
        "x + y >= 1",
        "x + y > 1",
        "0 < x and 0 < y and abs(x - y) < 4",
        "2 * x == 5 * y or x == 1",
    ] {
        let [fast, general] = ["", " and a >= 0"].map(|more| {
            let rules: StackRules =
                format!("a-=1; a-=x, b-=y if ({condition}){more}").parse().unwrap();
            let mut values = Vec::new();
            let mut solver = StackSolver::new(rules.clone(), Budget::default());
            solver
                .census(&[14, 17], Wanted::Lost, &mut |stacks, outcome| {
                    values.extend(stacks.iter().filter(|_| !outcome.is_win()))
                })
                .unwrap();
            values.push(solver.grundy(&[14, 17]).unwrap());
            (rules.has_cones(), values)
        });
        assert_eq!((fast.0, general.0, fast.1), (true, false, general.1), "{condition}");
    }
}

/// The counts come from the programs that a user would write.
#[test]
fn larger_boxes_have_their_counts() {
    let lost = |game: &str, top: &[u64]| {
        let census = StackSolver::new(game.parse().unwrap(), Budget::default()).census(
            top,
            Wanted::Counts,
            &mut |_, _| {},
        );
        census.unwrap().lost_in_any_order.to_u64().unwrap()
    };
    assert_eq!(lost("a-=1, b-=2; a-=2, b-=3; a-=3, b-=1", &[20_000; 2]), 108_408_190);
    assert_eq!(lost("a-=2*x+1; b-=x if x in odd; a-=2*x, b-=2*x", &[20_000; 2]), 40_000);
    assert_eq!(lost("a-=x, b-=y, c-=z; b-=x, c-=y, d-=z; c-=x, d-=y, e-=z", &[7; 5]), 64);
    assert_eq!(lost("a-=x, b-=y, c-=z; a-=x, c-=y, e-=z/circle", &[4; 6]), 125);
    assert_eq!(lost("a-=x, b-=y; a-=x, c-=y/circle", &[5; 6]), 816);
    assert_eq!(lost("a=x, b=a-1-x/any-order", &[20; 2]), 121);
}

#[test]
fn a_name_is_its_stated_moves() {
    for (name, moves, count) in [
        ("circular:3", "a-=x, b-=y, c-=z/circle", 6),
        ("slow:1,3", "a-=1; a-=1, b-=1, c-=1/any-order", 4),
        ("wythoff/misere", "a-=x; b-=x; a-=x, b-=x/misere", 2),
    ] {
        let [name, moves] = [name, moves].map(|it| it.parse::<StackRules>().unwrap());
        for stacks in positions(&vec![[0, 0, 12, 0, 3, 0, 2][count]; count]) {
            let [named, stated] =
                [&name, &moves].map(|it| it.winning_moves(&stacks, Budget::default()).unwrap().0);
            assert_eq!(named, stated, "{name} at {stacks:?}");
        }
    }
}

#[test]
fn bad_rules_are_refused_with_their_place() {
    for (game, words) in [
        ("a-=x; m-=1", "column 7 of the game, 'm' is no stack"),
        ("a-=x; b-=t", "column 10 of the game, found 't'"),
        ("a-=1, b-=1, a-=2", "column 13 of the game, a is changed twice"),
        ("a-=1;; b-=1", "column 6 of the game, found ''"),
        ("a-=1 if", "column 8 of the game, found the end"),
        ("a==1", "expected a change"),
        ("a-=1; b+=1", "column 7 of the game: the move 'b+=1' can raise the total"),
        ("a=x", "can raise the total, as it does where a = 0, x = 1"),
        ("a=a*a", "can raise the total"),
        ("a-=1, b+=2 if a > 1000000", "can raise the total, as it does where a = 1000001"),
        ("a-=x % 3", "the amount x of the move 'a-=x % 3' cannot be bounded"),
        ("a-=1 if y > a", "the amount y"),
        ("a=a/2", "write // to divide"),
        ("a-=x/circle/any-order", "one of"),
        ("a-=x/circle/where:a > 0", "does not go with /circle"),
        ("a-=x/where:x > 0", "column 12 of the game, found 'x'"),
        ("wythoff/circle", "only /misere"),
    ] {
        let refusal = game.parse::<StackRules>().unwrap_err();
        assert!(refusal.to_string().contains(words), "{game}: {refusal}");
    }
    for (game, stacks, words) in [
        ("a-=1, b+=1; b-=1, a+=1", &[1, 1][..], "come back to the stacks"),
        ("a-=x; a=b, b=a", &[1, 2], "come back"),
        ("a-=x if 6 // (a - x) > 0", &[3], "a division by zero where a = 3, x = 3"),
        ("a-=1; a=a*a if a > 5000", &[5001], "can raise the total"),
        ("a-=1; c-=1", &[1, 1], "needs 3 stacks"),
        ("a-=1/where:a > b", &[1, 1], "do not meet"),
    ] {
        let refusal =
            game.parse::<StackRules>().unwrap().solve(stacks, Budget::default()).unwrap_err();
        assert!(
            refusal.kind() != RefusalKind::Unknown && refusal.to_string().contains(words),
            "{game}: {refusal}"
        );
    }
}

#[test]
fn damaged_rules_never_panic_or_hang() {
    let pieces = [
        "a",
        "b",
        "l",
        "x",
        "z",
        "-=",
        "+=",
        "=",
        ",",
        ";",
        " if ",
        "/",
        "//",
        "*",
        "%",
        "(",
        ")",
        "0",
        "é",
        "\n",
        "9e18",
        " ^ ",
        "/circle",
        "/any-order",
        "/where:",
        "/misere",
        " or ",
        "min(",
        " in primes",
    ];
    let mut accepted = 0;
    for seed in 0..quick_or(1500, 20_000) {
        let random = &mut Rng::with_seed(seed);
        let mut text = Game::random(seed, 3).text();
        for _ in 0..random.u32(1..=2) {
            let places = Vec::from_iter(text.char_indices().map(|(at, _)| at).chain([text.len()]));
            let start = random.usize(..places.len());
            let end = (start + random.usize(..3)).min(places.len() - 1);
            text.replace_range(places[start]..places[end], random.choice(pieces).unwrap());
        }
        match text.parse::<StackRules>() {
            Ok(rules) => {
                assert_eq!(
                    rules.to_string().parse::<StackRules>().unwrap().to_string(),
                    rules.to_string()
                );
                let stacks =
                    vec![*random.choice(&[2, 1 << 62, u64::MAX]).unwrap(); rules.least_stacks()];
                accepted +=
                    u32::from(rules.solve(&stacks, Budget::default().with_steps(100_000)).is_ok());
            }
            Err(refusal) => assert!(!refusal.to_string().contains(char::is_control), "{refusal:?}"),
        }
    }
    assert!(accepted > 10, "{accepted}");
}
