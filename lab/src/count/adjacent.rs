//! Counts compositions when it matters at most how neighbours compare.

use std::collections::{BTreeMap, VecDeque};
use std::mem::take;

use num_bigint::BigUint;

use super::automaton::{Slopes, Step};
use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use crate::support::Limit;

/// A count and its key in a vector, which doubles as it grows.
const CELL_BYTES: u64 = 2 * size_of::<Cell>() as u64;

/// A last part, a state, and their count.
type Cell = (usize, usize, BigUint);

/// When neighbours do not matter. From one sum to the next, each run of parts gains one shorter
/// sum to build on and loses one. For a run of one or two parts it is cheaper to add them afresh.
pub(super) fn by_sum(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let mut totals = Totals::new(job, ledger)?;
    let runs = Vec::from_iter(
        job.parts.runs().iter().map(|&(first, last)| (first as usize, last as usize + 1)),
    );
    let depth =
        runs.last().map_or(0, |&(first, end)| if end <= job.last { end } else { first + 1 });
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
        let count_before = |distance| before(distance).map_or(&BigUint::ZERO, |entry| &entry.1);
        let mut count = BigUint::ZERO;
        for &(first, end) in runs.iter().take_while(|&&(first, _)| first <= sum) {
            if end - first <= 2 {
                for part in first..end {
                    ledger.add(&mut count, count_before(part), job.part_shift())?;
                }
            } else {
                ledger.add(&mut reachable, count_before(first), 0)?;
                before(end).map_or(Ok(()), |lost| ledger.subtract(&mut reachable, &lost.1))?;
            }
        }
        let (term, shift) =
            if sum == 0 { (&BigUint::ONE, 0) } else { (&reachable, job.part_shift()) };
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

/// Counts by sum, last part and state. A next part tells last parts apart only as smaller, equal or
/// larger, so running totals make the whole O(n²) additions for each state.
///
/// For palindromes there is one state. The table counts first halves, in which every part and pair stands for two.
pub(super) fn by_last_part(
    job: &Job,
    slopes: &Slopes,
    ledger: &mut Ledger,
) -> Result<Vec<BigUint>, Limit> {
    let copies = if job.family.is_palindromic { 2 } else { 1 };
    let step = |state: usize, slope: usize| -> Step {
        let (next, shift) = slopes.next[state][slope]?;
        Some((next, shift + if copies == 2 { slopes.next[state][2 - slope]?.1 } else { 0 }))
    };
    let [rise, level, drop] = [0, 1, 2];
    let mut totals = Totals::new(job, ledger)?;
    totals.add(0, &BigUint::ONE, 0, ledger)?;
    // Only the sums that some composition reaches get a row. It fills from its largest last part
    // down, since that one comes from the smallest sum.
    let mut rows = BTreeMap::new();
    rows.insert(0, Vec::<Cell>::new());
    let [mut smaller, mut larger, mut extended] =
        [(); 3].map(|()| vec![BigUint::ZERO; slopes.next.len()]);
    while let Some((sum, row)) = rows.pop_first() {
        row.iter().try_for_each(|(_, state, count)| ledger.add(&mut larger[*state], count, 0))?;
        for (count, next) in larger.iter().zip(&slopes.next) {
            // The two halves of an even palindrome meet in a level.
            if let Some(shift) = if copies == 2 { next[level].map(|it| it.1) } else { Some(0) } {
                totals.add(copies * sum, count, shift, ledger)?;
            }
        }

        let mut unread = &row[..];
        for part in job.parts_after(copies * sum) {
            let equals = unread.iter().rev().take_while(|cell| cell.0 == part).count();
            let equal;
            (unread, equal) = unread.split_at(unread.len() - equals);
            let mut follow = |step: Step, count: &BigUint, ledger: &mut Ledger| {
                step.map_or(Ok(()), |(next, shift)| ledger.add(&mut extended[next], count, shift))
            };
            follow(slopes.first.filter(|_| sum == 0), &BigUint::ONE, ledger)?;
            for (_, state, count) in equal {
                ledger.subtract(&mut larger[*state], count)?;
                follow(step(*state, level), count, ledger)?;
            }
            for state in 0..slopes.next.len() {
                follow(step(state, rise), &smaller[state], ledger)?;
                follow(step(state, drop), &larger[state], ledger)?;
            }
            equal
                .iter()
                .try_for_each(|(_, state, count)| ledger.add(&mut smaller[*state], count, 0))?;

            for (state, count) in extended.iter_mut().map(take).enumerate() {
                if copies == 2 {
                    // As the centre of an odd palindrome, the part stands once.
                    totals.add(2 * sum + part, &count, job.part_shift(), ledger)?;
                }
                if sum + part <= job.last / copies && count.bits() > 0 {
                    let mut cell = BigUint::ZERO;
                    ledger.add(&mut cell, &count, copies as u64 * job.part_shift())?;
                    ledger.meter.claim(CELL_BYTES)?;
                    rows.entry(sum + part).or_default().push((part, state, cell));
                }
                ledger.discard([count]);
            }
        }
        ledger.meter.release(row.len() as u64 * CELL_BYTES);
        let running = smaller.iter_mut().chain(&mut larger).map(take);
        ledger.discard(row.into_iter().map(|cell| cell.2).chain(running));
        ledger.solved = (copies * (sum + 1)) as u64;
    }
    Ok(totals.counts)
}
