//! Take-and-break games, against a plain solver and known values.

use std::collections::BTreeSet;

use marbles_lab::ask::{
    self, AnyGame, AnyMove, Break, Question, Solution, Sum, Verdict, WrittenPosition,
};
use marbles_lab::games::Player::Left;
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Natural, Refusal, RefusalKind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::property::for_all;

/// The digits of a code, and whether the parts of a split must differ.
struct Plain(Vec<usize>, bool);

impl Plain {
    /// Each take, and the two heaps that it leaves. 0 stands for none.
    fn moves(&self, heap: usize) -> Vec<[usize; 3]> {
        let mut moves = Vec::new();
        for (take, &digit) in self.0.iter().enumerate().filter(|&(take, _)| take <= heap) {
            let rest = heap - take;
            if digit & 1 != 0 && rest == 0 || digit & 2 != 0 && rest > 0 {
                moves.push([take, 0, rest]);
            }
            let parts =
                (1..=rest / 2).filter(|part| digit & 4 != 0 && !(self.1 && 2 * part == rest));
            moves.extend(parts.map(|part| [take, part, rest - part]));
        }
        moves
    }

    fn values(&self, last: usize) -> Vec<u64> {
        let mut values = Vec::<u64>::new();
        for heap in 0..=last {
            let value = |part: usize| if part == 0 { 0 } else { values[part] };
            let options =
                BTreeSet::from_iter(self.moves(heap).iter().map(|&[_, a, b]| value(a) ^ value(b)));
            values.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        values
    }

    fn rules(&self) -> String {
        let digits = String::from_iter(self.0.iter().map(usize::to_string));
        if self.1 {
            "grundys-game".into()
        } else {
            format!("octal:{}.{}", &digits[..1], &digits[1..])
        }
    }
}

fn solver(rules: &str) -> Box<dyn AnyGame> {
    ask::game(rules, Budget::default()).unwrap()
}

fn value(solver: &mut Box<dyn AnyGame>, heap: impl Into<Natural>) -> u64 {
    let at = solver.position(&WrittenPosition::fresh(heap)).unwrap();
    solver.term(&at, Left, Sequence::Grundy).unwrap()
}

fn solve(solver: &mut Box<dyn AnyGame>, heap: &str) -> Result<Solution<AnyMove>, Refusal> {
    let at = solver.position(&WrittenPosition::fresh(heap.parse::<Natural>()?))?;
    solver.solve(&at, Left, Question::default())
}

/// The Grundy value of several heaps, and each winning move with the index of its heap.
fn sum(rules: &str, heaps: &[Natural]) -> (u64, Vec<(usize, Break)>) {
    let parts = Vec::from_iter(heaps.iter().map(|heap| (0, WrittenPosition::fresh(heap.clone()))));
    let mut sum = Sum::new(vec![solver(rules)], &parts, Budget::default()).unwrap();
    let Ok(Verdict::Impartial(solution)) = sum.verdict() else { panic!("it is impartial") };
    let moves = solution.moves.into_iter().map(|mv| {
        let AnyMove::InPart(index, mv) = mv else { panic!("it names no part") };
        let AnyMove::Break(mv) = *mv else { panic!("it is no break") };
        (index, mv)
    });
    (solution.grundy.unwrap(), moves.collect())
}

fn assert_values(plain: &Plain, last: usize) -> Vec<u64> {
    let (mut solver, values) = (solver(&plain.rules()), plain.values(last));
    let found = Vec::from_iter((0..=last as u64).map(|heap| value(&mut solver, heap)));
    assert!(found == values, "{}", plain.rules());
    values
}

#[test]
fn random_codes_equal_the_plain_solver() {
    let codes = (any::<bool>(), vec(0..8_usize, 0..5), 1..8_usize);
    for_all(150, (codes, vec(0..=400_usize, 1..4)), |((splits, middle, last), heaps)| {
        let plain = Plain([vec![4 * usize::from(splits)], middle, vec![last]].concat(), false);
        let values = assert_values(&plain, 400);
        let xor = heaps.iter().fold(0, |xor, &heap| xor ^ values[heap]);
        let mut expected = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for [take, a, b] in plain.moves(heap) {
                if values[a] ^ values[b] == values[heap] ^ xor {
                    let leaves = [a, b]
                        .into_iter()
                        .filter(|&left| left > 0)
                        .map(|left| (left as u64).into());
                    expected.push((index, Break { take: take as u64, leaves: leaves.collect() }));
                }
            }
        }
        let heaps = Vec::from_iter(heaps.iter().map(|&heap| (heap as u64).into()));
        assert_eq!(sum(&plain.rules(), &heaps), (xor, expected));
    });
}

/// In these, under a quarter of the first 2048 heaps are rare. In 0.127 the heap's parity counts.
#[test]
fn sparse_spaces_equal_the_plain_solver() {
    for digits in
        [vec![0, 1, 6], vec![0, 5, 6], vec![0, 1, 2, 7], vec![0, 3, 7, 6], vec![0, 6, 4, 4]]
    {
        assert_values(&Plain(digits, false), 2500);
    }
    assert_values(&Plain(vec![4], true), 9000);
}

#[test]
fn published_values() {
    let first =
        |rules, count| Vec::from_iter((0..count).map(|heap| value(&mut solver(rules), heap)));
    // OEIS A002188 and A046695.
    assert_eq!(
        first("grundys-game", 21),
        [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0]
    );
    assert_eq!(
        first("officers", 21),
        [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4, 0, 3, 4, 2, 1, 3, 2, 1, 0]
    );
}

fn period(rules: &str, sequence: Sequence) -> (u64, u64) {
    let period = solver(rules).period(sequence).unwrap();
    (period.start, period.length.to_u64().unwrap())
}

#[test]
fn known_periods_are_proven() {
    for (rules, start, length) in [
        ("kayles", 71, 12),
        ("dawsons-kayles", 53, 34),
        ("dawsons-chess", 52, 34),
        ("octal:0.156", 3479, 349),
        ("octal:0.165", 5181, 1550),
        ("octal:0.644", 3256, 442),
        ("octal:0.127", 46_578, 4),
    ] {
        assert_eq!(period(rules, Sequence::Grundy), (start, length), "{rules}");
    }
    // Only the empty heap is lost in Kayles.
    assert_eq!(period("kayles", Sequence::Outcome), (1, 1));
}

#[test]
fn a_long_false_period_is_not_accepted() {
    // The heaps up to 299 alternate, as if no more than one token could be taken.
    let late = Plain([vec![0, 3], vec![0; 298], vec![4]].concat(), false);
    let values = assert_values(&late, 1500);
    assert!((0..300).all(|heap| values[heap] == heap as u64 % 2));
    assert!((300..1500).any(|heap| values[heap] != heap as u64 % 2));

    // 0.127 keeps its period of 4 for over 500 heaps, and then breaks it.
    let mut solver = solver("octal:0.127");
    let mut recurs = |heap: u64| value(&mut solver, heap) == value(&mut solver, heap + 4);
    assert!((45_280..45_854).all(&mut recurs) && !recurs(45_854));
}

#[test]
fn a_huge_heap_gets_a_move_that_wins() {
    for rules in ["kayles", "dawsons-chess", "octal:4.07", "octal:0.644"] {
        let mut solver = solver(rules);
        for sizes in [["1e30", "5"], ["2^64-1", "2^64+3"], ["1000001", "1e18"]] {
            let heaps = sizes.map(|size| size.parse::<Natural>().unwrap());
            let (grundy, moves) = sum(rules, &heaps);
            assert_eq!(moves.is_empty(), grundy == 0);
            for (index, Break { take, leaves }) in moves {
                let size = |heap: &Natural| heap.to_string().parse::<u128>().unwrap();
                assert_eq!(
                    leaves.iter().map(size).sum::<u128>() + u128::from(take),
                    size(&heaps[index])
                );
                let left = leaves.into_iter().chain([heaps[1 - index].clone()]);
                assert_eq!(left.fold(0, |sum, heap| sum ^ value(&mut solver, heap)), 0);
            }
        }
    }
}

#[test]
fn a_code_with_no_split_is_its_set_of_takes() {
    for option in ["", "/misere"] {
        let [mut code, mut set] =
            ["octal:0.0303003", "2,4,7"].map(|it| solver(&format!("{it}{option}")));
        assert_eq!(code.period(Sequence::Moves), set.period(Sequence::Moves));
        for size in ["0", "1", "9", "13", "1e100"] {
            let [code, set] = [&mut code, &mut set].map(|it| solve(it, size).unwrap());
            let takes = code.moves.into_iter().map(|mv| match mv {
                AnyMove::Break(mv) => AnyMove::Take(mv.take),
                other => panic!("{other} is no break"),
            });
            assert_eq!((code.outcome, takes.collect()), (set.outcome, set.moves));
        }
    }
}

#[test]
fn what_is_not_proven_is_unknown() {
    let small = |rules| ask::game(rules, Budget::default().with_steps(100_000)).unwrap();
    let Err(Refusal::Unknown(unknown)) = small("officers").period(Sequence::Grundy) else {
        panic!()
    };
    assert!(unknown.solved > 100 && unknown.reason.contains(&unknown.solved.to_string()));
    for rules in ["officers", "grundys-game", "kayles/misere"] {
        let refusal = solve(&mut small(rules), "2^40");
        assert_eq!(refusal.err().unwrap().kind(), RefusalKind::Unknown);
    }
}

#[test]
fn notation_is_canonical_and_checked() {
    for (text, canonical) in [
        ("octal:.770", "kayles"),
        ("0.137", "dawsons-chess"),
        (".07", "dawsons-kayles"),
        ("octal:4", "octal:4.0"),
        ("octal:4.07/misère", "octal:4.07/misere"),
    ] {
        assert_eq!(solver(text).about().name, canonical);
    }
    for text in [
        "octal:",
        "octal:0.0",
        "octal:0.8",
        "octal:77",
        "octal:2.7",
        "octal:0.7.7",
        "kayles/no-repeat",
        "kails",
    ] {
        assert!(matches!(ask::game(text, Budget::default()), Err(Refusal::Invalid(_))), "{text}");
    }
}

#[test]
fn misere_codes_that_never_split_have_proven_periods() {
    for_all(100, (vec(0..4_usize, 0..6), 1..4_usize), |(digits, last)| {
        let plain = Plain([&[0], &digits[..], &[last]].concat(), false);
        let mut wins = Vec::<bool>::new();
        for heap in 0..2000 {
            let moves = plain.moves(heap);
            wins.push(moves.is_empty() || moves.iter().any(|&[.., rest]| !wins[rest]));
        }
        let mut solver = solver(&format!("{}/misere", plain.rules()));
        let period = solver.period(Sequence::Outcome).unwrap();
        let (start, length) = crate::common::oracle::least_period(&wins);
        assert_eq!((period.start, period.length), (start, length.into()), "{}", plain.rules());
        let solution = solve(&mut solver, &format!("{length}{:030}", 1999)).unwrap();
        assert_eq!(solution.outcome.is_win(), wins[1999]);
    });
    assert_eq!(solver("octal:0.123/misere").period(Sequence::Outcome).unwrap().length, 5.into());
    let refusal = solver("kayles/misere").period(Sequence::Outcome).unwrap_err();
    assert!(refusal.to_string().contains("the lab has no proof"));
}
