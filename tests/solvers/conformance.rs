//! Every game's own solver and the generic search, against a plain solver with rules of its own.

use std::collections::BTreeSet;

use marbles::games::Player::{Left, Right};
use marbles::games::distance::{BoardSolver, DistanceGame, Graph};
use marbles::games::{
    Basis, Building, Circular, Move, Position, Ruleset, Slow, Solve, StackGame, StackSolver,
};
use marbles::heaps::{Break, HeapRules, HeapSolver};
use marbles::solve::{Pile, Solver};
use marbles::{Budget, RefusalKind, Rules, Set};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::expression::expressions;
use crate::common::plain::{self, Numbers, Plain};
use crate::common::property::for_all;
use crate::toy::Toy;

/// The same game for the plain solver.
struct Rival<M> {
    plain: Plain,
    start: Numbers,
    /// A move as the plain rules write it.
    written: fn(&M) -> Numbers,
    is_impartial: bool,
}

/// Checks each answer at every turn of one line of play, with formulas and then without.
fn conforms<S: Solve>(solver: impl Fn(Budget) -> S, start: Position<S>, rival: Rival<Move<S>>) {
    let Rival { mut plain, written, is_impartial, .. } = rival;
    let set = |moves: Vec<Move<S>>| BTreeSet::from_iter(moves.iter().map(written));
    for (is_search_only, mut player) in [(false, Left), (true, Right)] {
        let budget = Budget::default().with_search_only(is_search_only);
        let (mut own, mut other) = (solver(budget), solver(budget));
        let generic = other.search();
        let (mut at, mut plain_at) = (start.clone(), rival.start.clone());
        loop {
            let options = (plain.rules)(&plain_at, player == Left);
            let legal = BTreeSet::from_iter(options.iter().map(|(made, _)| made.clone()));
            assert_eq!(set(own.rules().moves(&at, player).collect()), legal);

            let truth = plain.solve(&plain_at, player == Left);
            let (outcome, basis) = own.outcome(&at, player).unwrap();
            assert_eq!((outcome.is_win(), Ok(outcome)), (truth.wins, generic.outcome(&at, player)));
            assert!(!is_search_only || basis == Basis::Search);
            assert_eq!(own.remoteness(&at, player).unwrap().0, truth.remoteness);
            assert_eq!(generic.remoteness(&at, player), Ok(truth.remoteness));

            let has_value = is_impartial && !plain.is_misere;
            let value = if has_value { Ok(truth.grundy) } else { Err(RefusalKind::Inapplicable) };
            for found in [own.grundy(&at).map(|it| it.0), generic.grundy(&at).map(u64::from)] {
                assert_eq!(found.map_err(|refusal| refusal.kind()), value);
            }

            assert_eq!(set(own.winning_moves(&at, player).unwrap().0), truth.winning);
            assert_eq!(set(generic.winning_moves(&at, player).unwrap()), truth.winning);
            let one = own.winning_move(&at, player).unwrap().0.as_ref().map(written);
            assert!(one.map_or(truth.winning.is_empty(), |made| truth.winning.contains(&made)));

            let Some(best) = own.best_move(&at, player).unwrap() else {
                assert!(legal.is_empty());
                break;
            };
            assert!(own.rules().is_legal(&at, player, &best));
            assert!(truth.winning.is_empty() || truth.winning.contains(&written(&best)));
            plain_at = options.into_iter().find(|(made, _)| *made == written(&best)).unwrap().1;
            (at, player) = (own.rules().after(&at, player, &best), player.opponent());
        }
    }
}

/// `allows` leaves out the ban, which `rules` may have.
fn one_pile_conforms(rules: &str, size: u64, allows: impl Fn([u64; 5]) -> bool + 'static) {
    let no_repeat = rules.contains("/no-repeat");
    let allows =
        move |facts @ [_, t, last, ..]: [u64; 5]| allows(facts) && !(no_repeat && t == last);
    let rival = Rival {
        plain: Plain::new(plain::one_pile(allows), rules.contains("/misere")),
        start: vec![size, 0, 0, 1],
        written: |&take| vec![take],
        is_impartial: !rules.contains("own") && !rules.contains("first"),
    };
    let rules: Rules = rules.parse().unwrap();
    conforms(|budget| Solver::new(rules.clone(), budget), Pile::fresh(size).into(), rival);
}

#[test]
fn one_pile_games_conform() {
    let options = select(&["", "/misere", "/no-repeat", "/no-repeat/misere"][..]);
    let takes = prop_oneof![
        btree_set(1..9_u64, 1..5),
        (1..5_u64, 0..6_u64).prop_map(|(least, more)| BTreeSet::from_iter(least..=least + more)),
    ];
    for_all(300, (takes, options, 0..40_u64), |(takes, options, size)| {
        let rules = format!("{}{options}", Set::from_iter(takes.iter().copied()));
        one_pile_conforms(&rules, size, move |[_, t, ..]| takes.contains(&t));
    });
}

#[test]
fn one_pile_games_with_a_condition_conform() {
    let takes = select(vec![
        ("1-4", vec![1, 2, 3, 4]),
        ("2-", Vec::from_iter(2..20)),
        ("1,primes", vec![1, 2, 3, 5, 7, 11, 13, 17, 19]),
        ("squares", vec![1, 4, 9, 16]),
        ("2,3,9999999", vec![2, 3]),
    ]);
    let options = select(&["", "/misere", "/no-repeat"][..]);
    // Each further name calls for another method.
    let names = ["n", "t", "last", "own", "first"].as_slice();
    let conditions = (2..=5_usize).prop_flat_map(|count| expressions(&names[..count]));
    for_all(600, (takes, options, conditions, 0..20_u64), |(takes, options, condition, size)| {
        let rules = format!("{}{options}/if:{condition:?}", takes.0);
        let allows =
            move |facts: [u64; 5]| takes.1.contains(&facts[1]) && condition.value(&facts) != 0;
        one_pile_conforms(&rules, size, allows);
    });
}

#[test]
fn take_and_break_games_conform() {
    let code = (select(&[0, 4][..]), 0..8_u64, 1..8_u64);
    for_all(
        100,
        (code, any::<bool>(), vec(0..8_u64, 1..3)),
        |((a, b, c), is_misere, mut heaps)| {
            heaps.sort();
            for (name, plain) in [
                (format!("octal:{a}.{b}{c}"), plain::take_and_break(vec![a, b, c], false)),
                ("grundys-game".into(), plain::take_and_break(vec![4], true)),
            ] {
                let option = if is_misere { "/misere" } else { "" };
                let rules = HeapRules::read(&format!("{name}{option}")).unwrap().unwrap();
                let written = |made: &Break| {
                    let leaves = made.leaves.iter().map(|heap| heap.to_u64().unwrap());
                    [made.take].into_iter().chain(leaves).collect()
                };
                let plain = Plain::new(plain, is_misere);
                let rival = Rival { plain, start: heaps.clone(), written, is_impartial: true };
                let start = heaps.iter().map(|&heap| heap.into()).collect();
                conforms(|budget| HeapSolver::new(rules.clone(), budget), start, rival);
            }
        },
    );
}

#[test]
fn stack_games_conform() {
    fn check(game: impl StackGame, stacks: &[u64], plain: Plain, start: &[u64]) {
        let is_misere = plain.is_misere;
        let rival = Rival { plain, start: start.into(), written: Vec::clone, is_impartial: true };
        let solver = |budget| StackSolver::new(game.clone(), is_misere, budget);
        conforms(solver, game.start(stacks).unwrap(), rival);
    }
    for_all(100, (vec(0..3_u64, 3..6), 1..4_u64, any::<bool>()), |(stacks, number, is_misere)| {
        let plain = |rules| Plain::new(rules, is_misere);
        let window = number as usize;
        check(Circular { window }, &stacks, plain(plain::circular(window)), &stacks);
        check(
            Slow { sizes: [number, 2].into() },
            &stacks,
            plain(plain::slow(vec![number, 2])),
            &stacks,
        );
        check(Toy::<false>::PLAIN, &stacks, plain(plain::circular(1)), &stacks);
        let building = Building { tokens: stacks.iter().sum::<u64>() + number - 1 };
        check(building, &stacks, plain(plain::building()), &[&[number - 1], &stacks[..]].concat());
    });
}

#[test]
fn distance_games_conform() {
    let distances = || btree_set(1..4_u64, 0..3).prop_map(Vec::from_iter);
    for_all(100, (distances(), distances(), 1..3_usize, 1..4_usize), |(different, same, a, b)| {
        let set = |distances: &[u64]| Set::from_iter(distances.iter().copied());
        let game = DistanceGame { different: set(&different), same: set(&same) };
        let graph = Graph::grid(a, b);
        let solver = |budget| BoardSolver::new(&game, &graph, &[vec![0], vec![]], budget).unwrap();
        let rival = Rival {
            is_impartial: different == same,
            plain: Plain::new(plain::distance(b, different, same), false),
            start: [vec![1], vec![0; a * b - 1]].concat(),
            written: |&vertex| vec![vertex as u64],
        };
        conforms(solver, solver(Budget::default()).rules().start.clone(), rival);
    });
}
