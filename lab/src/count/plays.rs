//! Counts the complete plays of a one-pile game.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::ledger::Ledger;
use crate::families::pile::Rules;
use crate::support::{Budget, Limit, Meter, Natural, Refusal};

/// The complete plays from a fresh pile. They say nothing of who wins with best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plays {
    /// All sequences of legal takes that end with a player who has none.
    pub total: Natural,
    /// Those that the first player wins.
    pub first_wins: Natural,
    /// Those that the second player wins.
    pub second_wins: Natural,
}

/// Numbers of plays of even and of odd length.
type ByParity = [BigUint; 2];

/// Counts the complete plays from a fresh pile of `n`.
///
/// # Errors
/// If the budget runs out, or if the rules have a condition that reads more than the take.
pub fn plays(rules: &Rules, n: u64, budget: Budget) -> Result<Plays, Refusal> {
    let mut meter = Meter::new(budget);
    let rules = rules.listed(n.min(u64::MAX - 1), &mut meter)?;
    let [even, odd] = Ledger::run(n, meter.rest(), |ledger, last| {
        ledger.unit = "piles";
        if rules.is_no_repeat() {
            with_ban(&rules, last, ledger)
        } else {
            without_ban(&rules, last, ledger)
        }
    })?;
    let total = Natural(&even + &odd);
    // After an odd number of takes it is the second player who is stuck.
    let (first_wins, second_wins) = if rules.is_misere() { (even, odd) } else { (odd, even) };
    Ok(Plays { total, first_wins: Natural(first_wins), second_wins: Natural(second_wins) })
}

fn add(ledger: &mut Ledger, sum: &mut ByParity, term: &ByParity) -> Result<(), Limit> {
    sum.iter_mut().zip(term).try_for_each(|(sum, term)| ledger.add(sum, term, 0))
}

fn subtract(ledger: &mut Ledger, sum: &mut ByParity, term: &ByParity) -> Result<(), Limit> {
    sum.iter_mut().zip(term).try_for_each(|(sum, term)| ledger.subtract(sum, term))
}

/// The plays that go on from a pile, given those after each of its legal takes together.
fn one_take_earlier(ledger: &mut Ledger, [even, odd]: &ByParity) -> Result<ByParity, Limit> {
    let mut plays = ByParity::default();
    let is_stuck = even.bits() + odd.bits() == 0;
    ledger.add(&mut plays[0], if is_stuck { &BigUint::ONE } else { odd }, 0)?;
    ledger.add(&mut plays[1], even, 0)?;
    Ok(plays)
}

/// From one pile to the next, each run of takes gains one option and loses one.
fn without_ban(rules: &Rules, last: usize, ledger: &mut Ledger) -> Result<ByParity, Limit> {
    let depth = last.min(rules.takes().largest() as usize) + 2;
    let mut ring = ledger.meter.filled(ByParity::default(), depth as u64)?;
    let mut options = ByParity::default();
    for pile in 0..=last {
        let after = |take: u64| pile.checked_sub(take as usize).map(|left| &ring[left % depth]);
        for &(first, last) in rules.takes().runs() {
            let Some(gained) = after(first) else { break };
            add(ledger, &mut options, gained)?;
            after(last + 1).map_or(Ok(()), |lost| subtract(ledger, &mut options, lost))?;
        }
        let plays = one_take_earlier(ledger, &options)?;
        ledger.discard(std::mem::replace(&mut ring[pile % depth], plays));
        ledger.solved += 1;
    }
    Ok(ring.swap_remove(last % depth))
}

/// Each take has a queue of the plays that go on after it, which a pile that much larger needs.
fn with_ban(rules: &Rules, last: usize, ledger: &mut Ledger) -> Result<ByParity, Limit> {
    let mut queues: Vec<VecDeque<ByParity>> =
        ledger.meter.filled(VecDeque::new(), rules.takes().len())?;
    let mut fresh = ByParity::default();
    for (queue, take) in queues.iter_mut().zip(rules.takes().iter()) {
        let length = (take as usize).min((last + 1).saturating_sub(take as usize));
        ledger.meter.claim((length * size_of::<ByParity>()) as u64)?;
        queue.try_reserve_exact(length).map_err(|_| Limit::Machine)?;
    }
    for pile in 0..=last {
        let mut options = ByParity::default();
        for (queue, _) in
            queues.iter().zip(rules.takes().iter()).take_while(|&(_, take)| take <= pile as u64)
        {
            add(ledger, &mut options, &queue[0])?;
        }
        for (queue, take) in queues.iter_mut().zip(rules.takes().iter().map(|take| take as usize)) {
            let banned = if take <= pile { queue.pop_front() } else { None }.unwrap_or_default();
            if pile + take <= last {
                subtract(ledger, &mut options, &banned)?;
                queue.push_back(one_take_earlier(ledger, &options)?);
                add(ledger, &mut options, &banned)?;
            }
            ledger.meter.spend(1)?;
            ledger.discard(banned);
        }
        if pile == last {
            fresh = one_take_earlier(ledger, &options)?;
        }
        ledger.discard(options);
        ledger.solved += 1;
    }
    Ok(fresh)
}
