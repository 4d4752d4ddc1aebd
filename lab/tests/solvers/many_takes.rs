//! Conditions on piles so large that their takes go by bounds and by columns, against plain recursion.

use marbles_lab::ask::Solve;
use marbles_lab::games::Player;
use marbles_lab::solve::{Pile, Solver};
use marbles_lab::{Budget, Outcome};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::expression::expressions;
use crate::common::plain::Plain;
use crate::common::property::{for_all, quick_or, share_of};

fn solver(rules: &str) -> Solver {
    Solver::new(rules.parse().unwrap(), Budget::default())
}

/// For a condition that reads only `n` and `t`.
fn assert_piles(condition: &str, is_misere: bool, allows: impl Fn(i64, i64) -> bool + 'static) {
    let rules = move |at: &[u64], _| {
        let legal = (1..=at[0]).filter(|&t| allows(at[0] as i64, t as i64));
        legal.map(|t| (vec![t], vec![at[0] - t])).collect()
    };
    let mut plain = Plain::new(Box::new(rules), is_misere);
    let mut solver =
        solver(&format!("1-{}/if:{condition}", if is_misere { "/misere" } else { "" }));
    for size in 0..quick_or(150, 300) {
        let (truth, pile) = (plain.solve(&[size], true), Pile::fresh(size));
        assert_eq!(
            solver.outcome(&pile).map(Outcome::is_win),
            Ok(truth.wins),
            "{condition} {size}"
        );
        assert!(is_misere || solver.grundy(&pile) == Ok(truth.grundy), "{condition} {size}");
        let remoteness = Solve::remoteness(&mut solver, &pile, Player::Left).unwrap().0;
        assert_eq!(remoteness, truth.remoteness, "{condition} {size}");
    }
}

#[test]
fn random_conditions_on_the_pile_and_the_take() {
    for_all(
        240,
        (expressions(&["n", "t"]), expressions(&["n", "t"]), any::<bool>()),
        |(a, b, is_misere)| {
            let allows = {
                let (a, b) = (a.clone(), b.clone());
                move |n: i64, t: i64| {
                    let facts = [n as u64, t as u64];
                    a.value(&facts) <= b.value(&facts)
                }
            };
            assert_piles(&format!("({a:?}) <= ({b:?})"), is_misere, allows);
        },
    );
}

#[test]
fn guarded_divisions_and_wide_numbers() {
    assert_piles("t < n and n % (n - t) == 0", false, |n, t| t < n && n % (n - t) == 0);
    assert_piles("n < 200 or t % (n - 199) == 1", false, |n, t| n < 200 || t % (n - 199) == 1);
    assert_piles("t == 99 or n // (t - 99) < -1", true, |n, t| t == 99 || t < 99 && n > 99 - t);
    assert_piles("n % -t < -7", false, |n, t| n % t > 0 && n % t - t < -7);
    assert_piles("t * t * t * n % 7 < 3", false, |n, t| t * t * t * n % 7 < 3);
    assert_piles(
        "(t - 50 or -9) * n < 40",
        false,
        |n, t| if t == 50 { true } else { (t - 50) * n < 40 },
    );
}

#[test]
fn a_fault_among_many_takes_names_the_least() {
    for (condition, words) in [
        ("n < 700 or 1 // ((t - 333) * (t - 555))", "zero at n = 700, t = 333"),
        ("n < 700 or t * 2e16 > 0", "2^63, at n = 700, t = 462"),
    ] {
        let refusal = solver(&format!("1-/if:{condition}")).grundy(&Pile::fresh(700)).unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn random_conditions_on_the_last_take() {
    let (names, options) = (&["n", "t", "last"], select(&["", "/misere", "/no-repeat"][..]));
    for_all(90, (expressions(names), options, 0..3_i64), |(a, option, factor)| {
        const TOP: usize = 150;
        let mut solver =
            solver(&format!("1-{option}/if:({a:?}) <= {factor} * last - t + 9 * first"));
        // By pile, by the last take, and by whether the mover began.
        let mut wins = vec![[[false; 2]; TOP + 1]; TOP + 1];
        for (n, last) in (0..=TOP).flat_map(|n| (0..=TOP - n).map(move |last| (n, last))) {
            for first in [0, 1] {
                let allows = |&t: &usize| {
                    let most = factor * last as i64 - t as i64 + 9 * first as i64;
                    !(option == "/no-repeat" && t == last)
                        && a.value(&[n, t, last].map(|it| it as u64)) <= most
                };
                let is_stuck = || !(1..=n).any(|t| allows(&t));
                wins[n][last][first] = (1..=n).any(|t| !wins[n - t][t][1 - first] && allows(&t))
                    || option == "/misere" && is_stuck();
            }
            let pile = Pile { last: (last > 0).then_some(last as u64), ..Pile::fresh(n as u64) };
            assert_eq!(solver.outcome(&pile).unwrap().is_win(), wins[n][last][1], "{pile:?}");
        }
    });
}

/// A move leaves a proper divisor, so a pile's value is the number of its prime factors.
#[test]
fn few_legal_takes_reach_far() {
    let rules = "1-/if:t < n and n % (n - t) == 0";
    // Each pile with the number of its prime factors.
    let piles = [(60_000, 10), (720_720, 10), (1_000_000, 12)];
    for &(pile, factors) in &piles[..share_of(3) as usize] {
        assert_eq!(solver(rules).grundy(&Pile::fresh(pile)), Ok(factors));
        assert_eq!(solver(rules).winning_takes(&Pile::fresh(pile)), Ok(vec![pile - 1]));
    }
}

/// With this budget the search is tried first, and fails.
#[test]
fn many_legal_takes_still_get_their_rows() {
    let (rules, pile) = ("1-/if:3 * t <= n", Pile::fresh(3000));
    let mut short = Solver::new(rules.parse().unwrap(), Budget::default().with_steps(4_000_000));
    assert_eq!(short.grundy(&pile), solver(rules).grundy(&pile));
}

#[test]
fn takes_that_a_condition_lists_equal_those_that_are_tried() {
    assert_piles("n % t == 0 and t < n", false, |n, t| n % t == 0 && t < n);
    assert_piles("t > 2 and 3 == (n + 40) % t", true, |n, t| t > 2 && (n + 40) % t == 3);
    assert_piles("(100 - n) % t == 0 or t == n // 3", false, |n, t| {
        (100 - n) % t == 0 || t == n / 3
    });
    assert_piles("t == 90 - n or n % t == n - 70", false, |n, t| t == 90 - n || n % t == n - 70);
    let odd = |rules: &str| {
        Vec::from_iter((0..400).map(|n| solver(rules).grundy(&Pile::fresh(n)).unwrap()).step_by(33))
    };
    assert_eq!(odd("odd/if:(n + 9) % t == 0"), odd("odd/if:(n + 9) % t < 1"));
}

/// The value is the number of factors 2. To try every take would pass this budget.
#[test]
fn divisors_are_listed() {
    let rules = "1-/if:n % t == 0 and t < n".parse().unwrap();
    let mut solver = Solver::new(rules, Budget::default().with_steps(30_000_000));
    for pile in [30_720_u64, 30_000, 29_999] {
        assert_eq!(solver.grundy(&Pile::fresh(pile)), Ok(pile.trailing_zeros().into()));
    }
}

/// Rows for every last take would pass this budget, so each of these has the method for monotone conditions.
#[test]
fn takes_that_only_grow_or_shrink_with_the_last_one() {
    const TOP: usize = 260;
    type Allows = fn(usize, usize, usize) -> bool;
    let games: [(&str, Allows); 7] = [
        ("fibonacci-nim", |n, t, last| t <= 2 * last || last == 0 && t < n),
        ("1-/if:t >= last", |_, t, last| t >= last),
        ("1-/if:not t * last > n + 9", |n, t, last| t * last <= n + 9),
        ("odd/if:t <= last * last * last + 3", |_, t, last| t % 2 == 1 && t <= last.pow(3) + 3),
        ("1-/if:t % 7 < last // 3 + 1", |_, t, last| t % 7 < last / 3 + 1),
        ("2-90/if:n - t < 3 * last or t < 5", |n, t, last| {
            (2..=90).contains(&t) && (n - t < 3 * last || t < 5)
        }),
        ("1-/if:t <= n // max(last, 1)", |n, t, last| t <= n / last.max(1)),
    ];
    for (rules, allows) in games {
        let rules = rules.replace("fibonacci-nim", "1-/if:t <= 2 * last or last == 0 and t < n");
        let mut solver =
            Solver::new(rules.parse().unwrap(), Budget::default().with_steps(3_000_000));
        solver.grundy(&Pile::fresh(TOP as u64)).unwrap();
        let mut values = vec![[0; TOP + 1]; TOP + 1];
        for (n, last) in (0..=TOP).flat_map(|n| (0..=TOP - n).map(move |last| (n, last))) {
            let mut is_seen = [false; TOP + 2];
            (1..=n).filter(|&t| allows(n, t, last)).for_each(|t| is_seen[values[n - t][t]] = true);
            values[n][last] = is_seen.iter().position(|&is| !is).unwrap();
            let pile = Pile { last: (last > 0).then_some(last as u64), ..Pile::fresh(n as u64) };
            // Some last takes are no takes of the rules.
            if let Ok(value) =
                solver.grundy(&pile).inspect_err(|it| assert!(!it.is_spent() && last > 0))
            {
                assert_eq!(value, values[n][last] as u64, "{rules}: {pile:?}");
            }
        }
    }
}
