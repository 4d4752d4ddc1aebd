//! Listings, joint distributions and generating functions.

use marbles::count::{
    Compositions, GeneratingFunction, Joint, Listing, Polynomial, Statistic, plays_function,
};
use marbles::{Budget, Natural, Outcome, Refusal, Rules};

use crate::assert_traits;

type Result<T = ()> = std::result::Result<T, Refusal>;

#[test]
fn traits() {
    assert_traits!(GeneratingFunction: Clone + Eq);
    assert_traits!(Polynomial: Clone + Default + Ord);
    assert_traits!(Listing<'static>: Iterator<Item = Result<Vec<u64>>>);
}

fn listed(family: Compositions, n: u64) -> Result<Vec<Vec<u64>>> {
    let listing: Listing<'_> = family.list(n, Budget::default())?;
    listing.collect()
}

#[test]
fn listings() -> Result {
    let all = Compositions::default;
    assert_eq!(listed(all().odd_parts(), 3)?, [vec![1, 1, 1], vec![3]]);
    assert_eq!(listed(all().even_parts(), 4)?, [vec![2, 2], vec![4]]);
    assert_eq!(listed(all().parts_written("2-3")?, 5)?, [[2, 3], [3, 2]]);
    assert_eq!(all().parts_written("odd")?, all().odd_parts());
    assert_eq!(all().parts_written("even")?, all().even_parts());
    Ok(())
}

#[test]
fn joint_distributions() -> Result {
    let (budget, one) = (Budget::default(), || Natural::from(1));
    let statistics = || [Statistic::Parts, Statistic::Levels];
    let joint: Joint = Compositions::default().joint_distribution(2_u64, &statistics(), budget)?;
    let expected: Vec<(Vec<u64>, Natural)> = vec![(vec![1, 0], one()), (vec![2, 1], one())];
    assert_eq!(joint, expected);
    // The rows may outlive the family and the statistics.
    let rows = Compositions::default().triangle(2_u64, &statistics(), budget)?;
    let rows: Vec<Joint> = rows.collect();
    assert_eq!(rows, [vec![(vec![0, 0], one())], vec![(vec![1, 0], one())], expected]);
    Ok(())
}

#[test]
fn functions_of_compositions() -> Result {
    let (budget, family) = (Budget::default(), Compositions::default().parts([1, 2]));
    let function: GeneratingFunction = family.generating_function(&[Statistic::Parts], budget)?;
    let counts: Vec<Natural> = function.expand(4_u64, budget)?;
    assert_eq!(counts, [1, 1, 2, 3, 5].map(Natural::from));

    let GeneratingFunction { numerator, denominator, .. } = function;
    let polynomials: [Polynomial; 2] = [numerator, denominator];
    let written: [String; 2] = polynomials.each_ref().map(|each| each.written(&["x", "y"]));
    assert_eq!(written, ["1", "1 - x*y - x**2*y"]);
    let terms: Vec<(&[u32], bool, Natural)> = polynomials[1].terms().collect();
    let expected = [([0, 0], false), ([1, 1], true), ([2, 1], true)];
    assert_eq!(terms.len(), expected.len());
    for ((powers, is_negative, size), (used, sign)) in terms.into_iter().zip(expected) {
        assert_eq!((&powers[..2], is_negative, size), (&used[..], sign, Natural::from(1)));
        // How many unused variables follow is not promised.
        assert!(powers[2..].iter().all(|&power| power == 0));
    }
    assert_eq!((polynomials[1].degree(), Polynomial::default().degree()), (Some(2_u32), None));
    Ok(())
}

#[test]
fn functions_of_plays() -> Result {
    let (budget, rules): (_, Rules) = (Budget::default(), "1,2".parse()?);
    let results: [Option<Outcome>; 3] = [None, Some(Outcome::Win), Some(Outcome::Loss)];
    for (result, counts) in results.into_iter().zip([[1, 1, 2, 3], [0, 1, 1, 1], [1, 0, 1, 2]]) {
        let function: GeneratingFunction = plays_function(&rules, result, budget)?;
        assert_eq!(function.expand(3, budget)?, counts.map(Natural::from));
    }
    Ok(())
}
