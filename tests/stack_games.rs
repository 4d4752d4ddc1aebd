//! Circular Nim, Slow SetNim and Building Nim, against plain search and computed values.
#![cfg(feature = "alloc")]

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use marbles::games::{Basis, Building, Circular, Slow, StackGame};
use marbles::{Budget, Outcome, Refusal};

const HUGE: u64 = 1_000_000_000_000_000_000;
const SOLVED: [(usize, usize); 9] =
    [(4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 3), (7, 4), (8, 3), (8, 6)];

fn slow(sizes: &str) -> Slow {
    Slow { sizes: sizes.parse().unwrap() }
}

fn digits(text: &str) -> Vec<u64> {
    text.bytes().map(|digit| u64::from(digit - b'0')).collect()
}

/// Whether one move leads from the first stacks to the second, straight from the rules.
type IsMove<'a> = &'a dyn Fn(&[u64], &[u64]) -> bool;

fn is_circular_move(window: usize) -> impl Fn(&[u64], &[u64]) -> bool {
    move |from, to| {
        let n = from.len();
        let is_inside = |start| {
            (0..n).all(|i| to[i] == from[i] || to[i] < from[i] && (i + n - start) % n < window)
        };
        from != to && (0..n).any(is_inside)
    }
}

fn is_slow_move(game: &Slow) -> impl Fn(&[u64], &[u64]) -> bool {
    |from, to| {
        let lowered = from.iter().zip(to).filter(|(from, to)| from != to).count();
        from.iter().zip(to).all(|(from, to)| to <= from && from - to <= 1)
            && game.sizes.contains(lowered as u64)
    }
}

fn is_placement(tokens: u64) -> impl Fn(&[u64], &[u64]) -> bool {
    move |from, to| {
        let total = to.iter().sum::<u64>();
        total <= tokens
            && total == from.iter().sum::<u64>() + 1
            && from.iter().zip(to).all(|(from, to)| from <= to)
    }
}

fn tuples(count: usize, height: u64) -> Vec<Vec<u64>> {
    let longer = |tuples: Vec<Vec<u64>>| {
        tuples
            .iter()
            .flat_map(|tuple| (0..=height).map(move |h| [tuple, &[h][..]].concat()))
            .collect()
    };
    (0..count).fold(vec![vec![]], |tuples, _| longer(tuples))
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
        assert_eq!(game.options(stacks).collect::<BTreeSet<_>>(), options);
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

#[test]
fn circular_nim_equals_plain_search() {
    for (count, height) in [(1, 5), (2, 5), (3, 5), (4, 4), (5, 3), (6, 2), (7, 1), (8, 1), (9, 1)]
    {
        for window in 1..=count {
            assert_equals_plain_search(
                &Circular { window },
                &tuples(count, height),
                &is_circular_move(window),
                |_| false,
            );
        }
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

/// Checks the formula on a box wherever it applies, and returns the lost positions, sorted and not.
fn check_box(game: &impl StackGame, count: usize, height: u64) -> (u64, u64, u64) {
    let check = |stacks: &[u64], outcome| {
        assert!(game.formula(stacks).is_none_or(|known| known.0 == outcome), "{stacks:?}")
    };
    let census = game.census(count, height, Budget::default(), check).unwrap();
    (census.lost, census.lost_in_any_order.to_u64().unwrap_or(0), census.positions)
}

#[test]
fn circular_formulas_equal_search() {
    let boxes = [
        (40, 1681),
        (23, 11_524),
        (23, 1381),
        (15, 32_896),
        (15, 2356),
        (10, 70_851),
        (10, 10_021),
        (7, 106_240),
        (7, 1135),
    ];
    for ((count, window), (height, lost)) in SOLVED.into_iter().zip(boxes) {
        assert_eq!(check_box(&Circular { window }, count, height).0, lost);
        let basis = Circular { window }.formula(&vec![0; count]).unwrap().1;
        assert_eq!(basis == Basis::Fitted, window == 3 && count >= 7);
    }
    for (count, height) in [(2, 9), (3, 9), (4, 9), (5, 9), (6, 7), (7, 5), (8, 4)] {
        assert_eq!(check_box(&Circular { window: count }, count, height).0, 1);
        assert_eq!(check_box(&Circular { window: count - 1 }, count, height).0, height + 1);
        check_box(&Circular { window: 1 }, count, height);
    }
}

#[test]
fn circular_checksums() {
    #[rustfmt::skip]
    let lost_in_boxes_1_3_5 = [
        (4, 2, [4, 16, 36]), (5, 2, [7, 54, 181]), (5, 3, [6, 31, 76]), (6, 2, [14, 214, 1074]),
        (6, 3, [10, 136, 666]), (6, 4, [6, 40, 122]), (7, 2, [30, 900, 6684]), (7, 3, [16, 466, 3464]),
        (7, 4, [16, 214, 986]), (7, 5, [8, 50, 148]), (8, 2, [56, 3672, 42_192]), (8, 3, [32, 1728, 19_104]),
        (8, 4, [24, 1152, 12_232]), (8, 5, [16, 352, 2230]), (8, 6, [11, 119, 451]), (9, 5, [43, 1819, 18_451]),
    ];
    for (count, window, lost) in lost_in_boxes_1_3_5 {
        assert_eq!([1, 3, 5].map(|height| check_box(&Circular { window }, count, height).0), lost);
    }
    assert_eq!(check_box(&Circular { window: 2 }, 6, 15).0, 52_024);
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
        let lost = game.options(&stacks).filter(|option| !solve(option).outcome.is_win());
        assert_eq!(lost.map(canonical).collect::<BTreeSet<_>>(), expected, "{case}");
        assert!(
            solve(&stacks)
                .winning_move
                .map_or(expected.is_empty(), |next| expected.contains(&canonical(next)))
        );
    }
}

#[test]
fn circular_worked_values() {
    for (window, cases) in [
        (2, "3535 2222 3542>3232 1234>1212 0102>0101"),
        (2, "41321 22222 00101 01221>01001 12345>12314 31415>11414,21413,31412"),
        (3, "03123 05505 12345>12021,12303 31415>31404 11111>01011,01101,10101,10110,11010"),
        (
            3,
            "123214 101010 123456>123032,123123,123214,123305 314152>314041,314132 111110>101010,110110",
        ),
        (4, "101010 011011 122303>121303 111111>011011,101101,110110 314152>312130,314041"),
        (
            3,
            "0121013 1222213 1111111 1234567>1234035,1234126,1234216,1234307 3141526>3141314,3141323,3141405",
        ),
        (
            4,
            "0031113 2222222 1132223 1222213 1223114>0223104 1234567>0234105,1230030,1230504,1231414,1232314,1233214",
        ),
        (3, "01102012 12121212 01011022>01011011 31415265>31415043,31415134,31415225"),
        (3, "12345678>12342308,12343218,12344128,12345038"),
        (
            6,
            "03122213 01011011 31404041 03123213>03122213 31415265>31213030,31404041,31404132,31404223",
        ),
        (2, "111111 110110 123123 112233>112213 012345>012205 101010>001010,100010,101000"),
    ] {
        assert_worked(&Circular { window }, cases, false);
    }
}

#[test]
fn circular_moves_are_right_on_huge_stacks() {
    let mut rng = Rng::with_seed(1);
    for (count, window) in SOLVED.into_iter().chain([(9, 1), (9, 8), (9, 9)]) {
        let game = Circular { window };
        let random_move = |rng: &mut Rng, stacks: &[u64]| {
            let (mut next, start) = (stacks.to_vec(), rng.usize(..count));
            for place in (start..start + window).map(|place| place % count) {
                next[place] -=
                    if rng.bool() { 0 } else { rng.u64(..=stacks[place]) >> rng.u32(..60) };
            }
            next
        };
        for round in 0..150 {
            let top = [HUGE, u64::MAX, 6][round % 3];
            let mut stacks: Vec<_> =
                (0..count).map(|_| rng.u64(..=top) >> rng.u32(..=round as u32 % 20)).collect();
            // Each random move starts near a lost position, where the rare clauses matter.
            for _ in 0..4 {
                if let Some(next) = game.solve(&stacks, Budget::default()).unwrap().winning_move {
                    assert!(is_circular_move(window)(&stacks, &next), "{stacks:?}");
                    stacks = next;
                }
                assert_eq!(game.formula(&stacks).unwrap().0, Outcome::Loss, "{stacks:?}");
                let samples: Vec<_> = (0..10).map(|_| random_move(&mut rng, &stacks)).collect();
                assert!(
                    samples
                        .iter()
                        .all(|next| *next == stacks || game.formula(next).unwrap().0.is_win())
                );
                stacks = samples[0].clone();
            }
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
            check_box(&game, count, height);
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
    let mut rng = Rng::with_seed(2);
    for round in 0..400 {
        let count = rng.usize(2..=24);
        for game in solved_slow_games(count) {
            let (top, spread) = ([HUGE, u64::MAX][round % 2], 1 << rng.u32(..60));
            let mut stacks: Vec<_> = (0..count)
                .map(|_| (top - rng.u64(..spread)) >> rng.u32(..=round as u32 % 3))
                .collect();
            if let Some(next) = game.solve(&stacks, Budget::default()).unwrap().winning_move {
                assert!(is_slow_move(&game)(&stacks, &next), "{game:?} {stacks:?}");
                stacks = next;
            }
            assert_eq!(game.formula(&stacks).unwrap().0, Outcome::Loss, "{game:?} {stacks:?}");
            assert!(
                game.options(&stacks).take(50).all(|next| game.formula(&next).unwrap().0.is_win())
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
    assert_eq!(
        [solve(20, &[0; 7]).basis, solve(HUGE, &[0; 7]).basis],
        [Basis::Search, Basis::Conjecture]
    );
    assert_eq!(solve(HUGE, &[0; 3]).winning_move, Some(vec![1, 0, 0]));
    assert_eq!(
        [(1 << 60) - 2, u64::MAX - 1].map(|tokens| solve(tokens, &[0; 3]).outcome),
        [Outcome::Loss; 2]
    );
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let low = [0; 2].map(|_| rng.u64(..HUGE / 4));
        let stacks = [low[0], low[1], (low[0] ^ low[1]) - rng.u64(..4)];
        let game = Building { tokens: stacks.iter().sum::<u64>() + rng.u64(2..9) };
        let is_lost = |next: &Vec<u64>| !solve(game.tokens, next).outcome.is_win();
        match solve(game.tokens, &stacks).winning_move {
            Some(next) => assert!(is_placement(game.tokens)(&stacks, &next) && is_lost(&next)),
            None => assert!(!game.options(&stacks).any(|next| is_lost(&next))),
        }
    }
}

#[test]
fn a_search_past_the_budget_is_refused_before_it_begins() {
    let budget = Budget::default();
    for result in [
        Circular { window: 2 }.solve(&[u64::MAX; 6], budget),
        Circular { window: 2 }.solve(&[40; 6], budget),
        Circular { window: 2 }.solve(&[1; 200], budget),
        slow("2").solve(&[u64::MAX; 5], budget),
        slow("3").solve(&[1000; 6], budget),
        slow("30").solve(&Vec::from_iter(1..=60), budget),
        Building { tokens: u64::MAX - 1 }.solve(&[1, 0, 0], budget),
        Building { tokens: 1000 }.solve(&[1, 0, 0, 0, 0, 0, 0], budget),
    ] {
        assert!(matches!(result, Err(Refusal::Unknown(unknown)) if unknown.solved == 0));
    }
}
