//! Counts compositions one by one, for the families that have no better method.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::Pattern;
use super::automaton::Automaton;
use super::job::Job;
use super::ledger::Ledger;
use super::totals::Totals;
use crate::search::Limit;

/// Counts those that the automaton accepts and that avoid the `others` too.
pub(super) fn count(
    job: &Job,
    automaton: &Automaton,
    others: &[&Pattern],
    ledger: &mut Ledger,
) -> Result<Vec<BigUint>, Limit> {
    let mut totals = Totals::new(job, ledger)?;
    ledger.unit = "compositions";
    // The lists below hold at most as many parts as the longest composition.
    ledger.meter.claim(job.last as u64 / job.parts.iter().next().unwrap_or(u64::MAX) * 128)?;
    let copies = if job.family.is_palindromic { 2 } else { 1 };
    // Whether the parts are allowed, given that the first `known` are. Whole ones are then counted.
    let mut admit = |parts: &[usize], known: usize, is_whole: bool| {
        let (mut state, mut shift) = (automaton.start(), 0);
        for &part in parts {
            ledger.meter.spend(automaton.cost(&state) / 2)?;
            let Some(more) = automaton.read(&mut state, part) else { return Ok(false) };
            shift += more;
        }
        for pattern in others {
            for end in known..parts.len() {
                if pattern.ends(&parts[..=end], &mut ledger.meter)? {
                    return Ok(false);
                }
            }
        }
        if is_whole {
            totals.add(parts.iter().sum(), &BigUint::ONE, shift, ledger)?;
            ledger.solved += 1;
        }
        Ok::<_, Limit>(true)
    };

    // Depth first over compositions, or over the first halves of palindromes. Whatever is banned
    // stays banned when parts are added, so a banned start is not extended.
    let (mut parts, mut sum) = (Vec::new(), 0);
    let mut choices = Vec::new();
    loop {
        let is_allowed = admit(&parts, parts.len().saturating_sub(1), copies == 1)?;
        if is_allowed && copies == 2 {
            for centre in job.parts_after(2 * sum).map(Some).chain([None]) {
                let whole: Vec<_> =
                    parts.iter().chain(&centre).chain(parts.iter().rev()).copied().collect();
                admit(&whole, parts.len(), true)?;
            }
        }
        let room = if is_allowed { job.last / copies - sum } else { 0 };
        choices.push(job.parts_after(job.last - room));
        let part = loop {
            let Some(choice) = choices.last_mut() else { return Ok(totals.counts) };
            if let Some(part) = choice.next() {
                break part;
            }
            choices.pop();
            sum -= parts.pop().unwrap_or(0);
        };
        parts.push(part);
        sum += part;
    }
}
