//! The games on stacks, against plain search and computed values.

mod automata;
mod boxes;
mod building;
mod circular;
mod plain_game;
mod slow;
mod stated;
mod whole_games;

use std::collections::{BTreeSet, HashMap};

use marbles_lab::ask::Survey;
use marbles_lab::games::{Building, Circular, Slow, StackGame};
use marbles_lab::{Budget, Outcome, Refusal};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn slow(sizes: &str) -> Slow {
    Slow { sizes: sizes.parse().unwrap() }
}

fn digits(text: &str) -> Vec<u64> {
    text.bytes().map(|digit| u64::from(digit - b'0')).collect()
}

/// Whether one move leads from the first stacks to the second, straight from the rules.
type IsMove<'a> = &'a dyn Fn(&[u64], &[u64]) -> bool;

fn tuples(count: usize, height: u64) -> Vec<Vec<u64>> {
    crate::common::plain::positions(&vec![height; count])
}

/// Plain search over all pairs of positions. `positions` lists options before their positions.
fn assert_equals_plain_search(
    game: &impl StackGame,
    positions: &[Vec<u64>],
    is_move: IsMove,
    wins_at_end: fn(&[u64]) -> bool,
) {
    let mut wins: HashMap<&[u64], bool> = HashMap::new();
    for stacks in positions {
        let options: BTreeSet<_> =
            positions.iter().filter(|next| is_move(stacks, next)).cloned().collect();
        let is_won = if options.is_empty() {
            wins_at_end(stacks)
        } else {
            options.iter().any(|next| !wins[&next[..]])
        };
        wins.insert(stacks, is_won);
        // Once its tokens are placed, Building Nim goes on as Nim.
        if !options.is_empty() || game.rules().tokens().is_none() {
            assert_eq!(game.options(stacks).collect::<BTreeSet<_>>(), options);
            let winning = Vec::from_iter(options.iter().filter(|next| !wins[&next[..]]).cloned());
            assert_eq!(
                game.winning_moves(stacks, Budget::default()).unwrap().0,
                winning,
                "{stacks:?}"
            );
        }
        let answer = game.solve(stacks, Budget::default()).unwrap();
        assert_eq!(
            (answer.outcome.is_win(), answer.winning_move.is_some()),
            (is_won, is_won),
            "{stacks:?}"
        );
        assert!(
            answer.winning_move.is_none_or(
                |next| options.is_empty() || options.contains(&next) && !wins[&next[..]]
            ),
            "{stacks:?}"
        );
    }
    let height = *positions.iter().flatten().max().unwrap();
    let check =
        |stacks: &[u64], outcome: Outcome| assert_eq!(outcome.is_win(), wins[stacks], "{stacks:?}");
    let census = game.census(positions[0].len(), height, Budget::default(), check).unwrap();
    assert_eq!(
        census.lost_in_any_order.to_u64(),
        Some(wins.values().filter(|&&wins| !wins).count() as u64)
    );
}

/// Checks the formula on a box wherever it applies, and returns the lost positions, sorted and not.
fn check_box(game: &impl StackGame, count: usize, height: u64) -> (u64, u64, u64) {
    let survey = Survey { top: vec![height; count], checks: true, ..Survey::default() };
    let totals =
        survey.run(&game.rules(), Budget::default(), |_| panic!("a counterexample")).unwrap();
    let census = totals.census;
    (census.lost, census.lost_in_any_order.to_u64().unwrap_or(0), census.positions)
}

/// Checks cases like `3542>3232`, which list every winning result. A bare position is lost.
fn assert_worked<G: StackGame>(game: &G, cases: &str, is_sorted: bool) {
    let solve = |stacks: &[u64]| game.solve(stacks, Budget::default()).unwrap();
    let canonical = |mut stacks: Vec<u64>| {
        if is_sorted {
            stacks.sort_unstable();
        }
        stacks
    };
    for case in cases.split(' ') {
        let mut positions = case.split(['>', ',']).map(digits);
        let stacks = positions.next().unwrap();
        let expected: BTreeSet<_> = positions.map(canonical).collect();
        // Finding a move by formula takes far longer than the outcome does.
        let outcome = |it: &[u64]| game.formula(it).map_or_else(|| solve(it).outcome, |it| it.0);
        let lost = game.options(&stacks).filter(|option| !outcome(option).is_win());
        assert_eq!(lost.map(canonical).collect::<BTreeSet<_>>(), expected, "{case}");
        assert!(
            solve(&stacks)
                .winning_move
                .map_or(expected.is_empty(), |next| expected.contains(&canonical(next)))
        );
    }
}

#[test]
fn a_search_past_the_budget_is_refused_before_it_begins() {
    let budget = Budget::default().with_search_only(true);
    for result in [
        Circular { window: 2 }.solve(&[u64::MAX; 6], budget),
        Circular { window: 2 }.solve(&[400; 6], budget),
        Circular { window: 2 }.solve(&[1; 200], budget),
        slow("3").solve(&[u64::MAX; 5], budget),
        slow("3").solve(&[1000; 6], budget),
        slow("30").solve(&Vec::from_iter(1..=60), budget),
        Building { tokens: u64::MAX - 1 }.solve(&[1, 0, 0], budget),
        Building { tokens: 1000 }.solve(&[1, 0, 0, 0, 0, 0, 0], budget),
    ] {
        assert!(matches!(result, Err(Refusal::Unknown(unknown)) if unknown.solved == 0));
    }
}
