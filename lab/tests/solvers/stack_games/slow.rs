use marbles_lab::games::{Basis, Slow, StackGame};
use marbles_lab::{Budget, Outcome};
use proptest::collection::vec;
use proptest::sample::select;

use super::{HUGE, assert_equals_plain_search, assert_worked, check_box, slow, tuples};
use crate::common::property::{for_all, quick_or};

fn is_slow_move(game: &Slow) -> impl Fn(&[u64], &[u64]) -> bool {
    |from, to| {
        let lowered = from.iter().zip(to).filter(|(from, to)| from != to).count();
        from.iter().zip(to).all(|(from, to)| to <= from && from - to <= 1)
            && game.sizes.contains(lowered as u64)
    }
}

#[test]
fn slow_set_nim_equals_plain_search_for_every_set() {
    for (count, height) in [(1, 5), (2, 8), (3, 6), (4, 4), (5, 2)] {
        for members in 1..1 << count {
            let game = Slow {
                sizes: (1..=count as u64).filter(|size| members >> (size - 1) & 1 == 1).collect(),
            };
            assert_equals_plain_search(&game, &tuples(count, height), &is_slow_move(&game), |_| {
                false
            });
        }
    }
}

fn solved_slow_games(n: usize) -> [Slow; 7] {
    let m = n - 1;
    [
        format!("{m}"),
        format!("{m},{n}"),
        format!("1,{n}"),
        format!("1-{n}"),
        format!("1-{m}"),
        "1".into(),
        format!("{n}"),
    ]
    .map(|sizes| slow(&sizes))
}

#[test]
fn slow_formulas_equal_search() {
    for (count, height) in
        [(2, 100), (3, 100), (4, 50), (5, 30), (6, 16), (7, 10), (8, 8), (9, 6), (10, 5)]
    {
        for game in solved_slow_games(count) {
            assert!(game.formula(&vec![0; count]).is_some());
            check_box(&game, count, quick_or(height * 3 / 4, height));
        }
    }
}

#[test]
fn slow_checksums() {
    #[rustfmt::skip]
    let sorted_and_ordered_in_box_9 = [
        (3, "2", 83, 334), (3, "2,3", 75, 311), (4, "3", 276, 3464), (4, "3,4", 272, 3449),
        (4, "2", 293, 3190), (4, "1,4", 210, 2995), (5, "4", 820, 36_686), (5, "4,5", 818, 36_680),
        (5, "2", 690, 28_408), (5, "3", 633, 24_923), (5, "2,4", 344, 11_742), (6, "5", 2158, 385_005),
        (6, "5,6", 2157, 385_004), (6, "3", 1707, 239_948), (6, "4", 1590, 255_264),
    ];
    for (count, sizes, sorted, ordered) in sorted_and_ordered_in_box_9 {
        let (lost, in_any_order, _) = check_box(&slow(sizes), count, 9);
        assert_eq!((lost, in_any_order), (sorted, ordered));
    }
    assert!(matches!(check_box(&slow("3"), 5, 30), (81_808, _, 324_632)));
}

#[test]
fn slow_worked_values() {
    assert_worked(&slow("2"), "234 333 129>028 344>234,243,333", false);
    assert_worked(&slow("2,3"), "234 333>222 129>028 344>234,243", false);
    assert_worked(&slow("3"), "5555 3335>2225", false);
    assert_worked(&slow("3,4"), "5555>4444 3335>2224,2225", false);
    assert_worked(&slow("4"), "45678>34667,44567", false);
    assert_worked(&slow("4,5"), "45678>34667,44567", false);
    let next =
        |sizes, stacks: &[u64]| slow(sizes).solve(stacks, Budget::default()).unwrap().winning_move;
    assert_eq!(["3", "3,4"].map(|sizes| next(sizes, &[2, 3, 5, 20]).unwrap()), [[2, 2, 4, 19]; 2]);
    assert_eq!(["2", "2,3"].map(|sizes| next(sizes, &[HUGE - 1; 3]).is_some()), [false, true]);
    assert_eq!(
        next("2", &[1, 2, 3, 4, HUGE]).map(|next| next[..4].to_vec()),
        next("2", &[1, 2, 3, 4, 10]).map(|next| next[..4].to_vec())
    );
}

#[test]
fn slow_moves_are_right_on_huge_stacks() {
    let tops = select(&[HUGE, u64::MAX][..]);
    let gaps = vec((0..1_u64 << 59, 0..3_u32), 2..=24);
    for_all(400, (tops, gaps, 0..60_u32, 1..=3_u32), |(top, gaps, closeness, scales)| {
        for game in solved_slow_games(gaps.len()) {
            let stack = |&(gap, scale): &(u64, u32)| (top - (gap >> closeness)) >> (scale % scales);
            let mut stacks: Vec<_> = gaps.iter().map(stack).collect();
            if let Some(next) = game.solve(&stacks, Budget::default()).unwrap().winning_move {
                assert!(is_slow_move(&game)(&stacks, &next), "{game:?} {stacks:?}");
                stacks = next;
            }
            assert_eq!(game.formula(&stacks).unwrap().0, Outcome::Loss, "{game:?} {stacks:?}");
            assert!(
                game.options(&stacks).take(50).all(|next| game.formula(&next).unwrap().0.is_win())
            );
        }
    });
}

#[test]
fn a_formula_finds_the_first_winning_option() {
    for_all(3000, (vec(0..14_u64, 3..9), 0..7_usize), |(stacks, which)| {
        let game = &solved_slow_games(stacks.len())[which];
        let is_lost = |stacks: &Vec<u64>| game.formula(stacks).unwrap().0 == Outcome::Loss;
        let found = game.solve(&stacks, Budget::default()).unwrap().winning_move;
        assert_eq!(found.is_none(), is_lost(&stacks));
        // Where A is 1 to n or 1 to n - 1, the move is made without a look at the options.
        if !matches!(which, 3 | 4) {
            assert_eq!(found, game.options(&stacks).find(is_lost));
        }
    });
}

#[test]
fn the_rules_that_were_found_from_data_equal_search() {
    let games = |count: usize| {
        let with_all_but_one = (count % 2 == 1).then(|| format!("1,{}", count - 1));
        [format!("1-{}", count - 2)].into_iter().chain(with_all_but_one).map(|sizes| slow(&sizes))
    };
    for (count, height) in [(4, 50), (5, 30), (6, 16), (7, 10), (8, 8), (9, 6), (13, 2)] {
        for game in games(count) {
            assert_eq!(game.formula(&vec![1; count]).unwrap().1 == Basis::Fitted, count > 12);
            check_box(&game, count, height);
        }
    }
    for_all(1500, (select(&[1, HUGE][..]), vec(0..5_u64, 4..=12)), |(least, gaps)| {
        let stacks = Vec::from_iter(gaps.iter().map(|gap| least + gap));
        for game in games(stacks.len()) {
            let answer = game.solve(&stacks, Budget::default()).unwrap();
            assert_ne!(answer.basis, Basis::Search);
            assert!(
                answer.winning_move.as_ref().is_none_or(|next| is_slow_move(&game)(&stacks, next))
            );
            let lost = answer.winning_move.as_ref().unwrap_or(&stacks);
            assert_ne!(game.formula(lost).map(|it| it.0), Some(Outcome::Win));
        }
    });
}

#[test]
fn each_rule_on_a_few_stacks_covers_every_position_at_any_height() {
    let sets = |count: usize| {
        let sizes = move |members: u64| {
            (1..=count as u64).filter(|it| members >> (it - 1) & 1 == 1).collect()
        };
        let games = (1..1 << count).map(move |members| Slow { sizes: sizes(members) });
        games.filter(move |game| game.statement(count).unwrap().is_some())
    };
    for (count, height) in [(4, 16), (5, 10), (6, 7)] {
        sets(count).for_each(|game| _ = check_box(&game, count, height));
    }
    let stack = (select(&[0, HUGE, 2 * HUGE, u64::MAX - 4][..]), 0..5_u64);
    for_all(300, vec(stack, 4..=6), |stacks| {
        let stacks = Vec::from_iter(stacks.iter().map(|(least, more)| least + more));
        let is_proven = |game: &Slow| {
            game.statement(stacks.len()).unwrap().is_some_and(|it| it.basis == Basis::Formula)
        };
        for game in sets(stacks.len()).filter(is_proven) {
            let lost = game.solve(&stacks, Budget::default()).unwrap().winning_move;
            assert!(lost.as_ref().is_none_or(|next| is_slow_move(&game)(&stacks, next)));
            let lost = lost.unwrap_or(stacks.clone());
            assert_eq!(game.formula(&lost).unwrap().0, Outcome::Loss, "{game:?}");
            assert!(
                game.options(&lost).all(|next| game.formula(&next).unwrap().0.is_win()),
                "{game:?}"
            );
        }
    });
}

#[test]
fn empty_stacks_are_dropped_to_reach_a_formula() {
    let answer = slow("2").solve(&[0, HUGE, 0, HUGE + 1, HUGE + 1, 0], Budget::default()).unwrap();
    assert_eq!(answer.basis, Basis::Formula);
    assert_eq!(slow("1-3").formula(&[0, 1, 1, 1, 1]), Some((Outcome::Loss, Basis::Formula)));
}

#[test]
fn the_rules_for_at_least_k_and_for_up_to_two_of_five_equal_search() {
    for (count, height) in [(4, 30), (5, 20), (6, 14), (7, 10), (8, 8)] {
        for least in 2..count - 1 {
            let game = slow(&format!("{least}-{count}"));
            let basis = game.formula(&vec![1; count]).unwrap().1;
            assert_eq!(basis == Basis::Fitted, least > 2 || count > 6);
            check_box(&game, count, height);
        }
    }
    assert_eq!(slow("1,2").formula(&[1; 5]).unwrap().1, Basis::Formula);
    check_box(&slow("1,2"), 5, 30);
    for_all(300, (vec(HUGE..HUGE + 9, 5), select(&["1,2", "2-5"][..])), |(stacks, sizes)| {
        let game = slow(sizes);
        let next = game.solve(&stacks, Budget::default()).unwrap().winning_move;
        assert!(next.as_ref().is_none_or(|next| is_slow_move(&game)(&stacks, next)));
        assert_eq!(game.formula(&next.unwrap_or(stacks)).unwrap().0, Outcome::Loss);
    });
}
