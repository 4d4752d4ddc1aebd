//! Generating functions, expanded here by long division.

use std::collections::BTreeMap;

use marbles_lab::count::{GeneratingFunction, Polynomial, plays, plays_function};
use marbles_lab::{Budget, Limit, Natural, Outcome, Refusal, Set};
use num_bigint::BigInt;
use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::sample::select;

use super::{all, avoiding, choices, filters, sift, statistic, tally};
use crate::common::property::for_all;

fn terms(polynomial: &Polynomial) -> Vec<(Vec<u64>, BigInt)> {
    let term = |(powers, is_negative, size): (&[u32], bool, Natural)| {
        let size: BigInt = size.to_string().parse().unwrap();
        (powers.iter().map(|&power| power.into()).collect(), if is_negative { -size } else { size })
    };
    polynomial.terms().map(term).collect()
}

/// For each power of x up to `last`, the coefficients by the powers of the next `others` variables.
fn expand(
    function: &GeneratingFunction,
    last: u64,
    others: usize,
) -> Vec<BTreeMap<Vec<u64>, BigInt>> {
    let (mut rest, divisor) =
        (BTreeMap::from_iter(terms(&function.numerator)), terms(&function.denominator));
    assert!(divisor[0].0.iter().all(|&power| power == 0) && divisor[0].1 == 1.into());
    let mut series = vec![BTreeMap::new(); last as usize + 1];
    while let Some((powers, value)) = rest.pop_first().filter(|term| term.0[0] <= last) {
        if value != BigInt::ZERO {
            for (more, factor) in
                divisor[1..].iter().take_while(|term| term.0[0] + powers[0] <= last)
            {
                *rest.entry(powers.iter().zip(more).map(|(a, b)| a + b).collect()).or_default() -=
                    &value * factor;
            }
            series[powers[0] as usize].insert(powers[1..=others].to_vec(), value);
        }
    }
    series
}

fn coefficients(function: &GeneratingFunction, last: u64) -> Vec<Natural> {
    let series = expand(function, last, 0).into_iter();
    series.map(|terms| terms.into_values().sum::<BigInt>().to_string().parse().unwrap()).collect()
}

/// Euclid's algorithm modulo a prime, which a common factor would survive.
fn are_coprime(function: &GeneratingFunction) -> bool {
    const PRIME: i64 = 1_000_000_007;
    let [mut a, mut b] = [&function.numerator, &function.denominator].map(|polynomial| {
        let mut dense = vec![0; polynomial.degree().unwrap() as usize + 1];
        terms(polynomial).into_iter().for_each(|(powers, value)| {
            dense[powers[0] as usize] = i64::try_from(value % PRIME).unwrap()
        });
        dense
    });
    while let Some(&lead) = b.last() {
        while a.len() >= b.len() {
            let (top, shift) = (a[a.len() - 1], a.len() - b.len());
            a.iter_mut().for_each(|value| *value = *value * lead % PRIME);
            a[shift..]
                .iter_mut()
                .zip(&b)
                .for_each(|(value, other)| *value = (*value - top * other) % PRIME);
            a.truncate(a.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1));
        }
        (a, b) = (b, a);
    }
    a.len() == 1
}

#[test]
fn a_function_in_x_has_the_counts_and_is_in_lowest_terms() {
    for_all(400, filters(4), |mut filters| {
        if filters.0.is_none() {
            (filters.1, filters.4) = (false, vec![]);
        }
        let is_listed = filters.2 && filters.3.len() + filters.4.len() > 0;
        let ((family, lists), budget) = (sift(filters), Budget::default());
        let function = family.generating_function(&[], budget).unwrap();
        let series = coefficients(&function, 200);
        assert!(
            lists.iter().map(|list| Natural::from(list.len() as u64)).eq(series[..12].to_vec())
        );
        assert_eq!(function.expand(200, budget).unwrap(), series);
        // Palindromes that avoid something are counted by listing, which does not reach 200.
        let last = if is_listed { 26 } else { 200 };
        assert_eq!(family.counts(last as u64, budget).unwrap(), series[..=last]);
        assert!(are_coprime(&function));
    });
}

#[test]
fn a_function_in_several_variables_has_the_joint_distributions() {
    for_all(400, (filters(3), choices(4)), |(mut filters, mut choices)| {
        if filters.0.is_none() {
            (filters.1, filters.4, choices) = (false, vec![], vec![0]);
        }
        let is_listed = filters.2
            && (filters.3.len() + filters.4.len() > 0 || choices.iter().any(|&choice| choice > 3));
        let ((family, lists), budget) = (sift(filters), Budget::default());
        let statistics = Vec::from_iter(choices.iter().copied().map(statistic));
        let function = family.generating_function(&statistics, budget).unwrap();
        for (terms, list) in expand(&function, 11, choices.len()).into_iter().zip(lists) {
            assert!(terms.into_iter().eq(
                tally(&list, &choices).into_iter().map(|(values, count)| (values, count.into()))
            ));
        }
        if !is_listed {
            assert_eq!(function.expand(200, budget), family.counts(200, budget));
        }
    });
}

#[test]
fn odd_and_even_parts_have_functions() {
    let words = proptest::collection::vec(proptest::collection::vec(1..=5_u64, 1..=3), 0..=2);
    for_all(100, (any::<[bool; 2]>(), words), |([is_odd, is_palindromic], words)| {
        let mut family = words.iter().fold(all(), |family, word| family.avoiding(word));
        family = if is_odd { family.odd_parts() } else { family.even_parts() };
        family = if is_palindromic { family.palindromic() } else { family };
        let function = family.generating_function(&[], Budget::default()).unwrap();
        let listed = family.parts(Set::from_iter((2 - u64::from(is_odd)..=30).step_by(2)));
        assert_eq!(coefficients(&function, 30), listed.counts(30, Budget::default()).unwrap());
    });
}

#[test]
fn large_coefficients_need_a_larger_prime() {
    // With at most 63 parts the function is a polynomial, whose coefficients pass 2^64.
    let letters = Vec::from_iter((0..64).map(|primes| format!("1{}", "'".repeat(primes))));
    let family = avoiding(&letters.join("-")).parts(1..=3);
    let function = family.generating_function(&[], Budget::default()).unwrap();
    assert_eq!(function.denominator.written(&["x"]), "1");
    assert!(function.numerator.terms().any(|term| term.2.to_u64().is_none()));
    assert_eq!(coefficients(&function, 200), family.counts(200, Budget::default()).unwrap());
}

#[test]
fn unbounded_parts_that_are_compared_have_no_function() {
    for result in [
        all().carlitz().generating_function(&[], Budget::default()),
        all().generating_function(&[statistic(1)], Budget::default()),
    ] {
        assert!(matches!(result, Err(Refusal::Unknown(unknown)) if unknown.limit == Limit::Size));
    }
}

#[test]
fn the_function_of_plays_has_their_counts() {
    let options = select(&["", "/misere", "/no-repeat", "/no-repeat/misere"][..]);
    for_all(200, (btree_set(1..=9_u64, 1..=5), options), |(takes, options)| {
        let (rules, budget) =
            (format!("{}{options}", Set::from_iter(takes)).parse().unwrap(), Budget::default());
        let series = [None, Some(Outcome::Win), Some(Outcome::Loss)]
            .map(|result| coefficients(&plays_function(&rules, result, budget).unwrap(), 200));
        for pile in (0..20).chain([200]) {
            let counted = plays(&rules, pile as u64, budget).unwrap();
            assert_eq!(
                series.each_ref().map(|series| &series[pile]),
                [&counted.total, &counted.first_wins, &counted.second_wins]
            );
        }
    });
    let main = plays_function(&"marbles:3".parse().unwrap(), None, Budget::default()).unwrap();
    // Times 1 + x, this is the recurrence T(n) = T(n-3) + T(n-4) + T(n-5) + 2T(n-6).
    assert_eq!(main.denominator.written(&["x"]), "1 - x + x**2 - 2*x**3 + x**4 - 2*x**5");
}
