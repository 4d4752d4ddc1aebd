//! Whole boxes of unequal heights, against plain recursion.

use std::collections::{BTreeSet, HashMap};

use marbles_lab::ask::{Finding, Survey};
use marbles_lab::games::{Building, Circular, Measure, Slow, StackGame, StackSolver, Wanted};
use marbles_lab::{Budget, Refusal};
use proptest::collection::{btree_set, vec};

use crate::common::plain::positions;
use crate::common::property::{for_all, quick_or};

/// The Grundy value, and the remoteness under normal and under misère play.
type Values = [u64; 3];

fn plain(game: &impl StackGame, top: &[u64]) -> HashMap<Vec<u64>, Values> {
    let mut known: HashMap<Vec<u64>, Values> = HashMap::new();
    for stacks in positions(top) {
        let options = Vec::from_iter(game.options(&stacks).map(|next| known[&next]));
        let values = BTreeSet::from_iter(options.iter().map(|option| option[0]));
        let remoteness = |column: usize, lost_parity| {
            let lengths = || options.iter().map(|option| option[column]);
            let best = lengths().filter(|length| length % 2 == lost_parity).min();
            best.or(lengths().max()).map_or(0, |length| length + 1)
        };
        let mex = (0..).find(|value| !values.contains(value)).unwrap();
        known.insert(stacks, [mex, remoteness(1, 0), remoteness(2, 1)]);
    }
    known
}

fn check<G: StackGame>(game: &G, top: &[u64]) {
    let (budget, known) = (Budget::default().with_search_only(true), plain(game, top));
    for (is_misere, column) in [(false, 1), (true, 2)] {
        let wins = |stacks: &[u64]| (known[stacks][column] % 2 == 1) != is_misere;
        let rules = if is_misere { game.rules().misere() } else { game.rules() };
        let mut solver = StackSolver::new(rules.clone(), budget);
        let mut assert_table = |measure, right: &dyn Fn(&[u64]) -> u64| {
            let mut table = Vec::new();
            let mut keep = |stacks: &[u64], value| {
                table.push((stacks.to_vec(), value));
                true
            };
            solver.tabulate(top, measure, &mut keep).unwrap();
            let expected =
                positions(top).into_iter().map(|stacks| (stacks.clone(), right(&stacks)));
            assert!(table.into_iter().eq(expected), "{measure} {top:?} {is_misere}");
        };
        assert_table(Measure::Outcome, &|stacks| wins(stacks).into());
        assert_table(Measure::Remoteness, &|stacks| known[stacks][column]);
        if !is_misere {
            assert_table(Measure::Grundy, &|stacks| known[stacks][0]);
        }

        let moves = rules.winning_moves(top, budget).unwrap().0;
        let winning = BTreeSet::from_iter(game.options(top).filter(|next| !wins(next)));
        assert_eq!(moves, Vec::from_iter(winning), "{top:?} {is_misere}");

        let (survey, mut listed) =
            (Survey { top: top.into(), lists: true, ..Survey::default() }, Vec::new());
        let list = |finding: Finding| match finding {
            Finding::Lost { stacks, .. } => listed.push(stacks.to_vec()),
            Finding::Counterexample { .. } => unreachable!(),
        };
        let is_sorted = survey.run(&rules, budget, list).unwrap().is_sorted;
        listed.sort();
        let lost =
            positions(top).into_iter().filter(|it| !wins(it) && (!is_sorted || it.is_sorted()));
        assert_eq!(listed, Vec::from_iter(lost), "{top:?} {is_misere}");
    }
}

#[test]
fn random_boxes_equal_plain_recursion() {
    for_all(120, (vec(0..=3_u64, 1..=7), 0..7_usize), |(top, window)| {
        check(&Circular { window: 1 + window % top.len() }, &top);
    });
    for_all(120, (vec(0..=5_u64, 1..=5), btree_set(0..5_u64, 1..=3)), |(top, sizes)| {
        let sizes = sizes.iter().map(|size| 1 + size % top.len() as u64).collect();
        check(&Slow { sizes }, &top);
    });
}

#[test]
fn heights_on_both_sides_of_each_word_equal_plain_recursion() {
    for height in [15, 16, 31, 32, 63, 64, 127, 128].into_iter().take(quick_or(6, 8)) {
        check(&Circular { window: 1 }, &[height, 1, height.min(66)]);
        check(&Circular { window: 1 }, &[height.min(66), height]);
        check(&Circular { window: 2 }, &[1, 2, 0, height]);
    }
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn so_do_larger_boxes() {
    for height in [15, 16, 31, 32, 63, 64, 127, 128] {
        check(&Circular { window: 2 }, &[1, height, 0, height.min(66)]);
        check(&Circular { window: 2 }, &[1, 2, 1, 1, height]);
    }
}

#[test]
fn a_refusal_says_exactly_what_is_enough() {
    let survey = Survey { top: vec![9, 3, 17, 5, 4, 70], ..Survey::default() };
    let run = |steps, memory| {
        let budget = Budget::default().with_steps(steps).with_memory(memory);
        survey.run(&Circular { window: 2 }.rules(), budget, |_| {}).map(drop)
    };
    let Err(Refusal::Unknown(unknown)) = run(1, 1) else { panic!("it needs more") };
    let needs = unknown.needs.unwrap();
    assert!(run(needs.steps, needs.memory).is_ok());
    assert!(
        run(needs.steps - 1, needs.memory).is_err() && run(needs.steps, needs.memory - 1).is_err()
    );
}

#[test]
fn an_array_keeps_to_the_budget() {
    let array = |top: &[u64]| {
        StackSolver::new(Building { tokens: 2 }.rules(), Budget::default())
            .array(top, Measure::Outcome)
    };
    assert_eq!(array(&[2, 1]).unwrap(), [0, 1, 1, 0, 1, -1]);
    assert!(array(&[30_000, 30_000]).unwrap_err().is_spent());
}

#[test]
fn a_box_of_no_stacks_is_refused() {
    let survey = Survey { checks: true, ..Survey::default() };
    let totals = survey.run(&Circular { window: 2 }.rules(), Budget::default(), |_| {});
    assert!(matches!(totals, Err(Refusal::Invalid(_))));
}

#[test]
fn threads_change_neither_the_list_nor_the_steps() {
    thread_local!(static STEPS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    for (game, top) in [
        ("circular:2", &[24, 20, 24, 20, 20, 40][..]),
        ("circular:4/misere", &[7; 9]),
        ("a-=2*x+1; b-=3, c-=x; c-=x, d-=x; a-=1, d-=y; e-=x", &[40, 19, 40, 40, 300]),
    ] {
        let search = |threads| {
            let budget = Budget::default()
                .with_threads(threads)
                .with_tally(|it| STEPS.set(STEPS.get() + it));
            let mut hasher = std::hash::DefaultHasher::new();
            let mut note = |stacks: &[u64], _| std::hash::Hash::hash(stacks, &mut hasher);
            let census = StackSolver::new(game.parse().unwrap(), budget).census(
                top,
                Wanted::Lost,
                &mut note,
            );
            (census.unwrap(), std::hash::Hasher::finish(&hasher), STEPS.take())
        };
        let alone = search(1);
        // A smaller search gets no threads.
        assert!(alone.2 > 1 << 22, "{game}: {}", alone.2);
        assert_eq!([search(2), search(3)], [alone.clone(), alone], "{game}");
    }
}
