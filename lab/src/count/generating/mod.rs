//! Rational generating functions.
//!
//! A family becomes a weighted graph whose paths are its members. The function is then derived from
//! that graph or, in one variable, fitted under a bound on its degree that the graph proves.

mod compositions;
mod derive;
pub(super) mod fit;
mod network;
mod plays;
mod polynomial;

use network::Network;
pub use plays::plays_function;
pub use polynomial::Polynomial;

use crate::support::{Budget, Limit, Meter, Natural, Refusal};

/// A quotient of two polynomials with whole coefficients.
///
/// The first variable marks the sum, and each further one a statistic. The denominator's constant
/// term is 1. In one variable the function is in lowest terms.
///
/// ```
/// use marbles_lab::Budget;
/// use marbles_lab::count::Compositions;
///
/// let function = Compositions::default().generating_function(&[], Budget::default())?;
/// assert_eq!(function.numerator.written(&["x"]), "1 - x");
/// assert_eq!(function.denominator.written(&["x"]), "1 - 2*x");
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratingFunction {
    /// The numerator.
    pub numerator: Polynomial,
    /// The denominator.
    pub denominator: Polynomial,
}

impl GeneratingFunction {
    fn of(
        budget: Budget,
        is_univariate: bool,
        network: impl FnOnce(&mut Meter) -> Result<Network, Limit>,
    ) -> Result<Self, Refusal> {
        let meter = &mut Meter::new(budget);
        let function =
            network(meter).and_then(|network| network.reduced(meter)).and_then(|network| {
                if is_univariate && !network.is_one_loop() {
                    fit::fit(&network, meter)
                } else {
                    derive::derive(network, meter)
                }
            });
        Ok(function?)
    }

    /// The coefficients of x^0 to x^`last`, where every other variable is 1.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn expand(&self, last: u64, budget: Budget) -> Result<Vec<Natural>, Refusal> {
        let meter = &mut Meter::new(budget);
        let mut series = meter.filled(num_bigint::BigInt::ZERO, last.saturating_add(1))?;
        for (degree, coefficient) in self.numerator.by_degree().filter(|term| term.0 as u64 <= last)
        {
            series[degree] += coefficient;
        }
        for n in 0..series.len() {
            for (degree, coefficient) in
                self.denominator.by_degree().skip(1).take_while(|term| term.0 <= n)
            {
                let product = fit::product(coefficient, &series[n - degree], meter)?;
                series[n] -= product;
            }
            meter.claim(series[n].bits() / 4)?;
        }
        Ok(series.into_iter().map(|count| Natural(count.into_parts().1)).collect())
    }
}
