use marbles_lab::games::{Basis, Circular, StackGame};
use marbles_lab::{Budget, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{HUGE, assert_equals_plain_search, assert_worked, check_box, tuples};
use crate::common::property::{for_all, quick_or};

const SOLVED: [(usize, usize); 9] =
    [(4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 3), (7, 4), (8, 3), (8, 6)];

fn is_circular_move(window: usize) -> impl Fn(&[u64], &[u64]) -> bool {
    move |from, to| {
        let n = from.len();
        let is_inside = |start| {
            (0..n).all(|i| to[i] == from[i] || to[i] < from[i] && (i + n - start) % n < window)
        };
        from != to && (0..n).any(is_inside)
    }
}

#[test]
fn circular_nim_equals_plain_search() {
    let heights = quick_or(&[5, 5, 5, 3, 2, 1, 1, 1][..], &[5, 5, 5, 4, 3, 2, 1, 1, 1]);
    for (count, &height) in (1..).zip(heights) {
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
        assert_eq!(basis, Basis::Formula);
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

#[test]
fn circular_worked_values() {
    for (window, cases) in [
        (2, "3535 2222 3542>3232 1234>1212 0102>0101"),
        (2, "41321 22222 00101 01221>01001 12345>12314 31415>11414,21413,31412"),
        (3, "03123 05505 12345>12021,12303 31415>31404 11111>01011,01101,10101,10110,11010"),
        (
            3,
            "123214 101010 123456>123032,123123,123214,123305 314152>314041,314132 \
             111110>101010,110110",
        ),
        (4, "101010 011011 122303>121303 111111>011011,101101,110110 314152>312130,314041"),
        (
            3,
            "0121013 1222213 1111111 1234567>1234035,1234126,1234216,1234307 \
             3141526>3141314,3141323,3141405",
        ),
        (
            4,
            "0031113 2222222 1132223 1222213 1223114>0223104 \
             1234567>0234105,1230030,1230504,1231414,1232314,1233214",
        ),
        (3, "01102012 12121212 01011022>01011011 31415265>31415043,31415134,31415225"),
        (3, "12345678>12342308,12343218,12344128,12345038"),
        (
            6,
            "03122213 01011011 31404041 03123213>03122213 \
             31415265>31213030,31404041,31404132,31404223",
        ),
        (2, "111111 110110 123123 112233>112213 012345>012205 101010>001010,100010,101000"),
    ] {
        assert_worked(&Circular { window }, cases, false);
    }
}

#[test]
fn circular_moves_are_right_on_huge_stacks() {
    for (count, window) in SOLVED.into_iter().chain([(9, 1), (9, 8), (9, 9)]) {
        let game = Circular { window };
        let heights =
            (select(&[HUGE, u64::MAX, 6][..]), 0..20_u32).prop_flat_map(move |(top, spread)| {
                vec((0..=top, 0..=spread).prop_map(|(height, shift)| height >> shift), count)
            });
        // A move is the start of its window, and for each stack there a share that it may lose.
        let moves = (0..count, vec((any::<bool>(), any::<u64>(), 0..60_u32), window));
        let play = |stacks: &[u64], (start, cuts): &(usize, Vec<(bool, u64, u32)>)| {
            let mut next = stacks.to_vec();
            for (place, &(is_cut, share, shift)) in (*start..).map(|place| place % count).zip(cuts)
            {
                let most = u128::from(stacks[place]) * u128::from(is_cut);
                next[place] -= (((most + 1) * u128::from(share)) >> 64 >> shift) as u64;
            }
            next
        };
        for_all(150, (heights, vec(vec(moves, 10), 4)), |(mut stacks, rounds)| {
            // Each random move starts near a lost position, where the rare clauses matter.
            for moves in rounds {
                if let Some(next) = game.solve(&stacks, Budget::default()).unwrap().winning_move {
                    assert!(is_circular_move(window)(&stacks, &next), "{stacks:?}");
                    stacks = next;
                }
                assert_eq!(game.formula(&stacks).unwrap().0, Outcome::Loss, "{stacks:?}");
                let samples: Vec<_> = moves.iter().map(|mv| play(&stacks, mv)).collect();
                assert!(
                    samples
                        .iter()
                        .all(|next| *next == stacks || game.formula(next).unwrap().0.is_win())
                );
                stacks = samples[0].clone();
            }
        });
    }
}
