//! The run-time solver, against game-tree search and known values.

use std::cell::Cell;
use std::collections::HashMap;

use marbles_lab::ask::{self, AnyMove, History, Solution, Sum, Verdict, WrittenPosition};
use marbles_lab::solve::{Pile, Sequence, Solver};
use marbles_lab::{Budget, Limit, Outcome, Refusal, Rules, Set};
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::oracle::{Oracle, huge_piles, least_period};
use crate::common::property::{for_all, share_of};

fn solver(rules: &str) -> Solver {
    Solver::new(rules.parse().unwrap(), Budget::default())
}

fn period(solver: &mut Solver, sequence: Sequence) -> (u64, u64) {
    solver.period(sequence).map(|period| (period.start, period.length)).unwrap()
}

fn pile(size: impl TryInto<u64, Error: std::fmt::Debug>, last: usize) -> Pile {
    Pile { last: (last > 0).then_some(last as u64), ..Pile::fresh(size.try_into().unwrap()) }
}

/// Sparse sets, dense sets and ranges, with and without the ban.
fn games() -> impl Strategy<Value = (Vec<usize>, bool)> {
    let sets = |most| btree_set(1..=12_usize, 1..=most).prop_map(Vec::from_iter);
    let ranges = (1..=12_usize).prop_map(|largest| Vec::from_iter(1..=largest));
    (prop_oneof![sets(2), sets(4), sets(10), ranges], any::<bool>())
}

fn solvers((takes, no_repeat): (Vec<usize>, bool), misere: bool, piles: usize) -> (Solver, Oracle) {
    let mut rules = Rules::new(takes.iter().map(|&take| take as u64).collect::<Set>()).unwrap();
    rules = if no_repeat { rules.no_repeat().unwrap() } else { rules };
    rules = if misere { rules.misere() } else { rules };
    assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
    (Solver::new(rules, Budget::default()), Oracle::new(takes, no_repeat, misere, piles))
}

#[test]
fn outcomes_moves_and_their_least_periods_equal_search() {
    for_all(600, (games(), any::<bool>(), any::<u64>()), |(game, misere, seed)| {
        let (mut solver, oracle) = solvers(game, misere, 3000);
        let fold = oracle.folder();
        for size in (0..150).chain(huge_piles(seed, 10)) {
            let mut decisive = None;
            for last in [0].into_iter().chain(oracle.takes.iter().copied()) {
                let (pile, row) = (pile(size, last), fold(size));
                let takes = solver.winning_takes(&pile).unwrap();
                assert!(
                    takes.iter().map(|&take| take as usize).eq(oracle.moves(row, last)),
                    "{solver:?} {pile:?}"
                );
                assert_eq!(
                    solver.outcome(&pile).unwrap().is_win(),
                    oracle.wins(row, last),
                    "{solver:?} {pile:?}"
                );
                let best = solver.best_take(&pile).unwrap();
                assert_eq!(best.is_some(), oracle.legal(row, last).next().is_some());
                assert!(best.is_none_or(|take| pile.play(take, solver.rules()).is_some()
                    && (takes.is_empty() || takes.contains(&take))));
                decisive = decisive
                    .or(pile.last.filter(|_| oracle.wins(row, last) != oracle.wins(row, 0)));
            }
            assert_eq!(solver.decisive_ban(&size.into()), Ok(decisive), "{solver:?} {size}");
        }
        let outcomes: Vec<_> = (0..3000).map(|size| oracle.wins(size, 0)).collect();
        let moves: Vec<_> = (0..3000).map(|size| oracle.moves(size, 0)).collect();
        assert_eq!(period(&mut solver, Sequence::Outcome), least_period(&outcomes), "{solver:?}");
        assert_eq!(period(&mut solver, Sequence::Moves), least_period(&moves), "{solver:?}");
    });
}

#[test]
fn grundy_values_and_their_least_periods_equal_search() {
    const PILES: usize = 4000;
    let short_periods = Cell::new(0);
    for_all(300, games(), |game| {
        let (mut solver, oracle) = solvers(game, false, PILES);
        let values = oracle.grundy_values();
        for size in (0..100).chain(PILES - 50..PILES) {
            for last in [0].into_iter().chain(oracle.takes.iter().copied()) {
                assert_eq!(
                    solver.grundy(&pile(size, last)),
                    Ok(values[size][last] as u64),
                    "{solver:?} {size} {last}"
                );
            }
        }
        let (start, length) = period(&mut solver, Sequence::Grundy);
        if start + length < PILES as u64 / 5 {
            let fresh: Vec<_> = values.iter().map(|row| row[0]).collect();
            assert_eq!((start, length), least_period(&fresh), "{solver:?}");
            let far = start + (u64::MAX - start) % length;
            assert_eq!(solver.grundy(&Pile::fresh(u64::MAX)), Ok(fresh[far as usize] as u64));
            short_periods.update(|count| count + 1);
        }
    });
    assert!(short_periods.get() > share_of(200));
}

#[test]
fn wide_sets_equal_search() {
    for (takes, no_repeat) in [
        (vec![17, 20, 45], false),
        (vec![3, 90], false),
        ((2..=150).collect(), false),
        ((1..=70).collect(), true),
    ] {
        let text: Vec<_> = takes.iter().map(usize::to_string).collect();
        let mut solver = solver(&(text.join(",") + if no_repeat { "/no-repeat" } else { "" }));
        for (size, row) in
            Oracle::new(takes, no_repeat, false, 500).grundy_values().iter().enumerate()
        {
            assert_eq!(solver.grundy(&pile(size, 0)), Ok(row[0] as u64), "{solver:?} {size}");
        }
    }
}

type Piles = Vec<(usize, usize)>;

/// The winning moves of several piles, by the whole game tree and with no Grundy value.
fn search_sum(
    oracle: &Oracle,
    piles: &Piles,
    seen: &mut HashMap<Piles, Vec<AnyMove>>,
) -> Vec<AnyMove> {
    if let Some(moves) = seen.get(piles) {
        return moves.clone();
    }
    let mut moves = Vec::new();
    for (index, &(size, last)) in piles.iter().enumerate() {
        for take in oracle.legal(size, last) {
            let mut next = piles.clone();
            next[index] = (size - take, take);
            if search_sum(oracle, &next, seen).is_empty() {
                moves.push(AnyMove::InPart(index, AnyMove::Take(take as u64).into()));
            }
        }
    }
    seen.insert(piles.clone(), moves.clone());
    moves
}

#[test]
fn sums_equal_search() {
    let piles = vec((0..24_usize, option::of(any::<Index>())), 1..=3);
    for_all(400, (games(), piles), |(game, piles)| {
        let (solver, oracle) = solvers(game, false, 1);
        let last = |last: Option<Index>| last.map_or(0, |index| *index.get(&oracle.takes));
        let piles: Piles = piles.iter().map(|&(size, at)| (size / piles.len(), last(at))).collect();
        let given = Vec::from_iter(piles.iter().map(|&(size, last)| pile(size, last)));
        let sum = sum_of(&solver.rules().to_string(), &given, Budget::default()).unwrap();
        assert_eq!(
            sum.moves,
            search_sum(&oracle, &piles, &mut HashMap::new()),
            "{solver:?} {piles:?}"
        );
        assert_eq!(sum.outcome.is_win(), !sum.moves.is_empty());
    });
}

#[test]
fn periods_of_the_main_game() {
    let outcome =
        [(1, 1), (0, 3), (0, 4), (0, 5), (0, 13), (0, 7), (0, 25), (0, 9), (0, 32), (0, 11)];
    let moves =
        [(1, 1), (0, 3), (3, 4), (0, 10), (10, 13), (0, 28), (7, 25), (0, 27), (9, 32), (0, 55)];
    for k in 1..=10 {
        let mut solver = solver(&format!("marbles:{k}"));
        assert_eq!(period(&mut solver, Sequence::Outcome), outcome[k - 1]);
        assert_eq!(period(&mut solver, Sequence::Moves), moves[k - 1]);
    }
    assert_eq!(period(&mut solver("marbles:22"), Sequence::Moves).1, 1288);
    assert_eq!(period(&mut solver("marbles:46"), Sequence::Moves).1, 11_844);
}

#[test]
fn the_theorem_on_multiples_holds_to_130() {
    for k in 2..=130_u64 {
        let mut solver = solver(&format!("marbles:{k}"));
        // Grundy values do not use the theorem, as outcomes do.
        let loses_on_multiples =
            (0..20 * k).all(|n| (solver.grundy(&Pile::fresh(n)) == Ok(0)) == (n % (k + 1) == 0));
        assert_eq!(loses_on_multiples, (k + 1).trailing_zeros() % 2 == 0, "{k}");
        assert_eq!(loses_on_multiples, period(&mut solver, Sequence::Outcome) == (0, k + 1), "{k}");
    }
}

#[test]
fn periods_of_subtraction_sets() {
    for (takes, outcome, grundy) in [
        ("2,4,7", (4, 3), (8, 3)),
        ("2,5,7", (0, 22), (0, 22)),
        ("4,6,11,14", (12, 17), (18, 34)),
        ("1,8,22,23", (349, 118), (350, 118)),
        ("2,8,25,33", (0, 675), (53, 675)),
        ("1,8,31,38,39", (0, 11_757), (57, 11_757)),
        ("26,104,313,417", (0, 1_019_643), (18_173, 1_019_643)),
        ("13,24,42,53,66", (0, 8_265_820), (595, 8_265_820)),
        ("1000000", (0, 2_000_000), (0, 2_000_000)),
    ] {
        let mut solver = solver(takes);
        assert_eq!(
            [Sequence::Outcome, Sequence::Grundy].map(|of| period(&mut solver, of)),
            [outcome, grundy]
        );
    }
}

#[test]
fn published_values() {
    let outcome = |rules, size: u64| solver(rules).outcome(&Pile::fresh(size)).unwrap();
    let letters: String =
        (1..=10).map(|size| if outcome("1,3,4", size).is_win() { 'W' } else { 'L' }).collect();
    assert_eq!(letters, "WLWWWWLWLW", "CSES 1729");
    assert_eq!(outcome("1,3,4/misere", 17), Outcome::Loss, "Timus 1087");
    assert_eq!(outcome("match-picking:4", 21), Outcome::Loss);
    let sum = |sizes: &[u64]| {
        let piles = Vec::from_iter(sizes.iter().map(|&size| Pile::fresh(size)));
        sum_of("1-3", &piles, Budget::default()).unwrap()
    };
    assert_eq!(
        [&[5, 7, 2, 5][..], &[4, 1], &[4, 4, 4]].map(|sizes| sum(sizes).outcome.is_win()),
        [true, true, false],
        "CSES 1098"
    );
    let mut solver = solver("2,3,5");
    assert!(
        (0..112).all(|size| solver.grundy(&Pile::fresh(size))
            == Ok([0, 0, 1, 1, 2, 2, 3][size as usize % 7]))
    );
}

#[test]
fn piles_and_ranges_may_be_huge() {
    let power = |zeros: usize| format!("1{}", "0".repeat(zeros)).parse::<Pile>().unwrap();
    // 10^6 is 1 mod 13, so these piles agree mod the period.
    assert_eq!(
        solver("marbles:5").winning_takes(&power(6002)),
        solver("marbles:5").winning_takes(&power(2))
    );
    let multiple = format!("1001{}", "0".repeat(50)).parse().unwrap();
    assert_eq!(solver("marbles:1000").winning_takes(&multiple), Ok(vec![]));
    // 10^15 is −1 mod 10^15 + 1.
    let k = 10_u64.pow(15);
    assert_eq!(solver(&format!("bachet:{k}")).winning_takes(&power(45)), Ok(vec![k]));
    assert_eq!(solver(&format!("match-picking:{k}")).outcome(&power(30)), Ok(Outcome::Loss));
    assert_eq!(
        solver("marbles:1000000").grundy(&Pile::fresh(30)),
        solver("marbles:30").grundy(&Pile::fresh(30))
    );
}

#[test]
fn a_spent_budget_says_how_far_it_went_and_keeps_what_it_solved() {
    for limit in [Limit::Steps, Limit::Memory] {
        let mut budget = Budget::default();
        *(if limit == Limit::Steps { &mut budget.steps } else { &mut budget.memory }) = 20_000;
        let mut short = Solver::new("1-998,1000/no-repeat".parse().unwrap(), budget);
        let Err(Refusal::Unknown(unknown)) = short.period(Sequence::Moves) else {
            panic!("it is proven")
        };
        assert!(unknown.limit == limit && (1000..20_000).contains(&unknown.solved), "{unknown:?}");
        let last = Pile::fresh(unknown.solved - 1);
        assert_eq!(short.winning_takes(&last), solver("1-998,1000/no-repeat").winning_takes(&last));
        // The next question has steps of its own, but the same memory.
        let next = short.outcome(&Pile::fresh(unknown.solved));
        assert_eq!(next.err(), (limit == Limit::Memory).then_some(Refusal::Unknown(unknown)));
    }
}

#[test]
fn notation_is_canonical_and_checked() {
    for (text, canonical) in [
        ("7,3,1-2,2", "1-3,7"),
        ("1-4/misere/no-repeat", "misere-marbles:4"),
        ("4,3,1/misere", "1,3,4/misere"),
        ("bachet:3/misere", "match-picking:3"),
    ] {
        assert_eq!(text.parse::<Rules>().unwrap().to_string(), canonical);
    }
    for text in [
        "",
        "0",
        "0-3",
        "3-1",
        "1,,2",
        "-1",
        "1/",
        "1/fast",
        "nim:3",
        "marbles",
        "marbles:0",
        "marbles:1000001",
        "bachet:1000000000000001",
    ] {
        assert!(matches!(text.parse::<Rules>(), Err(Refusal::Invalid(_))), "{text}");
    }
}

#[test]
fn the_main_game_equals_search_far_into_its_rounds() {
    for_all(60, (3..=40_usize, any::<bool>()), |(k, misere)| {
        let (mut solver, oracle) = solvers((Vec::from_iter(1..=k), true), misere, 6000);
        for (size, last) in (0..6000).flat_map(|size| [(size, 0), (size, size % k + 1), (size, 1)])
        {
            let takes = solver.winning_takes(&pile(size, last)).unwrap();
            assert!(
                takes.iter().map(|&take| take as usize).eq(oracle.moves(size, last)),
                "{size} {last}"
            );
            assert_eq!(
                solver.outcome(&pile(size, last)).unwrap().is_win(),
                oracle.wins(size, last)
            );
        }
    });
}

/// These values were computed by a separate program.
#[test]
fn the_main_game_for_large_k() {
    let huge = Pile::fresh(10_u64.pow(18) + 1);
    for (k, normal, misere) in [
        (300, &[177, 239][..], &[175][..]),
        (539, &[461], &[459]),
        (1000, &[2], &[]),
        (4001, &[1909], &[1907, 2955]),
        (9999, &[1], &[9999]),
    ] {
        assert_eq!(solver(&format!("marbles:{k}")).winning_takes(&huge).unwrap(), normal);
        assert_eq!(
            solver(&format!("1-{k}/misere/no-repeat")).winning_takes(&huge).unwrap(),
            misere
        );
    }
    for (k, length) in [(220, 225_645_420), (300, 1_723_660_848), (1000, 1_496_712_016_800)] {
        assert_eq!(period(&mut solver(&format!("marbles:{k}")), Sequence::Moves).1, length);
    }
    let too_long = solver("marbles:10000").period(Sequence::Moves);
    assert!(matches!(too_long, Err(Refusal::Unknown(unknown)) if unknown.limit == Limit::Size));
}

#[test]
fn the_main_game_keeps_to_its_budget_and_keeps_near_piles() {
    for budget in [Budget::default().with_steps(3000), Budget::default().with_memory(3000)] {
        let mut short = Solver::new("marbles:1000".parse().unwrap(), budget);
        let Err(Refusal::Unknown(unknown)) = short.period(Sequence::Moves) else {
            panic!("it is proven")
        };
        let last = Pile::fresh(unknown.solved - 1);
        assert_eq!(short.winning_takes(&last), solver("marbles:1000").winning_takes(&last));
    }
}

/// Solves several piles of one game.
pub fn sum_of(rules: &str, piles: &[Pile], budget: Budget) -> Result<Solution<AnyMove>, Refusal> {
    let history = |pile: &Pile| History { last: pile.last, ..History::default() };
    let parts = Vec::from_iter(
        piles.iter().map(|it| (0, WrittenPosition::Pile(it.size.clone(), history(it)))),
    );
    let mut sum = Sum::new(vec![ask::game(rules, budget)?], &parts, budget)?;
    let Verdict::Impartial(solution) = sum.verdict()? else { panic!("it is impartial") };
    Ok(solution)
}
