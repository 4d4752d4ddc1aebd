//! A winning strategy for a one-pile game, as the piles to leave.
//!
//! These are the lost piles, and under no-repeat also some that only the ban makes lost. The search
//! for those checks every reply to every target, so what it returns is proven.
#![allow(missing_docs)]

use hashbrown::{HashMap, HashSet};
use marbles::Period;

use super::{Pile, Sequence, Solver};
use crate::engine::Solve;
use crate::support::{Limit, Refusal};

/// The most lost piles that are looked at. Nobody could follow more.
const MAX_PILES: usize = 100_000;
/// For the winning takes of one pile.
const STEPS: u64 = 50;

/// The piles `first`, `first + step` and so on, when they are reached by `take` and not by `not_take`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub first: u64,
    pub step: u64,
    pub last: Option<u64>,
    pub take: Option<u64>,
    pub not_take: Option<u64>,
}

impl Target {
    pub fn piles(&self) -> impl Iterator<Item = u64> + use<> {
        let step = self.step;
        let last = self.last.unwrap_or(u64::MAX);
        let piles = std::iter::successors(Some(self.first), move |pile| pile.checked_add(step));
        piles.take_while(move |&pile| pile <= last)
    }

    pub fn holds(&self, pile: u64, take: u64) -> bool {
        pile.checked_sub(self.first).is_some_and(|above| above % self.step == 0)
            && self.last.is_none_or(|last| pile <= last)
            && self.take.is_none_or(|own| own == take)
            && self.not_take != Some(take)
    }
}

/// A pile, and the take that must leave it.
type Special = (u64, u64);

/// The targets for all piles, or for those up to `last`.
pub fn targets(solver: &mut Solver, last: Option<u64>) -> Result<Vec<Target>, Refusal> {
    let period = match last {
        Some(last) => Period { start: last + 1, length: 0 },
        None => solver.period(Sequence::Outcome)?,
    };
    let mut targets = lost_piles(solver, period)?;
    if solver.simple_rules()?.is_no_repeat() {
        targets.extend(special_piles(solver, period)?);
    }
    targets.sort_by_key(|target| (target.take.is_some(), *target));
    Ok(targets)
}

/// The targets that need no ban. A period of no length stands for the piles below its start.
pub fn lost_piles(solver: &mut Solver, period: Period) -> Result<Vec<Target>, Refusal> {
    let rules = solver.simple_rules()?;
    // Under misère a ban wins if no other take fits.
    let can_block = rules.is_no_repeat() && rules.is_misere();
    let second = if can_block { rules.takes().iter().nth(1) } else { Some(0) };
    let Some(second) = second else { return Ok(Vec::new()) };
    let start = if period.length == 0 { period.start } else { period.start.max(second) };
    let mut lost = Vec::new();
    let mut from = 0;
    for _ in 0..MAX_PILES {
        let Some(pile) = solver.first_lost(from..start + period.length)? else {
            return Ok(grouped(lost, Period { start, ..period }));
        };
        lost.push(([None, solver.decisive_ban(&pile.into())?], pile));
        from = pile + 1;
    }
    Err(Limit::Size
        .because(0, &format!("it has over {MAX_PILES} piles, which is too many to list")))
}

/// The period of the outcomes mostly serves, and that of the moves always does.
fn special_piles(solver: &mut Solver, outcomes: Period) -> Result<Vec<Target>, Refusal> {
    let largest = if outcomes.length == 0 { 0 } else { solver.simple_rules()?.takes().largest() };
    let attempt = |solver: &mut Solver, Period { start, length }| {
        let period = Period { start: start + 2 * largest, length };
        Ok::<_, Refusal>(needed(solver, period)?.map(|specials| (specials, period)))
    };
    let found = match attempt(solver, outcomes)? {
        Some(found) => Some(found),
        None => solver.period(Sequence::Moves).and_then(|moves| attempt(solver, moves))?,
    };
    let (specials, period) = found.ok_or(Limit::Size)?;
    Ok(grouped(specials.iter().map(|&(pile, take)| ([Some(take), None], pile)).collect(), period))
}

/// For each special, and for `None` of them, the sets of specials of which a player then needs one.
type Demands = HashMap<Option<Special>, HashSet<Vec<Special>>>;

/// As few specials as will do. One within the period stands for its later rounds too, and there is
/// no result if that fails.
fn needed(solver: &mut Solver, period: Period) -> Result<Option<Vec<Special>>, Refusal> {
    let rules = solver.simple_rules()?;
    let is_finite = period.length == 0;
    // From the last round of these piles, a take and its answer stay within the period.
    let margin = if is_finite { 0 } else { 2 * rules.takes().largest() };
    let end = period.start.saturating_add(period.length + margin);
    let cost = STEPS + solver.steps_per_take(end)?.min(1) * rules.takes().len();
    solver.meter().spend(end.saturating_mul(cost))?;
    let fold = |pile: u64| if is_finite { pile } else { period.fold(pile) };

    // The specials that can be left from a position, unless a lost pile can.
    let options = |solver: &mut Solver, pile: &Pile| {
        solver.meter().spend(cost)?;
        let mut options = Vec::new();
        for take in solver.winning_takes(pile)?.into_iter().rev() {
            if !solver.needs_ban(pile, take)? {
                return Ok(None);
            }
            options.extend(pile.size.to_u64().map(|size| (fold(size - take), take)));
        }
        Ok::<_, Refusal>(pile.legal_takes(&rules).next().map(|_| options))
    };
    let mut needs = Demands::new();
    let mut left = Vec::new();
    for pile in 0..end {
        match options(solver, &Pile::fresh(pile))? {
            Some(options) if options.is_empty() => left.push((None, Pile::fresh(pile))),
            options => needs.entry(None).or_default().extend(options),
        }
    }
    // Every special that might be chosen is tried, so that the choice is free afterwards.
    let mut untried = Vec::from_iter(needs.values().flatten().flatten().copied());
    loop {
        for (owner, pile) in left.drain(..) {
            for reply in pile.legal_takes(&rules) {
                let options = options(solver, &pile.after(reply))?;
                untried.extend(options.iter().flatten());
                needs.entry(owner).or_default().extend(options);
            }
        }
        let Some(special @ (pile, last)) = untried.pop() else { break };
        if needs.try_insert(Some(special), HashSet::new()).is_ok() {
            let step = if pile < period.start { end } else { period.length };
            let rounds = (pile..end).step_by(step as usize);
            let left_by_it =
                |pile: u64| (Some(special), Pile { last: Some(last), ..Pile::fresh(pile) });
            left.extend(rounds.map(left_by_it));
        }
    }

    let mut all = Vec::from_iter(needs.keys().flatten().copied());
    all.sort_unstable();
    let Some(mut kept) = sound(&needs, all) else { return Ok(None) };
    // Each is left out if the rest will do. The classes are tried first, since each is many piles.
    let mut order = kept.clone();
    order.sort_by_key(|&(pile, take)| {
        (pile < period.start, take, pile.checked_rem(period.length), pile)
    });
    for special in order {
        solver.meter().spend(STEPS * kept.len() as u64)?;
        if let Ok(at) = kept.binary_search(&special) {
            kept = sound(&needs, [&kept[..at], &kept[at + 1..]].concat()).unwrap_or(kept);
        }
    }
    Ok(Some(kept))
}

/// What is left of some sorted specials without those whose needs are not met, if that meets the first needs.
fn sound(needs: &Demands, mut kept: Vec<Special>) -> Option<Vec<Special>> {
    let is_met = |owner: Option<Special>, kept: &[Special]| {
        let mut needs = needs.get(&owner).into_iter().flatten();
        needs.all(|options| options.iter().any(|special| kept.binary_search(special).is_ok()))
    };
    while is_met(None, &kept) {
        let met = Vec::from_iter(kept.iter().copied().filter(|&it| is_met(Some(it), &kept)));
        if met.len() == kept.len() {
            return Some(kept);
        }
        kept = met;
    }
    None
}

/// The `take` and the `not_take` of a [`Target`].
type Way = [Option<u64>; 2];

fn grouped(mut piles: Vec<(Way, u64)>, period: Period) -> Vec<Target> {
    piles.sort_unstable();
    let mut targets = Vec::new();
    for alike in piles.chunk_by(|a, b| a.0 == b.0) {
        targets.extend(runs(alike.iter().map(|it| it.1).collect(), period, alike[0].0));
    }
    targets
}

/// Ascending piles as few targets. Those within the period go on for ever.
fn runs(mut piles: Vec<u64>, period: Period, [take, not_take]: Way) -> Vec<Target> {
    let mut targets = Vec::new();
    let step = period.length;
    let endless = piles.split_off(piles.partition_point(|&pile| pile < period.start));
    let mut early = HashSet::<u64>::from_iter(piles.iter().copied());
    for mut first in endless {
        while first.checked_sub(step).is_some_and(|before| early.remove(&before)) {
            first -= step;
        }
        targets.push(Target { first, step, last: None, take, not_take });
    }
    piles.retain(|pile| early.contains(pile));
    let mut rest = &piles[..];
    while let [first, ..] = *rest {
        let step = rest.get(1).map_or(1, |second| second - first);
        let count = 1 + rest.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
        let (count, step) = if count > 2 { (count, step) } else { (1, 1) };
        targets.push(Target { first, step, last: Some(rest[count - 1]), take, not_take });
        rest = &rest[count..];
    }
    targets
}
