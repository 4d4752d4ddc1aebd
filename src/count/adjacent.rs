//! Counts compositions when a part matters at most to its neighbour.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use crate::support::Limit;

/// A count and its key in a vector, which doubles as it grows.
const CELL_BYTES: u64 = 2 * size_of::<(usize, BigUint)>() as u64;

/// When neighbours do not matter. From one sum to the next, each run of parts gains one shorter
/// sum to build on and loses one.
pub(super) fn by_sum(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let mut totals = Totals::new(job, ledger)?;
    let runs = Vec::from_iter(
        job.parts.runs().iter().map(|&(first, last)| (first as usize, last as usize + 1)),
    );
    let depth = runs.last().map_or(0, |&(first, end)| if end <= job.last { end } else { first });
    // The counts that are not 0, with their sums, as far back as a run looks.
    let mut recent = VecDeque::<(usize, BigUint)>::new();
    let mut reachable = BigUint::ZERO;
    for sum in 0..=job.last {
        let before = |distance: usize| {
            let wanted = sum.checked_sub(distance)?;
            // Where no sum is missing, the place is known.
            let guess =
                recent.get(recent.len().wrapping_sub(distance)).filter(|entry| entry.0 == wanted);
            guess
                .or_else(|| recent.get(recent.binary_search_by_key(&wanted, |entry| entry.0).ok()?))
        };
        for &(first, end) in runs.iter().take_while(|&&(first, _)| first <= sum) {
            ledger.add(
                &mut reachable,
                before(first).map_or(&BigUint::ZERO, |entry| &entry.1),
                0,
            )?;
            before(end).map_or(Ok(()), |lost| ledger.subtract(&mut reachable, &lost.1))?;
        }
        let (mut count, (term, shift)) = (
            BigUint::ZERO,
            if sum == 0 { (&BigUint::ONE, 0) } else { (&reachable, job.part_shift()) },
        );
        ledger.add(&mut count, term, shift)?;
        totals.add(sum, &count, 0, ledger)?;
        if count.bits() > 0 {
            ledger.meter.claim(CELL_BYTES)?;
            recent.try_reserve(1).map_err(|_| Limit::Machine)?;
            recent.push_back((sum, count));
        }
        if recent.front().is_some_and(|oldest| oldest.0 + depth <= sum) {
            ledger.meter.release(CELL_BYTES);
            ledger.discard(recent.pop_front().map(|oldest| oldest.1));
        }
        ledger.solved += 1;
    }
    Ok(totals.counts)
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
    let mut totals = Totals::new(job, ledger)?;
    totals.add(0, &BigUint::ONE, 0, ledger)?;
    // Only the sums that some composition reaches get a row. It fills from its largest last part
    // down, since that one comes from the smallest sum.
    let mut rows = BTreeMap::from([(0, Vec::<(usize, BigUint)>::new())]);
    while let Some((sum, row)) = rows.pop_first() {
        let (mut smaller, mut larger) = (BigUint::ZERO, BigUint::ZERO);
        row.iter().try_for_each(|(_, count)| ledger.add(&mut larger, count, 0))?;
        // The two halves of an even palindrome meet in a level.
        if let Some(shift) = if copies == 2 { job.pair_shift(Equal) } else { Some(0) } {
            totals.add(copies * sum, &larger, shift, ledger)?;
        }

        let mut ascending = row.iter().rev().peekable();
        for part in job.parts_after(copies * sum) {
            let equal =
                ascending.next_if(|cell| cell.0 == part).map_or(&BigUint::ZERO, |cell| &cell.1);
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
                totals.add(2 * sum + part, &extended, job.part_shift(), ledger)?;
            }
            if sum + part <= job.last / copies && extended.bits() > 0 {
                let mut cell = BigUint::ZERO;
                ledger.add(&mut cell, &extended, copies as u64 * job.part_shift())?;
                ledger.meter.claim(CELL_BYTES)?;
                rows.entry(sum + part).or_default().push((part, cell));
            }
            ledger.discard([extended]);
        }
        ledger.meter.release(row.len() as u64 * CELL_BYTES);
        ledger.discard(row.into_iter().map(|cell| cell.1).chain([smaller, larger]));
        ledger.solved = (copies * (sum + 1)) as u64;
    }
    Ok(totals.counts)
}
