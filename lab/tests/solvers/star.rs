//! The star operator, against its definition and computed values.

use std::collections::BTreeSet;

use marbles_lab::games::star::Convention::{self, Misere, Normal};
use marbles_lab::games::star::{Iterate, Orbit, Stable};
use marbles_lab::{Budget, Refusal};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::property::for_all;

type Game = BTreeSet<Vec<u64>>;

fn orbit(moves: &str, below: u64, convention: Convention) -> Orbit {
    Orbit::new(&moves.parse().unwrap(), below, convention, Budget::default()).unwrap()
}

fn iterate(moves: &str, below: u64, convention: Convention, steps: u64) -> Iterate {
    orbit(moves, below, convention).iterate(steps).unwrap()
}

/// The moves themselves, for comparing.
fn game(moves: &str, below: u64) -> Iterate {
    iterate(moves, below, Misere, 0)
}

fn limit(moves: &str, below: u64) -> Stable {
    orbit(moves, below, Misere).stabilize().unwrap()
}

fn positions(dimensions: u32, below: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..below.pow(dimensions)).map(move |index| {
        (0..dimensions).rev().map(|axis| index / below.pow(axis) % below).collect()
    })
}

fn options(position: &[u64], moves: &Game) -> Vec<Vec<u64>> {
    moves
        .iter()
        .filter_map(|vector| position.iter().zip(vector).map(|(x, m)| x.checked_sub(*m)).collect())
        .collect()
}

fn star_by_definition(moves: &Game, dimensions: u32, below: u64, convention: Convention) -> Game {
    let mut lost = Game::new();
    for position in positions(dimensions, below) {
        let options = options(&position, moves);
        if !options.iter().any(|option| lost.contains(option))
            && (convention == Normal || !options.is_empty())
        {
            lost.insert(position);
        }
    }
    lost.remove(&vec![0; dimensions as usize]);
    lost
}

#[test]
fn iterates_and_limits_equal_the_definition() {
    let boxes = select(&[(1, 140), (2, 14), (3, 6)][..]).prop_flat_map(|(dimensions, most)| {
        let moves = btree_set(vec(0..2 + most / 4, dimensions as usize), 1..=3);
        (Just((dimensions, most)), 1..=most, moves)
    });
    for_all(120, boxes, |((dimensions, most), below, mut moves)| {
        moves.insert(vec![most / 3; dimensions as usize]);
        moves.remove(&vec![0; dimensions as usize]);
        let text = |vector: &Vec<u64>| Vec::from_iter(vector.iter().map(u64::to_string)).join("x");
        let text = Vec::from_iter(moves.iter().map(text)).join(",");
        moves.retain(|vector| vector.iter().all(|&x| x < below));

        for convention in [Misere, Normal] {
            let stable = orbit(&text, below, convention).stabilize().unwrap();
            let (steps, cycle) = (stable.steps as usize, 1 + usize::from(stable.partner.is_some()));
            let mut games = vec![moves.clone()];
            for step in 0..steps + 3 {
                assert!(
                    iterate(&text, below, convention, step as u64)
                        .members()
                        .eq(games[step].clone()),
                    "{text} {step}"
                );
                games.push(star_by_definition(&games[step], dimensions, below, convention));
            }
            assert_eq!((0..).find(|&step| games[step] == games[step + cycle]), Some(steps));
            assert!(
                stable.iterate.members().eq(games[steps].clone())
                    && (convention == Normal || cycle == 1)
            );
            assert!(
                stable.partner.is_none_or(|partner| partner.members().eq(games[steps + 1].clone()))
            );
        }

        // The misère limit admits each position that is not terminal and is no sum of two members.
        let mut admitted = Game::new();
        for position in
            positions(dimensions, below).filter(|position| !options(position, &moves).is_empty())
        {
            if !options(&position, &admitted).iter().any(|rest| admitted.contains(rest)) {
                admitted.insert(position);
            }
        }
        assert!(limit(&text, below).iterate.members().eq(admitted), "{text}");
    });
}

#[test]
fn rows_of_several_words_equal_the_definition() {
    let moves = Game::from([vec![0, 66], vec![1, 63], vec![40, 1]]);
    assert!(
        iterate("0x66,1x63,40x1", 130, Misere, 1)
            .members()
            .eq(star_by_definition(&moves, 2, 130, Misere))
    );
}

#[test]
fn the_iterates_of_4_9() {
    let iterates = [
        "4-7,12,17-20,25,30-33,38,43-46,51,56-59",
        "4-7,15,28,41,54",
        "4-7,15-18,26-29,37-40,49-51,62-63",
        "4-7,15-18,26-29,37-40,48-51,59-62",
    ];
    for (steps, members) in (1..).zip(iterates) {
        assert_eq!(iterate("4,9", 64, Misere, steps), game(members, 64));
    }
    assert_eq!(iterate("4,9", 64, Misere, u64::MAX), game(iterates[3], 64));
    assert_eq!([64, 100, 5000].map(|below| limit("4,9", below).steps), [4, 5, 5]);
}

#[test]
fn misere_limits() {
    for k in 1..=20 {
        let stable = limit(&k.to_string(), 60 * k + 100);
        assert!(
            stable
                .iterate
                .members()
                .flatten()
                .eq((0..60 * k + 100).filter(|n| (k..2 * k).contains(&(n % (3 * k - 1)))))
        );
        assert_eq!(stable.steps, if k == 1 { 1 } else { 5 });
    }
    assert_eq!([50, 100, 200, 5000].map(|below| limit("2,6,7", below).steps), [7, 8, 10, 10]);
    assert_eq!([50, 5000].map(|below| limit("4,7,11", below).steps), [4, 4]);
    assert!(iterate("1-3", 99, Misere, 1).members().flatten().eq((1..99).step_by(4)));
    assert!(
        limit("1x0,0x1", 30)
            .iterate
            .members()
            .eq(positions(2, 30).filter(|x| (x[0] + x[1]) % 2 == 1))
    );
    assert_eq!(limit("1x1", 30).iterate, game("1x1-29,1-29x1", 30));
    let stable = limit("4x0,0x3", 24);
    assert_eq!((stable.steps, stable.iterate.members().count()), (5, 113));
}

#[test]
fn normal_play_ends_in_a_2_cycle() {
    assert!(iterate("1-3", 99, Normal, 1).members().flatten().eq((4..99).step_by(4)));
    assert_eq!(iterate("1-3", 99, Normal, u64::MAX - 1), game("1-3", 99));
    assert_eq!(orbit("1,3", 99, Normal).stabilize().unwrap().partner, Some(game("1", 99)));
    let nim = "1-39x0,0x1-39";
    assert!(iterate(nim, 40, Normal, 1).members().eq((1..40).map(|i| vec![i, i])));
    assert_eq!(iterate(nim, 40, Normal, 2), game(nim, 40));

    let wythoff = (1..40).fold(nim.to_string(), |moves, i| format!("{moves},{i}x{i}"));
    let [once, twice, thrice] =
        [1, 2, 3].map(|steps| Game::from_iter(iterate(&wythoff, 40, Normal, steps).members()));
    assert!(
        [[1, 2], [3, 5], [4, 7], [6, 10], [13, 8]].iter().all(|pair| once.contains(&pair[..]))
            && once == thrice
    );
    assert_eq!([[1, 1], [3, 4], [2, 2]].map(|pair| twice.contains(&pair[..])), [true, true, false]);
}

#[test]
fn a_huge_box_is_refused() {
    for (moves, below) in [("1", u64::MAX), ("1x1", 1 << 32), ("1x1x1", 5000)] {
        assert!(matches!(
            Orbit::new(&moves.parse().unwrap(), below, Misere, Budget::default()),
            Err(Refusal::Unknown(_))
        ));
    }
}
