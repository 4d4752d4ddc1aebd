//! Compositions and plays, against plain listing and published values.

mod functions;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use marbles_lab::count::{Compositions, Pattern, Statistic, plays};
use marbles_lab::{Budget, Natural, Refusal, Rules, Set};
use proptest::bool::weighted;
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::property::for_all;

fn small(numbers: Vec<Natural>) -> Vec<u64> {
    numbers.iter().map(|number| number.to_u64().unwrap()).collect()
}

fn all() -> Compositions {
    Compositions::default()
}

fn avoiding(pattern: &str) -> Compositions {
    all().avoiding_pattern(pattern.parse().unwrap())
}

fn by(family: &Compositions, n: u64, statistic: &Statistic) -> Vec<u64> {
    small(family.distribution(n, statistic, Budget::default()).unwrap())
}

fn count(family: &Compositions, n: u64) -> Natural {
    family.count(n, Budget::default()).unwrap()
}

fn listed(n: u64) -> Vec<Vec<u64>> {
    let starting =
        |first: u64| listed(n - first).into_iter().map(move |rest| [vec![first], rest].concat());
    if n == 0 { vec![vec![]] } else { (1..=n).flat_map(starting).collect() }
}

/// A pattern's text, its block lengths, and what the chosen parts must satisfy.
type Meaning = (&'static str, &'static [usize], fn(&[u64]) -> bool);

const PATTERNS: [Meaning; 31] = [
    ("12", &[2], |p| p[0] < p[1]),
    ("111", &[3], |p| p[0] == p[1] && p[1] == p[2]),
    ("132", &[3], |p| p[0] < p[2] && p[2] < p[1]),
    ("1212", &[4], |p| p[0] < p[1] && p[..2] == p[2..]),
    ("1'21''", &[3], |p| p[0] < p[1] && p[2] < p[1]),
    ("11'2", &[3], |p| p[0] < p[2] && p[1] < p[2]),
    ("12-1'2'", &[2, 2], |p| p[0] < p[1] && p[2] < p[3]),
    ("123-2'1'", &[3, 2], |p| p[0] < p[1] && p[1] < p[2] && p[3] > p[4]),
    ("11-1'-2''1''", &[2, 1, 2], |p| p[0] == p[1] && p[3] > p[4]),
    ("1'-2-1''", &[1, 1, 1], |p| p[0] < p[1] && p[2] < p[1]),
    ("1'2'-3-1''1''", &[2, 1, 2], |p| p[0] < p[1] && p[1] < p[2] && p[3] == p[4] && p[3] < p[2]),
    ("12-3-1'2'", &[2, 1, 2], |p| p[0] < p[1] && p[1] < p[2] && p[3] < p[4] && p[4] < p[2]),
    ("1-2-1'", &[1, 1, 1], |p| p[0] < p[1] && p[2] < p[1]),
    ("2'-1-2''", &[1, 1, 1], |p| p[0] > p[1] && p[2] > p[1]),
    ("1-2-3", &[1, 1, 1], |p| p[0] < p[1] && p[1] < p[2]),
    ("1-2-1", &[1, 1, 1], |p| p[0] < p[1] && p[0] == p[2]),
    ("21-1", &[2, 1], |p| p[0] > p[1] && p[1] == p[2]),
    ("1-3-2", &[1, 1, 1], |p| p[0] < p[2] && p[2] < p[1]),
    ("2-1-3", &[1, 1, 1], |p| p[1] < p[0] && p[0] < p[2]),
    ("3-2-1", &[1, 1, 1], |p| p[0] > p[1] && p[1] > p[2]),
    ("2-31", &[1, 2], |p| p[2] < p[0] && p[0] < p[1]),
    ("12-21", &[2, 2], |p| p[0] < p[1] && p[1] == p[2] && p[0] == p[3]),
    ("1-112", &[1, 3], |p| p[0] == p[1] && p[1] == p[2] && p[2] < p[3]),
    ("1-2-1-2", &[1, 1, 1, 1], |p| p[0] < p[1] && p[..2] == p[2..]),
    ("2'3'-1-2''", &[2, 1, 1], |p| p[2] < p[0] && p[0] < p[1] && p[2] < p[3]),
    ("1-1", &[1, 1], |p| p[0] == p[1]),
    ("1-1-1", &[1, 1, 1], |p| p[0] == p[1] && p[1] == p[2]),
    ("321", &[3], |p| p[0] > p[1] && p[1] > p[2]),
    ("1123", &[4], |p| p[0] == p[1] && p[1] < p[2] && p[2] < p[3]),
    ("121", &[3], |p| p[0] < p[1] && p[0] == p[2]),
    ("11'", &[2], |_| true),
];

fn occurs(parts: &[u64], blocks: &[usize], chosen: &[u64], test: fn(&[u64]) -> bool) -> bool {
    let Some((&length, later)) = blocks.split_first() else { return test(chosen) };
    (length..=parts.len()).any(|end| {
        occurs(&parts[end..], later, &[chosen, &parts[end - length..end]].concat(), test)
    })
}

fn most_occurrences(parts: &[u64], meaning @ (_, blocks, test): Meaning) -> usize {
    let Some((first, rest)) = parts.split_at_checked(blocks[0]) else { return 0 };
    most_occurrences(&parts[1..], meaning)
        .max(usize::from(test(first)) + most_occurrences(rest, meaning))
}

type Filters = (Option<BTreeSet<u64>>, bool, bool, Vec<Vec<u64>>, Vec<usize>);

/// The allowed parts, Carlitz, palindromic, the banned substrings, and the banned patterns.
fn filters(largest: u64) -> impl Strategy<Value = Filters> {
    let some = |most| prop_oneof![Just(0), 1..=most];
    let words = some(2_usize).prop_flat_map(|count| vec(vec(1..=3_u64, 1..=4), count));
    let patterns = some(2).prop_flat_map(|count| vec(0..PATTERNS.len(), count));
    let allowed = option::of(btree_set(1..=largest, 0..=largest as usize));
    (allowed, weighted(0.25), weighted(0.25), words, patterns)
}

/// The family, and its compositions of each sum up to 11 by plain listing.
fn sift(filters: Filters) -> (Compositions, Vec<Vec<Vec<u64>>>) {
    static LISTS: LazyLock<Vec<Vec<Vec<u64>>>> = LazyLock::new(|| (0..=11).map(listed).collect());
    let (allowed, is_carlitz, is_palindromic, words, patterns) = filters;
    let (mut family, mut expected) = (all(), LISTS.clone());
    let mut keep = |test: &dyn Fn(&[u64]) -> bool| {
        expected.iter_mut().for_each(|list| list.retain(|parts| test(parts)))
    };
    if let Some(allowed) = allowed.map(Set::from_iter) {
        keep(&|parts| parts.iter().all(|&part| allowed.contains(part)));
        family = family.parts(allowed);
    }
    if is_carlitz {
        keep(&|parts| parts.windows(2).all(|pair| pair[0] != pair[1]));
        family = family.carlitz();
    }
    if is_palindromic {
        keep(&|parts| parts.iter().eq(parts.iter().rev()));
        family = family.palindromic();
    }
    for word in words {
        keep(&|parts| !parts.windows(word.len()).any(|window| window == word));
        family = family.avoiding(&word);
    }
    for (text, blocks, test) in patterns.into_iter().map(|index| PATTERNS[index]) {
        keep(&|parts| !occurs(parts, blocks, &[], test));
        family = family.avoiding_pattern(text.parse().unwrap());
    }
    (family, expected)
}

/// Up to `most` different statistics in any order. The first six patterns are segmented.
fn choices(most: usize) -> impl Strategy<Value = Vec<usize>> {
    let weighted = prop_oneof![3 => 0..4_usize, 1 => 4..10_usize];
    btree_set(weighted, 1..=most).prop_map(Vec::from_iter).prop_shuffle()
}

fn statistic(choice: usize) -> Statistic {
    let names =
        ["parts", "rises", "levels", "drops"].into_iter().chain(PATTERNS.map(|meaning| meaning.0));
    names.into_iter().nth(choice).unwrap().parse().unwrap()
}

/// How many of the compositions have each combination of the chosen statistics.
fn tally(list: &[Vec<u64>], choices: &[usize]) -> BTreeMap<Vec<u64>, u64> {
    let mut table = BTreeMap::new();
    for parts in list {
        let pairs = |test: fn(&u64, &u64) -> bool| {
            parts.windows(2).filter(|pair| test(&pair[0], &pair[1])).count()
        };
        let value = |&choice: &usize| match choice {
            0 => parts.len(),
            1..4 => pairs([u64::lt, u64::eq, u64::gt][choice - 1]),
            _ => most_occurrences(parts, PATTERNS[choice - 4]),
        } as u64;
        *table.entry(choices.iter().map(value).collect()).or_default() += 1;
    }
    table
}

#[test]
fn every_combination_equals_plain_listing() {
    for_all(1500, (filters(7), 0..=11_usize, choices(4)), |(filters, n, choices)| {
        let ((family, expected), budget) = (sift(filters), Budget::default());
        let counts = small(family.counts(11, budget).unwrap());
        assert!(counts.into_iter().eq(expected.iter().map(|list| list.len() as u64)), "{family:?}");
        let list: Result<Vec<_>, _> = family.list(n as u64, budget).unwrap().collect();
        assert_eq!(list.unwrap(), expected[n]);

        let statistics = Vec::from_iter(choices.iter().copied().map(statistic));
        let tables = Vec::from_iter(family.triangle(n as u64, &statistics, budget).unwrap());
        assert_eq!(tables[n], family.joint_distribution(n as u64, &statistics, budget).unwrap());
        for (table, list) in tables.into_iter().zip(&expected) {
            let table = table.into_iter().map(|(values, count)| (values, count.to_u64().unwrap()));
            assert_eq!(Vec::from_iter(table), Vec::from_iter(tally(list, &choices)));
        }
        let mut distribution = vec![0];
        for (values, count) in tally(&expected[n], &choices[..1]) {
            distribution.resize(values[0] as usize, 0);
            distribution.push(count);
        }
        assert_eq!(by(&family, n as u64, &statistics[0]), distribution);
    });
}

#[test]
fn the_margins_of_a_joint_table_are_the_single_statistics() {
    let statistics = [1, 2, 3, 0].map(statistic);
    let table = all().joint_distribution(40, &statistics, Budget::default()).unwrap();
    for (place, statistic) in statistics.iter().enumerate() {
        let single = by(&all(), 40, statistic);
        let mut margin = vec![0; single.len()];
        table
            .iter()
            .for_each(|(values, count)| margin[values[place] as usize] += count.to_u64().unwrap());
        assert_eq!(margin, single);
    }
}

#[test]
fn known_triangles() {
    let rows = |n, statistic| {
        let triangle = all().triangle(n, &[statistic], Budget::default()).unwrap();
        Vec::from_iter(triangle.map(|row| small(row.into_iter().map(|cell| cell.1).collect())))
    };
    assert_eq!(rows(10, Statistic::Drops)[10], [42, 247, 205, 18], "A238343");
    // The row of 7 has 0 for five levels, which is left out here.
    assert_eq!(rows(7, Statistic::Levels)[7], [23, 20, 10, 8, 2, 1], "A106356");
    assert!(
        rows(12, Statistic::Levels)
            .iter()
            .map(|row| row[0])
            .eq([1, 1, 1, 3, 4, 7, 14, 23, 39, 71, 124, 214, 378])
    );
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn patterns_with_dashes_reach_far() {
    assert_eq!(count(&avoiding("1-2-3"), 25), 1_811_336.into(), "A102726");
    let at_200 = count(&avoiding("1-2-3"), 200);
    // Banning a part that is too large changes nothing but the method.
    let by_automaton = |pattern| avoiding(pattern).avoiding(&[999]);
    for pattern in ["1-2-3", "1-3-2", "2-1-3", "2-3-1", "3-1-2", "3-2-1"] {
        assert_eq!(count(&avoiding(pattern), 200), at_200);
        assert_eq!(count(&by_automaton(pattern), 30), count(&avoiding(pattern), 30));
    }
    assert_eq!(count(&by_automaton("1-2-3"), 80), count(&avoiding("1-2-3"), 80));
    assert_eq!(count(&by_automaton("2'-1-2''"), 100), count(&avoiding("2'-1-2''"), 100));
    for (pattern, expected) in [("1-2-3", 10_001), ("1-2", 5001), ("1-3-2-4", 10_001)] {
        assert_eq!(count(&avoiding(pattern).parts(20_000..=30_000), 50_000), expected.into());
    }
    for pattern in ["1-2-3", "1-1-1-2"] {
        let ones = avoiding(pattern).parts([1]);
        let budget = Budget::default().with_steps(1_000_000);
        assert_eq!(
            [&ones, &ones.clone().palindromic()].map(|family| family.count(1441, budget)),
            [Ok(1.into()), Ok(1.into())]
        );
    }
}

#[test]
fn the_methods_for_repeats_and_neighbours_equal_the_automaton() {
    let alternating =
        |family: Compositions| family.carlitz().avoiding_pattern("321".parse().unwrap());
    let (budget, by_parts) = (Budget::default(), [Statistic::Parts]);
    for family in [
        avoiding("1-1"),
        avoiding("1-1-1").odd_parts(),
        avoiding("1-1-1-1"),
        alternating(avoiding("123")),
        avoiding("1'21''"),
        avoiding("112-2'1'"),
    ] {
        // Banning a part that is too large changes nothing but the method.
        let tables = [family.clone().avoiding(&[999]), family]
            .map(|it| it.joint_distribution(28, &by_parts, budget).unwrap());
        assert_eq!(tables[0], tables[1]);
    }
    let first = |family: &Compositions| small(family.counts(12, budget).unwrap());
    assert_eq!(first(&avoiding("1-1")), [1, 1, 1, 3, 3, 5, 11, 13, 19, 27, 57, 65, 101], "A032020");
    assert_eq!(
        first(&alternating(avoiding("123"))),
        [1, 1, 1, 3, 4, 7, 12, 19, 29, 48, 75, 118, 186],
        "A025047"
    );
    // A tenth of the default budget reaches 1000.
    for family in [avoiding("1-1"), alternating(avoiding("123"))] {
        assert!(family.count(1000, budget.with_steps(200_000_000)).unwrap().to_u64().is_none());
    }
}

#[test]
fn known_sequences() {
    #[rustfmt::skip]
    let sequences: [(_, _, &[u64]); 18] = [
        ("A003242", all().carlitz(), &[1, 1, 1, 3, 4, 7, 14, 23, 39, 71, 124, 214, 378]),
        ("A155822", all().carlitz().parts(1..=3), &[1, 1, 1, 3, 3, 4, 8, 9, 12, 21, 27, 37, 58]),
        ("A239327", all().carlitz().palindromic(), &[1, 1, 1, 1, 2, 3, 2, 5, 5, 7, 10, 14, 14]),
        ("A128695", avoiding("111"), &[1, 1, 2, 3, 7, 13, 24, 46, 89, 170, 324, 618, 1183]),
        ("A128761", avoiding("123"), &[1, 1, 2, 4, 8, 16, 31, 61, 119, 232, 453, 883, 1721]),
        ("A102726", avoiding("1-2-3"), &[1, 1, 2, 4, 8, 16, 31, 60, 114, 214, 398, 732, 1334]),
        ("A128768", avoiding("1'21''"), &[1, 1, 2, 4, 7, 13, 22, 38, 64, 107, 177, 293, 481]),
        ("A128805", avoiding("2'12''"), &[1, 1, 2, 4, 8, 15, 28, 52, 96, 177, 326, 600, 1104]),
        ("A332578", avoiding("1'-2-1''"), &[1, 1, 2, 4, 7, 13, 21, 36, 57, 91, 140, 217, 323]),
        ("computed", avoiding("12-1'2'"), &[1, 1, 2, 4, 8, 16, 31, 59, 108, 194, 337, 575, 956]),
        ("computed", avoiding("12-2'1'"), &[1, 1, 2, 4, 8, 16, 31, 59, 108, 194, 337, 575, 956]),
        ("computed", all().palindromic(), &[1, 1, 2, 2, 4, 4, 8, 8, 16]),
        ("computed", all().palindromic().parts(1..=2), &[1, 1, 2, 1, 3, 2, 5, 3, 8]),
        ("computed", all().avoiding(&[1, 1]), &[1, 1, 1, 3, 5, 9, 17, 31, 57, 105, 193, 355, 653]),
        ("computed", all().avoiding(&[1, 2]), &[1, 1, 2, 3, 6, 11, 21, 39, 73, 136, 254, 474, 885]),
        ("computed", all().avoiding(&[1, 2, 1]), &[1, 1, 2, 4, 7, 14, 27, 53, 103, 200, 388, 753, 1462]),
        ("computed", all().avoiding(&[1, 1, 2]), &[1, 1, 2, 4, 7, 14, 27, 52, 101, 195, 377, 729, 1409]),
        ("computed", all().avoiding(&[2, 2]).avoiding(&[2, 1, 2]), &[1, 1, 2, 4, 7, 13, 26, 51, 98, 188, 362, 698, 1346]),
    ];
    for (source, family, terms) in sequences {
        assert_eq!(
            small(family.counts(terms.len() as u64 - 1, Budget::default()).unwrap()),
            terms,
            "{source}"
        );
    }
    assert_eq!(count(&all().carlitz(), 38), 788_918_212.into());
    assert_eq!(count(&all().carlitz().parts(1..=3), 42), 2_230_997.into());
}

#[test]
fn known_distributions() {
    assert_eq!(by(&all(), 7, &Statistic::Levels), [23, 20, 10, 8, 2, 0, 1], "A106356");
    assert_eq!(by(&all(), 10, &Statistic::Drops), [42, 247, 205, 18], "A238343");
    assert_eq!(by(&all(), 10, &Statistic::Occurrences("12".parse().unwrap())), [42, 295, 168, 7]);
    let totals = |family, statistic| {
        Vec::from_iter((0..=10).map(|n| {
            by(&family, n, &statistic)
                .iter()
                .zip(0..)
                .map(|(count, value)| count * value)
                .sum::<u64>()
        }))
    };
    assert_eq!(
        totals(all(), Statistic::Rises),
        [0, 0, 0, 1, 3, 9, 23, 57, 135, 313, 711],
        "A045883"
    );
    assert_eq!(
        totals(all(), Statistic::Levels),
        [0, 0, 1, 2, 6, 14, 34, 78, 178, 398, 882],
        "A059570"
    );
    assert_eq!(totals(all().parts(1..=2), Statistic::Rises)[..9], [0, 0, 0, 1, 2, 5, 10, 20, 38]);
}

#[test]
fn different_methods_agree_past_64_bits() {
    assert_eq!(count(&all(), 129).to_string(), "340282366920938463463374607431768211456");
    assert_eq!(count(&all().palindromic(), 257), count(&all(), 129));
    assert_eq!(count(&all().carlitz(), 130), count(&avoiding("11"), 130));
    assert_eq!(
        count(&all().carlitz().parts(1..=3), 200),
        count(&(1..=3).fold(all().parts(1..=3), |family, a| family.avoiding(&[a, a])), 200)
    );
    let levels = all().distribution(130, &Statistic::Levels, Budget::default()).unwrap();
    assert_eq!((&levels[0], &levels[129]), (&count(&all().carlitz(), 130), &1.into()));
    // Banning a part that is too large changes nothing but the method, from series to automaton.
    assert_eq!(count(&avoiding("1'-2-1''"), 25), count(&avoiding("1'-2-1''").avoiding(&[99]), 25));
    for pattern in ["1'-2-1''", "2'1'-3-1''2''", "12-3-1'2'", "12-1'2'", "132"] {
        assert!(
            avoiding(pattern).count(70, Budget::default()).is_ok(),
            "{pattern} is not enumerated"
        );
    }
}

#[test]
fn a_malformed_pattern_names_the_place() {
    for (text, place) in
        [("", 1), ("1a2", 2), ("'1", 1), ("1--2", 3), ("12-", 4), ("1-'2", 3), ("102", 2)]
    {
        let Err(Refusal::Invalid(marbles_lab::Invalid { reason, .. })) = text.parse::<Pattern>()
        else {
            panic!("{text} parses")
        };
        assert!(reason.starts_with(&format!("character {place}:")), "{reason}");
    }
}

/// The plays that the player to move wins and loses, by following every one.
fn follow(rules: &Rules, pile: u64, last: u64) -> [u64; 2] {
    let legal = rules
        .takes()
        .iter()
        .filter(|&take| take <= pile && !(rules.is_no_repeat() && take == last));
    let after = legal.map(|take| follow(rules, pile - take, take)).map(|[won, lost]| [lost, won]);
    after.reduce(|a, b| [a[0] + b[0], a[1] + b[1]]).unwrap_or(if rules.is_misere() {
        [1, 0]
    } else {
        [0, 1]
    })
}

#[test]
fn plays_equal_plain_listing() {
    let options = select(&["", "/misere", "/no-repeat", "/no-repeat/misere"][..]);
    for_all(600, (btree_set(1..=9_u64, 1..=6), options, 0..18_u64), |(takes, options, pile)| {
        let rules = format!("{}{options}", Set::from_iter(takes)).parse().unwrap();
        let (counted, [first, second]) =
            (plays(&rules, pile, Budget::default()).unwrap(), follow(&rules, pile, 0));
        assert_eq!(
            small(vec![counted.first_wins, counted.second_wins, counted.total]),
            [first, second, first + second],
            "{rules} {pile}"
        );
    });
}

#[test]
fn plays_of_the_main_game() {
    let of =
        |k: u64, n| plays(&format!("marbles:{k}").parse().unwrap(), n, Budget::default()).unwrap();
    for (k, at_12, at_20, stuck, odd, at_50, past_u64, past_u128) in [
        (3, 72, 1205, 277, 571, 48_659_749, 126, 251),
        (4, 211, 8806, 1713, 4400, 10_467_676_824, 96, 191),
        (5, 323, 19_564, 3586, 9777, 94_945_651_771, 88, 174),
        (1_000_000, 456, 40_107, 6905, 20_056, 787_376_630_699, 81, 160),
    ] {
        assert_eq!(
            small(vec![of(k, 12).total, of(k, 20).total, of(k, 20).first_wins, of(k, 50).total]),
            [at_12, at_20, odd, at_50]
        );
        assert_eq!(count(&all().carlitz().parts(1..=k), 20), (at_20 - stuck).into());
        assert_eq!(
            [past_u64 - 1, past_u64].map(|n| of(k, n).total.to_u64().is_some()),
            [true, false]
        );
        assert_eq!(
            [past_u128 - 1, past_u128].map(|n| of(k, n).total.to_string().parse::<u128>().is_ok()),
            [true, false]
        );
    }
    assert_eq!(
        small(vec![of(1, 50).total, of(2, 50).total, of(3, 100).total]),
        [1, 2, 2_309_388_576_469_957]
    );
}
