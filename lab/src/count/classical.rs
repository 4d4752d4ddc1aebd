//! Counts the compositions that avoid a classical pattern of three different letters.
//!
//! Savage and Wilf show that all six have equally many among the orders of any multiset of parts. So
//! this counts for 1-2-3, where only two numbers matter: the least part so far, and the least part that
//! follows a smaller one. No later part may pass the second.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use crate::support::Limit;
use crate::support::memo::LOOK_UP_STEPS;

/// Stands for a number that is not there yet, or that no part still to come can pass.
const UNSET: usize = usize::MAX;
/// A count and its key in a B-tree, and in the list that is made of that.
const CELL_BYTES: u64 = 3 * size_of::<([usize; 2], BigUint)>() as u64;

pub(super) fn count(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let mut totals = Totals::new(job, ledger)?;
    let mut rows = BTreeMap::<usize, BTreeMap<[usize; 2], BigUint>>::new();
    let mut add = |rows: &mut BTreeMap<_, BTreeMap<_, _>>,
                   ledger: &mut Ledger,
                   sum,
                   state: [usize; 2],
                   count: &BigUint,
                   shift| {
        totals.add(sum, count, shift, ledger)?;
        if job.is_full(sum) {
            return Ok(());
        }
        let state = state.map(|number| if number < job.last - sum { number } else { UNSET });
        let cell: &mut BigUint = rows.entry(sum).or_default().entry(state).or_default();
        ledger.meter.spend(2 * LOOK_UP_STEPS)?;
        ledger.meter.claim(if cell.bits() == 0 { CELL_BYTES } else { 0 })?;
        ledger.add(cell, count, shift)
    };
    add(&mut rows, ledger, 0, [UNSET; 2], &BigUint::ONE, 0)?;

    while let Some((sum, row)) = rows.pop_first() {
        let mut cells = Vec::from_iter(row);
        let parts = Vec::from_iter(job.useful_parts(sum));
        // A next part replaces one of the two numbers, in every state where that one is no smaller.
        for replaced in 0..2 {
            cells.sort_unstable_by_key(|(state, _)| (state[1 - replaced], state[replaced]));
            for group in cells.chunk_by(|a, b| a.0[1 - replaced] == b.0[1 - replaced]) {
                let mut state = group[0].0;
                let mut unread = group;
                let mut running = BigUint::ZERO;
                let floor = if replaced == 1 { state[0] } else { 0 };
                let top = parts.partition_point(|&part| part <= group[group.len() - 1].0[replaced]);
                for &part in parts[..top].iter().rev().take_while(|&&part| part > floor) {
                    while let Some(((_, count), rest)) =
                        unread.split_last().filter(|(cell, _)| cell.0[replaced] >= part)
                    {
                        ledger.add(&mut running, count, 0)?;
                        unread = rest;
                    }
                    state[replaced] = part;
                    add(&mut rows, ledger, sum + part, state, &running, job.part_shift())?;
                }
                ledger.discard([running]);
            }
        }
        ledger.meter.release(cells.len() as u64 * CELL_BYTES);
        ledger.discard(cells.into_iter().map(|(_, count)| count));
        ledger.solved = sum as u64 + 1;
    }
    Ok(totals.counts)
}
