//! Derives a network's function as a quotient of determinants.

use std::collections::BTreeMap;
use std::mem::take;

use num_bigint::BigInt;

use super::GeneratingFunction;
use super::network::{Network, SINK, SOURCE};
use super::polynomial::Polynomial;
use crate::support::{Limit, Meter};

/// With M for the weights between the inner states, the function has the denominator det(I − M).
///
/// The recurrence of Faddeev and LeVerrier gives that and the adjugate without dividing by a
/// polynomial: from B = I, step k sets B to MB + cI, where c = −trace(MB)/k. The determinant is 1 plus
/// all the c, and the adjugate is the sum of all the B.
pub(super) fn derive(mut network: Network, meter: &mut Meter) -> Result<GeneratingFunction, Limit> {
    let inner = bypass(&mut network, meter)?;
    let mut numerator = Polynomial::default();
    let mut denominator = Polynomial::one();
    let mut b = BTreeMap::<usize, BTreeMap<usize, Polynomial>>::new();
    let mut c = Polynomial::one();
    for k in 1..=inner.len() {
        for &state in &inner {
            b.entry(state).or_default().entry(state).or_default().add(&c, meter)?;
        }
        let mut product = BTreeMap::new();
        for &from in inner.iter().chain(&[SOURCE]) {
            let row: &mut BTreeMap<usize, Polynomial> = product.entry(from).or_default();
            for (via, weight) in network.0[from].iter().filter(|&(&via, _)| via != SINK) {
                for (&to, entry) in &b[via] {
                    row.entry(to).or_default().add_product(weight, entry, meter)?;
                }
            }
        }
        for (to, entry) in product.remove(&SOURCE).unwrap_or_default() {
            network.0[to]
                .get(&SINK)
                .map_or(Ok(()), |end| numerator.add_product(&entry, end, meter))?;
            entry.discard(meter);
        }
        c = Polynomial::default();
        product
            .iter()
            .filter_map(|(state, row)| row.get(state))
            .try_for_each(|entry| c.add(entry, meter))?;
        c.0.values_mut().for_each(|coefficient| *coefficient /= -BigInt::from(k));
        denominator.add(&c, meter)?;
        std::mem::replace(&mut b, product)
            .into_values()
            .flatten()
            .for_each(|(_, entry)| entry.discard(meter));
    }
    if let Some(direct) = network.0[SOURCE].get(&SINK) {
        numerator.add_product(direct, &denominator, meter)?;
    }
    Ok(GeneratingFunction { numerator, denominator })
}

/// Leads the paths past each state that has no loop, the least busy first. Returns the states that stay.
fn bypass(network: &mut Network, meter: &mut Meter) -> Result<Vec<usize>, Limit> {
    let mut inner = Vec::from_iter(SINK + 1..network.0.len());
    loop {
        let mut entering = vec![Vec::new(); network.0.len()];
        network.edges().for_each(|(from, to, _)| entering[to].push(from));
        meter.spend(8 * entering.iter().map(|from| 1 + from.len() as u64).sum::<u64>())?;
        let loopless = inner.iter().copied().filter(|state| !network.0[*state].contains_key(state));
        let Some(state) =
            loopless.min_by_key(|&state| entering[state].len() * network.0[state].len())
        else {
            return Ok(inner);
        };
        inner.retain(|&other| other != state);
        let onward = take(&mut network.0[state]);
        for &from in &entering[state] {
            let arriving = network.0[from].remove(&state).unwrap_or_default();
            for (&to, leaving) in &onward {
                network.weight(from, to, meter)?.add_product(&arriving, leaving, meter)?;
            }
        }
    }
}
