//! Counts compositions when a part matters at most to its neighbour.

use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use crate::search::Limit;

/// When neighbours do not matter. From one sum to the next, each run of parts gains one shorter
/// sum to build on and loses one.
pub(super) fn by_sum(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let mut totals = ledger.zeros(job.last + 1)?;
    totals[0] = 1_u8.into();
    let mut reachable = BigUint::ZERO;
    for sum in 1..=job.last {
        for &(first, last) in job.parts.runs().iter().take_while(|&&(first, _)| first <= sum as u64)
        {
            ledger.add(&mut reachable, &totals[sum - first as usize], 0)?;
            if let Some(lost) = sum.checked_sub(last as usize + 1) {
                ledger.subtract(&mut reachable, &totals[lost])?;
            }
        }
        ledger.add(&mut totals[sum], &reachable, job.part_shift())?;
        ledger.solved += 1;
    }
    Ok(totals)
}

/// Counts by sum and last part. A next part tells last parts apart only as smaller, equal or
/// larger, so running totals make the whole O(n²) additions.
///
/// For palindromes the table counts first halves, in which every part and pair stands for two.
pub(super) fn by_last_part(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let copies = if job.family.is_palindromic { 2 } else { 1 };
    let pair_shift = |order: Ordering| {
        let mirrored = if copies == 2 { job.pair_shift(order.reverse())? } else { 0 };
        Some(job.pair_shift(order)? + mirrored)
    };
    let mut totals = ledger.zeros(job.last + 1)?;
    totals[0] = 1_u8.into();
    // A row fills from its largest last part down, since that one comes from the smallest sum.
    let mut rows: Vec<Vec<BigUint>> =
        ledger.meter.filled(Vec::new(), (job.last / copies + 1) as u64)?;
    const CELL_BYTES: u64 = 2 * size_of::<BigUint>() as u64;

    for sum in 0..rows.len() {
        let row = core::mem::take(&mut rows[sum]);
        let (mut smaller, mut larger) = (BigUint::ZERO, BigUint::ZERO);
        row.iter().try_for_each(|count| ledger.add(&mut larger, count, 0))?;
        // The two halves of an even palindrome meet in a level.
        if let Some(shift) = if copies == 2 { job.pair_shift(Equal) } else { Some(0) } {
            ledger.add(&mut totals[copies * sum], &larger, shift)?;
        }

        let mut ascending = row.iter().rev();
        for part in job.parts_after(copies * sum) {
            let equal = ascending.next().unwrap_or(&BigUint::ZERO);
            ledger.subtract(&mut larger, equal)?;
            let mut extended = BigUint::ZERO;
            if sum == 0 {
                ledger.add(&mut extended, &1_u8.into(), 0)?;
            }
            for (counts, order) in [(&smaller, Less), (equal, Equal), (&larger, Greater)] {
                pair_shift(order)
                    .map_or(Ok(()), |shift| ledger.add(&mut extended, counts, shift))?;
            }
            ledger.add(&mut smaller, equal, 0)?;

            if copies == 2 {
                // As the centre of an odd palindrome, the part stands once.
                ledger.add(&mut totals[2 * sum + part], &extended, job.part_shift())?;
            }
            if let Some(later) = rows.get_mut(sum + part) {
                let mut cell = BigUint::ZERO;
                ledger.add(&mut cell, &extended, copies as u64 * job.part_shift())?;
                ledger.meter.claim(CELL_BYTES)?;
                later.push(cell);
            }
            ledger.discard([extended]);
        }
        ledger.meter.release(row.len() as u64 * CELL_BYTES);
        ledger.discard(row.into_iter().chain([smaller, larger]));
        ledger.solved += copies as u64;
    }
    Ok(totals)
}
