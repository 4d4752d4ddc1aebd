//! Every game's own solver, against the generic search and a plain recursion over its rules.

use std::collections::HashMap;
use std::fmt::Debug;

use marbles::games::Player::{self, Left, Right};
use marbles::games::distance::{BoardSolver, DistanceGame, Graph};
use marbles::games::{
    Basis, Building, Circular, Move, Position, Ruleset, Slow, Solve, StackGame, StackSolver,
};
use marbles::heaps::{HeapRules, HeapSolver};
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Rules, Set};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::property::for_all;

/// Who wins, and after how many moves.
type Play = (bool, u64);

fn best_play<G: Ruleset>(
    game: &G,
    is_reversed: bool,
    turn: (G::Position, Player),
    known: &mut HashMap<(G::Position, Player), Play>,
) -> Play {
    if let Some(&play) = known.get(&turn) {
        return play;
    }
    let (at, player) = (&turn.0, turn.1);
    let next = |made| (game.after(at, player, &made), player.opponent());
    let options = Vec::from_iter(
        game.moves(at, player).map(|made| best_play(game, is_reversed, next(made), known)),
    );
    let quickest_win = options.iter().filter(|(wins, _)| !wins).map(|(_, moves)| moves).min();
    let play = match (quickest_win, options.iter().map(|(_, moves)| moves).max()) {
        (Some(moves), _) => (true, moves + 1),
        (None, Some(moves)) => (false, moves + 1),
        (None, None) => (game.ending(at, player).is_win() != is_reversed, 0),
    };
    known.insert(turn, play);
    play
}

/// Checks each answer at every turn of one line of play, with formulas and then without.
fn conforms<S>(solver: impl Fn(Budget) -> S, start: Position<S>, is_reversed: bool)
where
    S: Solve<Game: Ruleset<Move: Ord + Debug>>,
{
    let sorted = |mut moves: Vec<Move<S>>| {
        moves.sort();
        moves.dedup();
        moves
    };
    for (is_search_only, mut player) in [(false, Left), (true, Right)] {
        let budget = Budget::default().with_search_only(is_search_only);
        let (mut own, mut other, mut known) = (solver(budget), solver(budget), HashMap::new());
        let (generic, mut at) = (other.search(), start.clone());
        loop {
            let (wins, moves) =
                best_play(own.rules(), is_reversed, (at.clone(), player), &mut known);
            let (outcome, basis) = own.outcome(&at, player).unwrap();
            assert_eq!((outcome.is_win(), Ok(outcome)), (wins, generic.outcome(&at, player)));
            assert!(!is_search_only || basis == Basis::Search);
            assert_eq!(own.remoteness(&at, player).unwrap().0, moves);
            assert_eq!(generic.remoteness(&at, player), Ok(moves));
            let value = own.grundy(&at).ok().map(|(value, _)| value);
            assert_eq!(value, generic.grundy(&at).ok().map(u64::from));

            let winning = sorted(generic.winning_moves(&at, player).unwrap());
            assert_eq!(sorted(own.winning_moves(&at, player).unwrap().0), winning);
            let one = own.winning_move(&at, player).unwrap().0;
            assert!(one.map_or(winning.is_empty(), |made| winning.contains(&made)));
            let Some(best) = own.best_move(&at, player).unwrap() else { break };
            assert!(own.rules().is_legal(&at, player, &best));
            assert!(winning.is_empty() || winning.contains(&best));
            (at, player) = (own.rules().after(&at, player, &best), player.opponent());
        }
        assert_eq!(own.rules().moves(&at, player).count(), 0);
    }
}

#[test]
fn one_pile_games_conform() {
    let options = select(&["", "/misere", "/no-repeat", "/no-repeat/misere"][..]);
    let takes = prop_oneof![
        btree_set(1..9_u64, 1..5).prop_map(Set::from_iter),
        (1..5_u64, 0..6_u64).prop_map(|(least, more)| Set::from(least..=least + more)),
    ];
    for_all(300, (takes, options, 0..40_u64), |(takes, options, size)| {
        let rules: Rules = format!("{takes}{options}").parse().unwrap();
        conforms(|budget| Solver::new(rules.clone(), budget), Pile::fresh(size).into(), false);
    });
}

#[test]
fn one_pile_games_with_a_condition_conform() {
    let takes = select(&["1-4", "2-", "1,primes", "squares", "2,3,9999999"][..]);
    let options = select(&["", "/misere", "/no-repeat"][..]);
    let parts = ["1", "t % 3", "t != own", "t >= last", "2 * t <= n", "first == t % 2", "t < 5"];
    let conditions = (select(parts.to_vec()), select(&["and", "or"][..]), select(parts.to_vec()));
    for_all(
        200,
        (takes, options, conditions, 0..22_u64),
        |(takes, options, (a, sign, b), size)| {
            let rules: Rules = format!("{takes}{options}/if:{a} {sign} {b}").parse().unwrap();
            conforms(|budget| Solver::new(rules.clone(), budget), Pile::fresh(size).into(), false);
        },
    );
}

#[test]
fn take_and_break_games_conform() {
    let options = select(&["", "/misere"][..]);
    let code = (select(&["0", "4"][..]), 0..8, 1..8);
    for_all(100, (code, options, vec(0..8_u64, 1..3)), |((a, b, c), options, mut heaps)| {
        heaps.sort();
        for name in [format!("octal:{a}.{b}{c}"), "grundys-game".into()] {
            let rules = HeapRules::read(&format!("{name}{options}")).unwrap().unwrap();
            let start = heaps.iter().map(|&heap| heap.into()).collect();
            conforms(|budget| HeapSolver::new(rules.clone(), budget), start, false);
        }
    });
}

#[test]
fn stack_games_conform() {
    fn check(game: impl StackGame, stacks: &[u64], is_misere: bool) {
        let solver = |budget| StackSolver::new(game.clone(), is_misere, budget);
        conforms(solver, game.start(stacks).unwrap(), is_misere);
    }
    for_all(100, (vec(0..3_u64, 3..6), 1..4_u64, any::<bool>()), |(stacks, number, is_misere)| {
        check(Circular { window: number as usize }, &stacks, is_misere);
        check(Slow { sizes: [number, 2].into() }, &stacks, is_misere);
        check(Building { tokens: stacks.iter().sum::<u64>() + number - 1 }, &stacks, is_misere);
    });
}

#[test]
fn distance_games_conform() {
    let distances = || btree_set(1..4_u64, 0..3).prop_map(Set::from_iter);
    for_all(100, (distances(), distances(), 1..3_usize, 1..4_usize), |(different, same, a, b)| {
        let (game, graph) = (DistanceGame { different, same }, Graph::grid(a, b));
        let solver = |budget| BoardSolver::new(&game, &graph, &[vec![0], vec![]], budget).unwrap();
        conforms(solver, solver(Budget::default()).rules().start.clone(), false);
    });
}
