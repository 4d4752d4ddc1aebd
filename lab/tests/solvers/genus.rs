//! The genus against a search with the heaps added, and splits against a search of whole positions.

use std::collections::HashMap;

use marbles_lab::ask::{self, WrittenPosition};
use marbles_lab::games::{Genus, Misere, Player, Ruleset, Splits};
use marbles_lab::{Budget, Limit, Refusal, RefusalKind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::plain::{self, Plain};
use crate::common::property::for_all;

/// For each part, the parts that each of its options has. A position is some parts.
#[derive(Clone, Debug)]
struct Parts(Vec<Vec<Vec<u64>>>);

impl Ruleset for Parts {
    type Position = Vec<u64>;
    type Move = Vec<u64>;

    fn moves(&self, parts: &Vec<u64>, _: Player) -> impl Iterator<Item = Vec<u64>> {
        parts.iter().enumerate().flat_map(move |(at, &part)| {
            self.0[part as usize]
                .iter()
                .map(move |left| [&parts[..at], left, &parts[at + 1..]].concat())
        })
    }

    fn after(&self, _: &Vec<u64>, _: Player, next: &Vec<u64>) -> Vec<u64> {
        next.clone()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn canonical(&self, mut parts: Vec<u64>) -> Vec<u64> {
        parts.sort_unstable();
        parts
    }

    fn components(&self, parts: Vec<u64>) -> Vec<Vec<u64>> {
        parts.into_iter().map(|part| vec![part]).collect()
    }
}

/// Each option has only lower parts, and at most `most` of them.
fn games(count: u64, most: usize) -> impl Strategy<Value = Parts> {
    let options =
        move |part: u64| vec(vec(0..part.max(1), 1..=most), if part == 0 { 0..1 } else { 0..5 });
    Vec::from_iter((0..count).map(options)).prop_map(Parts)
}

type Known = HashMap<(Vec<u64>, [usize; 2]), u32>;

/// The misère Grundy value beside so many Nim heaps of 1 and of 2.
fn misere_value(
    rules: &plain::Rules,
    at: &[u64],
    [ones, twos]: [usize; 2],
    known: &mut Known,
) -> u32 {
    if let Some(&value) = known.get(&(at.to_vec(), [ones, twos])) {
        return value;
    }
    let mut options = Vec::from_iter(rules(at, true).into_iter().map(|it| (it.1, [ones, twos])));
    let by_heaps = [(ones > 0).then(|| [ones - 1, twos])].into_iter().flatten();
    let by_heaps = by_heaps.chain((0..2).filter(|_| twos > 0).map(|left| [ones + left, twos - 1]));
    options.extend(by_heaps.map(|heaps| (at.to_vec(), heaps)));
    let values =
        Vec::from_iter(options.iter().map(|(at, heaps)| misere_value(rules, at, *heaps, known)));
    let value = if values.is_empty() { 1 } else { (0..).find(|it| !values.contains(it)).unwrap() };
    known.insert((at.to_vec(), [ones, twos]), value);
    value
}

fn assert_is_genus(genus: &Genus, rules: plain::Rules, at: &[u64]) {
    let (exponents, known) = (&genus.exponents, &mut Known::new());
    let mut expected = exponents.clone();
    (0..6).for_each(|_| expected.push(expected[expected.len() - 2]));
    assert_eq!(
        Vec::from_iter((0..expected.len()).map(|it| misere_value(&rules, at, [0, it], known))),
        expected
    );
    assert!(!matches!(exponents[..], [.., a, _, b] if a == b), "{genus}");
    assert_eq!(u64::from(genus.grundy), Plain::new(rules, false).solve(at, true).grundy);
}

fn plainly(game: Parts) -> plain::Rules {
    Box::new(move |at, _| {
        let sorted = |mut next: Vec<u64>| (next.clone(), (next.sort_unstable(), next).1);
        game.moves(&at.to_vec(), Player::Left).map(sorted).collect()
    })
}

#[test]
fn a_genus_is_that_of_a_search_with_the_heaps_added() {
    let longest = std::cell::Cell::new(0);
    for_all(600, games(14, 1), |game| {
        let genus = Genus::of(&game, &vec![13], Budget::default()).unwrap();
        longest.set(longest.get().max(genus.exponents.len()));
        assert_is_genus(&genus, plainly(game), &[13]);
    });
    assert!(longest.get() > 3);
}

fn genus(name: &str, heap: u64) -> Genus {
    let mut game = ask::game(name, Budget::default()).unwrap();
    game.position(&WrittenPosition::fresh(heap)).and_then(|at| game.genus(&at)).unwrap()
}

#[test]
fn the_genera_of_heaps_are_the_published_ones() {
    // Winning Ways, chapter 13.
    let known = [("kayles", 5, "4^146"), ("kayles", 9, "4^046"), ("dawsons-kayles", 10, "3^1431")];
    let of_nim = [
        ("nim", 0, "0^120"),
        ("nim/misere", 1, "1^031"),
        ("nim", 2, "2^20"),
        ("nim", 12, "12^12,14"),
    ];
    for (name, heap, text) in known.into_iter().chain(of_nim) {
        assert_eq!(genus(name, heap).to_string(), text);
    }
    for (name, digits) in [("kayles", [0, 7, 7]), ("dawsons-kayles", [0, 0, 7])] {
        assert_is_genus(&genus(name, 13), plain::take_and_break(digits.into(), false), &[13]);
        let mut misere = ask::game(&format!("{name}/misere"), Budget::default()).unwrap();
        let at = misere.position(&WrittenPosition::fresh(30)).unwrap();
        let wins = misere.term(&at, Player::Left, marbles_lab::solve::Sequence::Outcome).unwrap();
        assert_eq!(genus(name, 30).misere_grundy() > 0, wins == 1);
    }
}

#[test]
fn splits_have_the_values_and_moves_of_whole_positions() {
    for_all(300, (games(6, 2), vec(0..6_u64, 0..3)), |(game, at)| {
        let truth = Plain::new(plainly(game.clone()), false).solve(&at, true);
        let mut solver = Splits::new(game, Budget::default());
        assert_eq!(u64::from(solver.grundy(&at).unwrap()), truth.grundy);
        assert_eq!(truth.winning, solver.winning_moves(&at).unwrap().into_iter().collect());
    });
}

#[test]
fn both_refuse_a_cycle_a_misere_game_and_too_much_work() {
    let limit =
        |refusal| if let Refusal::Unknown(unknown) = refusal { Some(unknown.limit) } else { None };
    let (budget, cycle) = (Budget::default(), Parts(vec![vec![vec![1]], vec![vec![0]], vec![]]));
    let mut solver = Splits::new(cycle.clone(), budget);
    assert_eq!(
        [0, 1].map(|it| limit(solver.grundy(&vec![it]).unwrap_err())),
        [Some(Limit::Cycle); 2]
    );
    assert_eq!(limit(Genus::of(&cycle, &vec![0], budget).unwrap_err()), Some(Limit::Cycle));
    assert_eq!(
        Genus::of(&Misere(cycle.clone()), &vec![2], budget).unwrap_err().kind(),
        RefusalKind::Inapplicable
    );
    assert_eq!(
        Splits::new(Misere(cycle), budget).grundy(&vec![2]).unwrap_err().kind(),
        RefusalKind::Inapplicable
    );

    let line = Parts(
        (0..100_000)
            .map(|part: u64| part.checked_sub(1).into_iter().map(|it| vec![it]).collect())
            .collect(),
    );
    let mut solver = Splits::new(line.clone(), budget.with_steps(10_000));
    assert_eq!(limit(solver.grundy(&vec![99_999]).unwrap_err()), Some(Limit::Steps));
    // A refusal leaves nothing half done.
    assert_eq!(solver.grundy(&vec![9]), Ok(1));
    assert_eq!(limit(solver.grundy(&vec![99_998]).unwrap_err()), Some(Limit::Steps));
    assert_eq!(Splits::new(line.clone(), budget).grundy(&vec![99_999]), Ok(1));
    assert_eq!(
        limit(Genus::of(&line, &vec![99_999], budget.with_memory(1 << 20)).unwrap_err()),
        Some(Limit::Memory)
    );
}
