use marbles_lab::games::{Basis, Building, StackGame};
use marbles_lab::{Budget, Outcome};

use super::{HUGE, assert_equals_plain_search, assert_worked, check_box, tuples};
use crate::common::property::for_all;

fn is_placement(tokens: u64) -> impl Fn(&[u64], &[u64]) -> bool {
    move |from, to| {
        let total = to.iter().sum::<u64>();
        total <= tokens
            && total == from.iter().sum::<u64>() + 1
            && from.iter().zip(to).all(|(from, to)| from <= to)
    }
}

#[test]
fn building_nim_equals_plain_search() {
    for (count, most) in [(1, 9), (2, 12), (3, 14), (4, 8), (5, 6)] {
        for tokens in 0..=most {
            let mut positions = tuples(count, tokens);
            positions.retain(|stacks| stacks.iter().sum::<u64>() <= tokens);
            positions.reverse();
            let wins_nim = |stacks: &[u64]| stacks.iter().fold(0, |sum, stack| sum ^ stack) != 0;
            assert_equals_plain_search(
                &Building { tokens },
                &positions,
                &is_placement(tokens),
                wins_nim,
            );
        }
    }
}

#[test]
fn building_results_and_the_conjecture_equal_search() {
    for (count, most) in [
        (1, 20),
        (2, 40),
        (3, 130),
        (4, 40),
        (5, 50),
        (6, 36),
        (7, 36),
        (8, 24),
        (9, 30),
        (11, 26),
        (13, 24),
        (21, 28),
    ] {
        for tokens in 0..=most {
            assert!(Building { tokens }.formula(&vec![0; count]).is_some());
            check_box(&Building { tokens }, count, tokens);
        }
    }
}

#[test]
fn building_checksums_and_worked_values() {
    for (tokens, count, lost, all) in [
        (14, 3, 60, 147),
        (16, 3, 93, 204),
        (12, 4, 59, 155),
        (10, 5, 44, 113),
        (20, 5, 482, 1125),
        (12, 7, 92, 246),
        (20, 7, 754, 1841),
    ] {
        let (actual, _, positions) = check_box(&Building { tokens }, count, tokens);
        assert_eq!((actual, positions), (lost, all));
    }
    for (tokens, cases) in [
        (4, "000>100 100 110>111"),
        (6, "000 100>110 210>211,220"),
        (8, "00000 2111>2211"),
        (10, "00000>10000 22110>32110"),
        (14, "421>431,422"),
    ] {
        assert_worked(&Building { tokens }, cases, true);
    }
}

#[test]
fn building_scales_and_names_its_basis() {
    let solve =
        |tokens, stacks: &[u64]| Building { tokens }.solve(stacks, Budget::default()).unwrap();
    assert_eq!(solve(20, &[0; 7]).basis, Basis::Search);
    let refusal = Building { tokens: HUGE }.solve(&[0; 7], Budget::default()).unwrap_err();
    let marbles_lab::Refusal::Unknown(unknown) = refusal else { panic!("{refusal}") };
    let predicted = unknown.predicted.map(|it| (it.outcome, it.basis));
    assert_eq!(predicted, Some((Outcome::Win, Basis::Conjecture)));
    assert_eq!(solve(HUGE, &[0; 3]).winning_move, Some(vec![1, 0, 0]));
    assert_eq!(
        [(1 << 60) - 2, u64::MAX - 1].map(|tokens| solve(tokens, &[0; 3]).outcome),
        [Outcome::Loss; 2]
    );
    for_all(200, (0..HUGE / 4, 0..HUGE / 4, 0..4_u64, 2..9_u64), |(a, b, short, left)| {
        let stacks = [a, b, (a ^ b).saturating_sub(short)];
        let game = Building { tokens: stacks.iter().sum::<u64>() + left };
        let is_lost = |next: &Vec<u64>| !solve(game.tokens, next).outcome.is_win();
        match solve(game.tokens, &stacks).winning_move {
            Some(next) => assert!(is_placement(game.tokens)(&stacks, &next) && is_lost(&next)),
            None => assert!(!game.options(&stacks).any(|next| is_lost(&next))),
        }
    });
}
