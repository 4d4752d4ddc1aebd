//! Sparse polynomials with whole coefficients, whose arithmetic keeps to a budget.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::{BigInt, Sign};

use crate::count::family::MAX_STATISTICS;
use crate::support::{Limit, Meter, Natural};

/// The most terms that are written without brackets.
const MAX_SUM: usize = 500;
/// The power of x, and of the variable of each statistic.
pub(super) type Powers = [u32; 1 + MAX_STATISTICS];

/// The highest power. A list of all coefficients must stay within reason.
const MAX_POWER: u32 = 1 << 24;
/// A term with its share of a B-tree.
const TERM_BYTES: u64 = 160;
const TERM_STEPS: u64 = 50;

/// A polynomial with whole coefficients, in up to eight variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(pub(super) BTreeMap<Powers, BigInt>);

pub(super) fn power_of_x(degree: u64) -> Result<Powers, Limit> {
    let mut powers = Powers::default();
    powers[0] =
        u32::try_from(degree).ok().filter(|&degree| degree <= MAX_POWER).ok_or(Limit::Size)?;
    Ok(powers)
}

pub(super) fn times(first: &Powers, second: &Powers) -> Result<Powers, Limit> {
    let product: Powers = std::array::from_fn(|variable| first[variable] + second[variable]);
    if product.iter().all(|&power| power <= MAX_POWER) { Ok(product) } else { Err(Limit::Size) }
}

impl Polynomial {
    /// The terms in ascending order, each as its powers, whether it is negative, and its size.
    pub fn terms(&self) -> impl Iterator<Item = (&[u32], bool, Natural)> {
        self.0.iter().map(|(powers, value)| {
            (&powers[..], value.sign() == Sign::Minus, Natural(value.magnitude().clone()))
        })
    }

    /// The polynomial as Python, SymPy and Sage read it, such as `1 - 2*x + x**2*y`.
    pub fn written(&self, variables: &[&str]) -> String {
        self.written_with(false, |powers| {
            let used = variables.iter().zip(powers).filter(|&(_, &power)| power > 0);
            used.map(
                |(name, &power)| {
                    if power == 1 { name.to_string() } else { format!("{name}**{power}") }
                },
            )
            .collect()
        })
    }

    /// The terms with `factors` for their powers. If `is_moved`, they change sides and the first stays behind.
    pub(crate) fn written_with(
        &self,
        is_moved: bool,
        factors: impl Fn(&[u32]) -> Vec<String>,
    ) -> String {
        let term = |(powers, is_negative, size): (&[u32], bool, Natural)| {
            let mut factors = factors(powers);
            if factors.is_empty() || size.is_at_least(2) {
                factors.insert(0, size.to_string());
            }
            [if is_negative == is_moved { "" } else { "-" }, &factors.join("*")].concat()
        };
        let sum = |terms: &[String]| terms.join(" + ").replace("+ -", "- ");
        let mut terms = Vec::from_iter(self.terms().skip(is_moved.into()).map(term));
        // Python's parser goes one level deeper for each term of a sum.
        while terms.len() > MAX_SUM {
            terms = terms.chunks(MAX_SUM / 2).map(|part| format!("({})", sum(part))).collect();
        }
        if terms.is_empty() { "0".into() } else { sum(&terms) }
    }

    /// The highest power of x, or none for 0.
    pub fn degree(&self) -> Option<u32> {
        self.0.last_key_value().map(|(powers, _)| powers[0])
    }

    /// Each term's power of x, and its coefficient.
    pub(crate) fn by_degree(&self) -> impl Iterator<Item = (usize, &BigInt)> {
        self.0.iter().map(|(powers, coefficient)| (powers[0] as usize, coefficient))
    }

    pub(super) fn one() -> Self {
        Self(BTreeMap::from([(Powers::default(), BigInt::from(1))]))
    }

    pub(super) fn add_term(
        &mut self,
        powers: Powers,
        coefficient: BigInt,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.spend(TERM_STEPS + coefficient.bits() / 64)?;
        match self.0.entry(powers) {
            Entry::Vacant(_) if coefficient == BigInt::ZERO => {}
            Entry::Vacant(place) => {
                meter.claim(TERM_BYTES)?;
                place.insert(coefficient);
            }
            Entry::Occupied(mut term) => {
                *term.get_mut() += coefficient;
                if *term.get() == BigInt::ZERO {
                    meter.release(TERM_BYTES);
                    term.remove();
                }
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, other: &Self, meter: &mut Meter) -> Result<(), Limit> {
        other.0.iter().try_for_each(|(&powers, value)| self.add_term(powers, value.clone(), meter))
    }

    pub(super) fn add_product(
        &mut self,
        first: &Self,
        second: &Self,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        for (powers, value) in &first.0 {
            for (other_powers, other_value) in &second.0 {
                self.add_term(times(powers, other_powers)?, value * other_value, meter)?;
            }
        }
        Ok(())
    }

    /// Gives back the memory of a polynomial that the methods above have made.
    pub(super) fn discard(self, meter: &mut Meter) {
        meter.release(self.0.len() as u64 * TERM_BYTES);
    }
}
