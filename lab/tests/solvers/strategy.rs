//! The targets of a strategy, played against every reply.

use std::collections::BTreeSet;

use marbles_lab::ask::{Strategy, Target};
use marbles_lab::solve::Solver;
use marbles_lab::{Budget, Set};
use proptest::collection::btree_set;
use proptest::prelude::*;

use crate::common::oracle::{GAMES, Oracle};
use crate::common::property::for_all;

/// Whether a player who leaves any target, from any won pile, always has one to leave until the game is won.
fn wins(targets: &[Target], oracle: &Oracle, misere: bool, piles: usize) -> bool {
    let starts = (0..piles).filter(|&pile| oracle.wins(pile, 0));
    let mut waiting = BTreeSet::from_iter(starts.map(|pile| (pile, 0)));
    while let Some((pile, last)) = waiting.pop_last() {
        let is_target =
            |&take: &usize| targets.iter().any(|it| it.holds((pile - take) as u64, take as u64));
        let takes = Vec::from_iter(oracle.legal(pile, last).filter(is_target));
        if takes.is_empty() && (!misere || oracle.legal(pile, last).next().is_some()) {
            return false;
        }
        for take in takes {
            assert!(!oracle.wins(pile - take, take));
            waiting
                .extend(oracle.legal(pile - take, take).map(|reply| (pile - take - reply, reply)));
        }
    }
    true
}

fn check(takes: Set, no_repeat: bool, misere: bool, last: Option<u64>) {
    let options = [(no_repeat, "/no-repeat"), (misere, "/misere")]
        .map(|(is, word)| if is { word } else { "" });
    let rules = format!("{takes}{}", options.concat());
    let mut solver = Solver::new(rules.parse().unwrap(), Budget::default());
    let Strategy { targets, gap, .. } = Strategy::of(&mut solver, last).unwrap();
    let reach =
        targets.iter().map(|it| it.last.unwrap_or(it.first + 2 * it.step)).max().unwrap_or(0);
    let piles = last.unwrap_or(reach + 4 * takes.largest()) as usize + 1;
    let oracle = Oracle::new(takes.iter().map(|take| take as usize), no_repeat, misere, piles);
    assert!(gap.is_none() && wins(&targets, &oracle, misere, piles), "{rules}: {targets:?}");
    for (index, spare) in targets.iter().enumerate().filter(|(_, it)| it.take.is_some()).take(6) {
        let others = [&targets[..index], &targets[index + 1..]].concat();
        assert!(!wins(&others, &oracle, misere, piles), "{rules} does not need {spare:?}");
    }
}

#[test]
fn the_strategies_of_the_named_games_win_and_have_no_spare_case() {
    for (_, no_repeat, misere) in GAMES {
        (1..=32).for_each(|k| check((1..=k).into(), no_repeat, misere, None));
    }
}

#[test]
fn so_do_those_of_any_rules() {
    let rules = (btree_set(1..12_u64, 1..5), any::<[bool; 3]>());
    for_all(300, rules, |(takes, [no_repeat, misere, is_finite])| {
        check(Set::from_iter(takes), no_repeat, misere, is_finite.then_some(60));
    });
}
