//! Counts the compositions in which no part occurs more than some number of times.
//!
//! The parts are allowed one size at a time. Adding j equal ones to k − j others gives C(k, j) orders.

use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use crate::support::Limit;

pub(super) fn count(job: &Job, most: usize, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    // By sum, and then by the number of parts. With the large parts first, the rows stay short for long.
    let mut counts = ledger.meter.filled(Vec::<BigUint>::new(), job.last as u64 + 1)?;
    counts[0].push(BigUint::ZERO);
    ledger.add(&mut counts[0][0], &BigUint::ONE, 0)?;
    let sizes = job.parts.runs().iter().rev().flat_map(|&(first, last)| (first..=last).rev());
    for size in sizes.map(|size| size as usize) {
        ledger.meter.spend(job.last as u64)?;
        for sum in (0..=job.last - size).rev() {
            let (smaller, larger) = counts.split_at_mut(sum + 1);
            for (others, count) in
                smaller[sum].iter().enumerate().filter(|(_, count)| count.bits() > 0)
            {
                let mut orders = count.clone();
                for (copies, row) in (1..=most).zip(larger.iter_mut().skip(size - 1).step_by(size))
                {
                    ledger.meter.spend(16 + orders.bits() / 16)?;
                    orders = orders * (others + copies) / copies;
                    if row.len() <= others + copies {
                        ledger.meter.reserve(row, others + copies + 1)?;
                        row.resize(others + copies + 1, BigUint::ZERO);
                    }
                    ledger.add(&mut row[others + copies], &orders, 0)?;
                }
            }
        }
    }
    let mut totals = Totals::new(job, ledger)?;
    for (sum, row) in counts.iter().enumerate() {
        for (parts, count) in (0..).zip(row) {
            totals.add(sum, count, parts * job.part_shift(), ledger)?;
        }
    }
    Ok(totals.counts)
}
