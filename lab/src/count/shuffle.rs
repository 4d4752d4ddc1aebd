//! Counts the compositions that avoid a shuffle pattern p-m-q, by a series.
//!
//! Let H count them over the parts below a, and let u and v count those that avoid p and q. Allowing
//! the part a too turns H into (H − x^a uv) / ((1 − x^a u)(1 − x^a v)). If m is the least letter, the
//! same holds with the parts above a.

use num_bigint::{BigInt, BigUint};

use super::automaton::Automaton;
use super::job::Job;
use super::ledger::{Ledger, bytes};
use super::{Compositions, Pattern};
use crate::support::Limit;

pub(super) fn count(
    job: &Job,
    (outer, is_pivot_above): ([Pattern; 2], bool),
    ledger: &mut Ledger,
) -> Result<Vec<BigUint>, Limit> {
    let last = job.last;
    // Reserve three series: H, u and v. No coefficient has many more bits than `last`.
    let bits = last as u64 + 64;
    ledger.meter.claim((3 * last as u64).saturating_mul(bytes(bits)))?;
    let steps_each = 16 + (bits / 128).saturating_pow(2);
    let products = |part: usize| 3 * ((last - part + 1) as u64).saturating_pow(2) / 2;
    let work = job.parts_after(0).map(products).fold(0, u64::saturating_add);
    let mut countdown = ledger.meter.prepay(work.saturating_mul(steps_each), work)?;

    let mut series = ledger.meter.filled(BigInt::ZERO, last as u64 + 1)?;
    series[0] = 1.into();
    let families = outer.map(|block| Compositions::default().avoiding_pattern(block));
    let mut pivots = Vec::from_iter(job.parts_after(0));
    if !is_pivot_above {
        pivots.reverse();
    }
    for (done, &part) in pivots.iter().enumerate() {
        let mut avoiding = |family| {
            let parts = pivots[..done].iter().map(|&part| part as u64).collect();
            let smaller = Job { family, parts, first: 0, last: last - part, shifts: Vec::new() };
            let counts = Automaton::new(&smaller).count(&smaller, ledger)?;
            let signed: Vec<_> = counts.iter().cloned().map(BigInt::from).collect();
            ledger.meter.release(size_of_val(&counts[..]) as u64);
            ledger.discard(counts);
            Ok::<_, Limit>(signed)
        };
        let u = avoiding(&families[0])?;
        let v = if families[0] == families[1] { u.clone() } else { avoiding(&families[1])? };
        let product_at = |a: &[BigInt], b: &[BigInt], n: usize| {
            (0..=n).map(|i| &a[i] * &b[n - i]).sum::<BigInt>()
        };
        for (n, coefficient) in series[part..].iter_mut().enumerate() {
            *coefficient -= product_at(&u, &v, n);
        }
        for divisor in [u, v] {
            for n in part..=last {
                let carried = product_at(&divisor, &series, n - part);
                series[n] += carried;
            }
        }
        ledger.solved = if is_pivot_above { part as u64 } else { 0 };
        countdown.advance(products(part))?;
    }
    Ok(series.into_iter().skip(job.first).map(|count| count.into_parts().1).collect())
}
