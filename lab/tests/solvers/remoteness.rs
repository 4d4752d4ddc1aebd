//! The remoteness of large piles, against a plain table.

use marbles_lab::solve::{Pile, Solver};
use marbles_lab::{Budget, Refusal, Set};
use proptest::collection::btree_set;
use proptest::prelude::*;

use crate::common::oracle::Oracle;
use crate::common::property::for_all;

#[test]
fn a_proven_growth_equals_the_plain_table() {
    for_all(
        150,
        (btree_set(1..12_usize, 1..5), any::<[bool; 2]>()),
        |(takes, [no_repeat, misere])| {
            let oracle = Oracle::new(takes.iter().copied(), no_repeat, misere, 3000);
            let mut table = Vec::<Vec<u64>>::new();
            for pile in 0..3000 {
                let length = |last| {
                    let after = |take: usize| table[pile - take][take] + 1;
                    let quickest = oracle.moves(pile, last).into_iter().map(after).min();
                    quickest.or(oracle.legal(pile, last).map(after).max()).unwrap_or(0)
                };
                table.push((0..12).map(length).collect());
            }
            let set = Set::from_iter(takes.iter().map(|&take| take as u64));
            let rules = format!(
                "{set}{}{}",
                ["", "/no-repeat"][usize::from(no_repeat)],
                ["", "/misere"][usize::from(misere)]
            );
            let mut solver =
                Solver::new(rules.parse().unwrap(), Budget::default().with_search_only(true));
            for pile in (0..3000).rev().step_by(7) {
                for last in takes.iter().copied().chain([0]) {
                    let at = Pile {
                        last: (last > 0).then_some(last as u64),
                        ..Pile::fresh(pile as u64)
                    };
                    assert_eq!(solver.remoteness(&at), Ok(table[pile][last]), "{rules} at {at}");
                }
            }
        },
    );
}

#[test]
fn a_huge_pile_is_answered_or_refused_before_the_search() {
    let remoteness = |rules: &str, size: u64| {
        let budget = Budget::default().with_memory(16 << 20);
        Solver::new(rules.parse().unwrap(), budget).remoteness(&Pile::fresh(size))
    };
    // Each round of two takes removes 5.
    assert_eq!(remoteness("marbles:4", 100_000_000), Ok(40_000_000));
    assert_eq!(remoteness("1-4/if:first and t == 1", u64::MAX), Ok(1));
    for rules in ["13,24,42,53,66", "1-4/if:t != own", "1-4/if:t < n"] {
        let refusal = remoteness(rules, 100_000_000);
        assert!(
            matches!(&refusal, Err(Refusal::Unknown(it)) if it.needs.is_some()),
            "{rules}: {refusal:?}"
        );
    }
}
