//! Finds a network's function in one variable, in lowest terms, and proves it.
//!
//! By Cramer's rule the function is a quotient of two determinants. Neither has a degree above D, the
//! sum over the states of the highest power that leaves each. Two such quotients that share 2D + 2
//! terms of their series are equal.
//!
//! So the shortest recurrence of those terms is found modulo a prime, and then checked over the whole
//! numbers. No recurrence there is shorter than the one modulo a prime, so nothing is left to cancel.

use num_bigint::{BigInt, BigUint};

use super::GeneratingFunction;
use super::network::{Network, SINK, SOURCE};
use super::polynomial::{Polynomial, power_of_x};
use crate::support::{Limit, Meter};

/// Each of these n makes 2^n − 1 a prime. A larger one is tried when the coefficients need it.
const MERSENNE_EXPONENTS: [u32; 6] = [61, 127, 521, 1279, 4423, 19_937];

pub(super) fn fit(network: &Network, meter: &mut Meter) -> Result<GeneratingFunction, Limit> {
    let [mut leaving, mut entering] = [(); 2].map(|()| vec![0; network.0.len()]);
    for (from, to, weight) in network.edges() {
        let degree = u64::from(weight.degree().unwrap_or(0));
        (leaving[from], entering[to]) = (degree.max(leaving[from]), degree.max(entering[to]));
    }
    // The columns of a determinant bound its degree as well as the rows do.
    let bound: u64 = leaving.iter().sum::<u64>().min(entering.iter().sum());
    let series = series(network, 2 * bound + 2, &leaving, meter)?;
    for exponent in MERSENNE_EXPONENTS {
        let denominator = recurrence(&series, &((BigUint::ONE << exponent) - 1_u8), meter)?;
        if let Some(function) = checked(&series, &denominator, meter)? {
            return Ok(function);
        }
    }
    Err(Limit::Size)
}

pub(super) fn product(first: &BigInt, second: &BigInt, meter: &mut Meter) -> Result<BigInt, Limit> {
    meter.spend(12 + (1 + first.bits() / 64) * (1 + second.bits() / 64))?;
    Ok(first * second)
}

/// The first terms of the function.
fn series(
    network: &Network,
    count: u64,
    reaches: &[u64],
    meter: &mut Meter,
) -> Result<Vec<BigInt>, Limit> {
    // For each state, the weight of the paths to it of each recent degree, as far back as its edges look.
    let rings = reaches.iter().map(|reach| meter.filled(BigInt::ZERO, reach + 1));
    let mut rings = rings.collect::<Result<Vec<_>, _>>()?;
    let mut series = meter.filled(BigInt::ZERO, count)?;
    for n in 0..series.len() {
        let mut arriving = vec![BigInt::ZERO; rings.len()];
        arriving[SOURCE] = u8::from(n == 0).into();
        // An edge of degree 0 leaves the source or reaches the sink, so this order sees it in time.
        for stage in [SOURCE, SINK + 1, SINK] {
            let is_due = |state: usize| state.min(SINK + 1) == stage;
            for (from, to, weight) in network.edges().filter(|&(_, to, _)| is_due(to)) {
                for (degree, coefficient) in weight.by_degree().take_while(|term| term.0 <= n) {
                    arriving[to] += product(
                        coefficient,
                        &rings[from][(n - degree) % rings[from].len()],
                        meter,
                    )?;
                }
            }
            for (state, ring) in rings.iter_mut().enumerate().filter(|&(state, _)| is_due(state)) {
                let slot = n % ring.len();
                meter.claim(arriving[state].bits() / 4)?;
                meter.release(ring[slot].bits() / 4);
                ring[slot] = std::mem::take(&mut arriving[state]);
            }
        }
        series[n] = rings[SINK][0].clone();
        meter.spend(
            rings.len() as u64 + network.0.iter().map(|edges| edges.len() as u64).sum::<u64>(),
        )?;
        meter.claim(series[n].bits() / 4)?;
    }
    Ok(series)
}

/// The shortest recurrence modulo a prime, by Berlekamp and Massey, with the coefficients nearest to 0.
/// It has one more of them than its order, and the first is 1.
pub(crate) fn recurrence(
    series: &[BigInt],
    prime: &BigUint,
    meter: &mut Meter,
) -> Result<Vec<BigInt>, Limit> {
    let steps = 12 + (prime.bits() / 64 + 1).pow(2);
    let residues = Vec::from_iter(series.iter().map(|term| term.magnitude() % prime));
    let mut current = vec![BigUint::ONE];
    let mut earlier = vec![BigUint::ONE];
    // The inverse of the error that `earlier` made, and how many terms ago that was.
    let mut inverse = BigUint::ONE;
    let mut gap = 0;
    for n in 0..residues.len() {
        gap += 1;
        meter.spend(steps * current.len() as u64)?;
        let error =
            current.iter().zip(residues[..=n].iter().rev()).map(|(a, b)| a * b).sum::<BigUint>()
                % prime;
        if error == BigUint::ZERO {
            continue;
        }
        meter.spend(3 * steps * earlier.len() as u64)?;
        let order = current.len() - 1;
        let factor = prime - &error * &inverse % prime;
        let before = (2 * order <= n).then(|| current.clone());
        current.resize(current.len().max(gap + earlier.len()), BigUint::ZERO);
        for (coefficient, other) in current[gap..].iter_mut().zip(&earlier) {
            *coefficient = (other * &factor + &*coefficient) % prime;
        }
        if let Some(before) = before {
            meter.spend(steps * prime.bits())?;
            (earlier, inverse, gap) =
                (before, error.modinv(prime).expect("the modulus is prime"), 0);
        }
    }
    let nearest = |residue: BigUint| {
        if &residue * 2_u8 > *prime { -BigInt::from(prime - residue) } else { residue.into() }
    };
    Ok(current.into_iter().map(nearest).collect())
}

/// The function with this denominator, if the product with the series ends where a numerator must.
fn checked(
    series: &[BigInt],
    recurrence: &[BigInt],
    meter: &mut Meter,
) -> Result<Option<GeneratingFunction>, Limit> {
    let mut numerator = Polynomial::default();
    let mut denominator = Polynomial::default();
    for (degree, coefficient) in (0..).zip(recurrence) {
        denominator.add_term(power_of_x(degree)?, coefficient.clone(), meter)?;
    }
    for n in (0..series.len()).rev() {
        let terms = denominator.by_degree().take_while(|term| term.0 <= n);
        let term = terms
            .map(|(degree, coefficient)| product(coefficient, &series[n - degree], meter))
            .sum::<Result<BigInt, _>>()?;
        if n + 1 >= recurrence.len() && term != BigInt::ZERO {
            return Ok(None);
        }
        numerator.add_term(power_of_x(n as u64)?, term, meter)?;
    }
    Ok(Some(GeneratingFunction { numerator, denominator }))
}
