//! Named sets, open ranges and conditions, against plain recursion and published values.

use std::collections::HashMap;

use marbles_lab::ask::Solve;
use marbles_lab::games::Player;
use marbles_lab::solve::{Pile, Sequence, Solver};
use marbles_lab::{Budget, Limit, Refusal, RefusalKind, Rules, Set};

use crate::common::oracle::{Oracle, least_period};

fn solver(rules: &str) -> Solver {
    Solver::new(rules.parse().unwrap(), Budget::default())
}

fn is_prime(n: usize) -> bool {
    n > 1 && (2..n).take_while(|d| d * d <= n).all(|d| !n.is_multiple_of(d))
}

type IsMember = fn(usize) -> bool;

const SETS: [(&str, IsMember); 12] = [
    ("odd", |n| n % 2 == 1),
    ("even,3", |n| n % 2 == 0 || n == 3),
    ("squares", |n| n.isqrt().pow(2) == n),
    ("cubes", |n| (0..20).any(|root| root * root * root == n)),
    ("triangular", |n| (0..99).any(|side| side * (side + 1) == 2 * n)),
    ("fibonacci", |n| [5 * n * n + 4, 5 * n * n - 4].iter().any(|it| it.isqrt().pow(2) == *it)),
    ("primes", is_prime),
    ("prime_powers", |n| (2..=n).filter(|&d| n % d == 0 && is_prime(d)).count() == 1),
    ("factorials", |n| [1, 2, 6, 24, 120, 720].contains(&n)),
    ("powers_of_3", |n| 2187_usize.is_multiple_of(n)),
    ("5-", |n| n >= 5),
    ("2,7,1000000000", |n| n == 2 || n == 7),
];

#[test]
fn large_sets_equal_the_plain_solver() {
    for (name, is_member) in SETS {
        let members = || (1..=2000).filter(|&n| is_member(n));
        let rules: Rules = name.parse().unwrap();
        assert!(Pile::fresh(2000).legal_takes(&rules).eq(members().map(|n| n as u64)), "{name}");
        for (options, no_repeat, misere) in
            [("", false, false), ("/misere", false, true), ("/no-repeat", true, false)]
        {
            let oracle = Oracle::new(members().take_while(|&n| n < 150), no_repeat, misere, 150);
            let (mut solver, values) =
                (solver(&format!("{name}{options}")), oracle.grundy_values());
            for (size, values) in values.iter().enumerate() {
                let pile = Pile::fresh(size as u64);
                let takes =
                    solver.winning_takes(&pile).unwrap().into_iter().map(|take| take as usize);
                assert!(takes.eq(oracle.moves(size, 0)), "{name}{options} at {size}");
                let grundy =
                    if misere { Err(RefusalKind::Inapplicable) } else { Ok(values[0] as u64) };
                assert_eq!(solver.grundy(&pile).map_err(|it| it.kind()), grundy);
            }
        }
    }
}

#[test]
fn a_sparse_set_is_sieved_far() {
    let mut values = Vec::<u64>::new();
    for pile in 0..20_000_usize {
        let options = Vec::from_iter((1..=pile.isqrt()).map(|root| values[pile - root * root]));
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    let mut squares = solver("squares");
    assert!(
        (0..20_000).all(|pile| squares.grundy(&Pile::fresh(pile)) == Ok(values[pile as usize]))
    );
}

#[test]
fn large_primes_are_told_from_pseudoprimes() {
    let rules: Rules = "primes".parse().unwrap();
    let is_take = |take| Pile::fresh(u64::MAX).play(take, &rules).is_some();
    assert!([2_147_483_647, (1 << 61) - 1, u64::MAX - 58].into_iter().all(is_take));
    assert!(
        ![25_326_001, 3_215_031_751, 3_825_123_056_546_413_051, u64::MAX].into_iter().any(is_take)
    );
}

/// From the pile, the take, the opponent's last take, the mover's own, and whether the mover began.
type Allows = fn(u64, u64, u64, u64, bool) -> bool;
type At = (u64, u64, u64, bool);

fn plain_moves(
    at @ (n, last, own, first): At,
    allows: Allows,
    known: &mut HashMap<At, Vec<u64>>,
) -> Vec<u64> {
    if !known.contains_key(&at) {
        let legal = (1..=n.min(6)).filter(|&t| allows(n, t, last, own, first));
        let moves = legal
            .filter(|&t| plain_moves((n - t, t, last, !first), allows, known).is_empty())
            .collect();
        known.insert(at, moves);
    }
    known[&at].clone()
}

#[test]
fn periods_are_least_and_reach_any_pile() {
    let games: [(&str, Allows); 4] = [
        ("t != last and t != own", |_, t, last, own, _| t != last && t != own),
        ("t >= last - 1", |_, t, last, _, _| t + 1 >= last),
        ("first and t in {1, 5} or not first and t in {3, 4}", |_, t, _, _, first| {
            if first { t == 1 || t == 5 } else { t == 3 || t == 4 }
        }),
        ("t + last != 7 and t != 2 * own", |_, t, last, own, _| t + last != 7 && t != 2 * own),
    ];
    for (condition, allows) in games {
        let (mut solver, mut known) = (solver(&format!("1-6/if:{condition}")), HashMap::new());
        let moves =
            Vec::from_iter((0..1200).map(|n| plain_moves((n, 0, 0, true), allows, &mut known)));
        let outcomes = Vec::from_iter(moves.iter().map(Vec::is_empty));
        let [of_outcomes, of_moves] =
            [Sequence::Outcome, Sequence::Moves].map(|it| solver.period(it).unwrap());
        assert_eq!((of_outcomes.start, of_outcomes.length), least_period(&outcomes), "{condition}");
        assert_eq!((of_moves.start, of_moves.length), least_period(&moves), "{condition}");
        let size = format!("{}{:030}", 55_440 * of_moves.length, 1000).parse().unwrap();
        let at = Pile { size, last: Some(2), own: Some(3), is_first: false };
        assert_eq!(
            solver.winning_moves(&at, Player::Left).unwrap().0,
            plain_moves((1000, 2, 3, false), allows, &mut known)
        );
    }
}

#[test]
fn the_main_game_can_be_written_as_a_condition() {
    for condition in ["t != last", "not t == last"] {
        for k in [1, 4, 7, 10] {
            let (mut own, mut named) =
                (solver(&format!("1-{k}/if:{condition}")), solver(&format!("marbles:{k}")));
            for pile in (0..99)
                .chain([u64::MAX])
                .map(|size| Pile { last: Some(size % k + 1), ..Pile::fresh(size) })
            {
                assert_eq!(own.winning_takes(&pile), named.winning_takes(&pile));
                assert_eq!(own.grundy(&pile), named.grundy(&pile));
            }
            assert_eq!(own.period(Sequence::Grundy), named.period(Sequence::Grundy));
        }
    }
}

/// OEIS A014589, A025480 and A338027, AtCoder ABC297 G, and Fibonacci Nim.
#[test]
fn published_values() {
    let terms = |rules: &str, sequence, count| {
        let mut solver = solver(rules);
        Vec::from_iter((0..count).map(|n| solver.term(&Pile::fresh(n), sequence).unwrap()))
    };
    assert_eq!(terms("primes", Sequence::Grundy, 12), [0, 0, 1, 1, 2, 2, 3, 3, 4, 0, 0, 1]);
    assert_eq!(
        terms("1-/if:2 * t <= n", Sequence::Grundy, 12),
        [0, 0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1]
    );
    assert_eq!(terms("squares", Sequence::Remoteness, 12), [0, 1, 2, 3, 1, 2, 3, 4, 5, 1, 4, 3]);
    assert_eq!(solver("3-1000000000").grundy(&"1e18".parse().unwrap()), Ok(3));
    let fibonacci = terms("1-/if:last == 0 and t < n or t <= 2 * last", Sequence::Outcome, 100);
    assert!((0..100).filter(|&n| fibonacci[n] == 0).eq([0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]));
}

#[test]
fn a_fault_names_its_place() {
    let deep = format!("1/if:{}t{}", "(".repeat(21), ")".repeat(21));
    let long = format!("1/if:t{}", "+t".repeat(300));
    for (rules, words) in [
        ("1/if:t / 2", "column 3"),
        ("1/if:t = 1", "=="),
        ("1/if:t in primez", "primes"),
        ("1/if:", "the end"),
        ("1/if:min(t)", "second"),
        (&deep, "20"),
        (&long, "500"),
    ] {
        assert!(rules.parse::<Rules>().unwrap_err().to_string().contains(words), "{rules}");
    }
    let outcome = |rules: &str, size| solver(rules).outcome(&Pile::fresh(size));
    assert!(outcome("1-3/if:9 // (n - 4)", 9).unwrap_err().to_string().contains("zero at n = 4"));
    assert!(outcome("1/if:n * 2e18", 9).unwrap_err().to_string().contains("overflow"));
    // Play never comes to the pile 3.
    assert!(outcome("2/if:9 // (n - 3)", 10).unwrap().is_win());
    assert_eq!(
        solver("squares").period(Sequence::Outcome).unwrap_err().kind(),
        RefusalKind::Unknown
    );
    assert_eq!(
        solver("1,2/if:first").grundy(&Pile::fresh(3)).unwrap_err().kind(),
        RefusalKind::Inapplicable
    );
}

#[test]
fn a_condition_never_sees_a_number_that_was_cut_short() {
    let huge = 10_u64.pow(19);
    for (rules, size, last) in [
        ("1-2000/if:n % 2 == 0 and t != own", huge, None),
        ("1-/if:t < 3 and last % 2 == 0", 5, Some(huge)),
    ] {
        let refusal = solver(rules).winning_takes(&Pile { last, ..Pile::fresh(size) }).unwrap_err();
        assert!(refusal.to_string().contains("overflow"), "{rules}: {refusal}");
    }
    assert_eq!(Pile::fresh(huge).play(1, &"1/if:n % 2".parse().unwrap()), None);
}

#[test]
fn a_fault_where_play_never_goes_does_not_matter() {
    let mut solver = solver("300/if:1 // (n - 301) < 5");
    assert!(!solver.outcome(&Pile::fresh(1_200_000_u64)).unwrap().is_win());
}

#[test]
fn a_refusal_names_the_limit_that_was_passed() {
    let limit = |refusal| match refusal {
        Refusal::Unknown(unknown) => unknown.limit,
        other => panic!("{other}"),
    };
    let too_many_takes = solver("1-/if:t != own").outcome(&Pile::fresh(2_000_000_u64));
    assert_eq!(limit(too_many_takes.unwrap_err()), Limit::Size);

    let budget = Budget::default().with_memory(1 << 20);
    let sum =
        |count| crate::pile::sum_of("5000-10000", &vec![Pile::fresh(9999_u64); count], budget);
    assert_eq!(sum(1).unwrap().moves.len(), 5000);
    assert_eq!(limit(sum(101).unwrap_err()), Limit::Memory);
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn a_bound_on_the_takes_makes_no_question_harder() {
    for (condition, size) in
        [("t % 2", 10_001), ("t in primes", 200_000), ("t in squares", 77), ("t > 2", 5000)]
    {
        let [mut bounded, mut open] =
            ["1-1000000", "1-"].map(|it| solver(&format!("{it}/if:{condition}")));
        for pile in [Pile::fresh(size), Pile::fresh(99)] {
            assert_eq!(bounded.winning_takes(&pile), Ok(open.winning_takes(&pile).unwrap()));
        }
        assert_eq!(
            bounded.grundy(&Pile::fresh(4500)),
            Ok(open.grundy(&Pile::fresh(4500)).unwrap())
        );
    }
    let takes = solver("1-1000000/if:t in primes").winning_takes(&Pile::fresh(200_000));
    assert_eq!(takes.unwrap()[..3], [19, 31, 37]);
    assert_eq!(solver("1-1000000/if:t > 2").grundy(&Pile::fresh(3_000_009 + 30)), Ok(10));
}

#[test]
fn listing_the_takes_keeps_to_the_budget() {
    let rules: Rules = "1-1000000/if:t in prime_powers".parse().unwrap();
    let mut solver = Solver::new(rules, Budget::default().with_steps(100_000));
    assert_eq!(solver.winning_takes(&Pile::fresh(5)), Ok(vec![4, 5]));
    assert!(solver.decisive_ban(&5.into()).unwrap_err().is_spent());
}

#[test]
fn a_last_take_that_the_condition_bars_reaches_any_pile() {
    let mut known = HashMap::new();
    let allows: Allows = |_, t, _, own, _| t <= 4 && t != own;
    let mut solver = solver("1-/if:t <= 4 and t != own");
    let period = solver.period(Sequence::Moves).unwrap().length;
    for small in 300..330 {
        let expected = plain_moves((small, 7, 2, true), allows, &mut known);
        let size = format!("{}{small:030}", 55_440 * period).parse().unwrap();
        let at = Pile { size, last: Some(7), own: Some(2), is_first: true };
        assert_eq!(solver.winning_moves(&at, Player::Left).unwrap().0, expected);
        assert_eq!(solver.term(&at, Sequence::Outcome), Ok((!expected.is_empty()).into()));
        let at = Pile { size: small.into(), ..at };
        let searched = solver.search().remoteness(&at, Player::Left);
        assert_eq!(solver.term(&at, Sequence::Remoteness), searched);
    }
}

#[test]
fn a_not_that_c_reads_otherwise_is_refused() {
    for condition in
        ["!last + t <= 3", "t and !last == 2", "!!t in odd", "(!min(t, n) * 2)", "!t == 0 + 1"]
    {
        let refusal = format!("1-3/if:{condition}").parse::<Rules>().unwrap_err();
        assert!(refusal.to_string().contains("!(a + b)"), "{condition}: {refusal}");
    }
    for condition in
        ["!(last + t <= 3)", "(!last) + t <= 3", "!last && !!t || !-n", "!last == 0", "not t + 1"]
    {
        assert!(format!("1-3/if:{condition}").parse::<Rules>().is_ok(), "{condition}");
    }
}

#[test]
fn a_question_that_needs_a_list_of_takes_names_the_obstacle() {
    for (rules, words) in [
        ("1-3,5/if:t != own", "reads own"),
        ("1-3/if:t < n", "reads n"),
        ("primes", "no bound"),
        ("1,2000000", "reach 2000000"),
        ("1-3/if:t > 5", "allows none"),
    ] {
        let refusal = solver(rules).decisive_ban(&5.into()).unwrap_err();
        assert!(refusal.to_string().contains(words), "{rules}: {refusal}");
    }
}

#[test]
fn a_power_is_never_read_as_xor() {
    let parsed = |condition: &str| format!("1-/if:{condition}").parse::<Rules>();
    for before in ["", "-", "5*", "n % ", "n // ", "1 + ", "n ^ ", "t in {", "min(t, ", "not "] {
        for power in ["10^2", "10 ^2", "10^ 2", "1e1^1", "2^t", "t^2", "(t + 1)^2", "(-1)^t"] {
            let refusal = parsed(&format!("{before}{power}")).unwrap_err();
            assert!(refusal.to_string().contains("xor or a power"), "{before}{power}: {refusal}");
        }
    }
    for (condition, take) in [("t == 5*10 ^ 2", 48), ("t == n^1", 98), ("(t+1)^(n-1) == 0", 97)] {
        assert!(Pile::fresh(99).legal_takes(&parsed(condition).unwrap()).eq([take]), "{condition}");
    }
}

#[test]
fn a_thousands_separator_is_never_read_as_a_comma() {
    for (rules, digits) in [
        ("1-2,048", "2,048"),
        ("1-10,000", "10,000"),
        ("1..2,500", "2,500"),
        ("1,200-", "1,200"),
        ("1,200-3000", "1,200"),
        ("primes,1,024", "1,024"),
        ("{7, 9,500}", "9,500"),
        ("1-7,1,500", "1,500"),
        ("1-/if:t <= min(n, 1,000)", "1,000"),
        ("1-/if:t <= min(1,500,n)", "1,500"),
        ("1-/if:t <= max(n - 1,000)", "1,000"),
        ("1-/if:t in {1,024}", "1,024"),
        ("1-/if:t not in {1, 2,500}", "2,500"),
    ] {
        let refusal = rules.parse::<Rules>().unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("'{digits}' may hold a thousands")),
            "{rules}: {refusal}"
        );
    }
    assert!("1-2,048".parse::<Set>().unwrap_err().to_string().contains("thousands"));
}

#[test]
fn a_list_may_hold_numbers_of_three_digits() {
    for (rules, takes) in [
        ("26,104,313", &[26, 104, 313][..]),
        ("300,200,100", &[100, 200, 300]),
        ("1-3, 100", &[1, 2, 3, 100]),
        ("2,100-102", &[2, 100, 101, 102]),
        ("5, 398-, factorials", &[1, 2, 5, 6, 24, 120, 398, 399, 400]),
        ("1-/if:t in {1,10,100}", &[1, 10, 100]),
        ("1-/if:t == max(n%7,100)", &[100]),
        ("1-/if:t == min(n, 1, 500)", &[1]),
    ] {
        let rules: Rules = rules.parse().unwrap();
        assert!(Pile::fresh(400).legal_takes(&rules).eq(takes.iter().copied()), "{rules}");
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
}
