//! The lost piles of a one-pile game, with their period or a recurrence that they seem to meet.

use num_bigint::{BigInt, BigUint};

use super::{Automaton, Method, Verdict};
use crate::automata::{Dfa, compile};
use crate::count::recurrence;
use crate::engine::{AnyGame, ExactPeriod, Player, Sequence, WrittenPosition};
use crate::families::stacks::{LETTERS, parse_claim};
use crate::support::words::joined;
use crate::support::{Budget, Limit, Meter, Refusal, Unknown};

// With no last pile, the search ends at the first of these.
const ENOUGH_STEPS: u64 = 500_000_000;
const ENOUGH_LOST: usize = 200;
const ENOUGH_PILES: u64 = 10_000_000;

/// A lost pile, in the list and as text.
const PILE_BYTES: u64 = 64;
/// A recurrence is fitted to at most so many of the last lost piles.
const MAX_FITTED: usize = 1000;
/// How many piles must confirm a recurrence, beyond those that determine it.
const CONFIRMED: usize = 4;

/// The fresh piles that are lost, as far as they were searched.
///
/// ```
/// use marbles_lab::claims::{LostPiles, Verdict};
///
/// let found = LostPiles::of("fibonacci-nim", Some(1000), Default::default())?;
/// assert_eq!(found.lost[..7], [0, 1, 2, 3, 5, 8, 13]);
/// assert_eq!(found.recurrence, Some(vec![1, 1]));
/// assert_eq!(found.verdict(), Verdict::Proven);
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostPiles {
    /// In ascending order.
    pub lost: Vec<u64>,
    /// The last pile that was searched.
    pub last: u64,
    /// c1, c2, ... such that each of the later piles is c1 times the one before it, plus c2 times the one
    /// before that, and so on. With a period or an automaton it is proven to hold for ever. Otherwise it only fits.
    pub recurrence: Option<Vec<i64>>,
    /// The proven period of the outcomes, or why there is none.
    pub period: Result<ExactPeriod, Unknown>,
    /// The proven automaton of the outcomes. It reads the last take, if that plays a part, and the pile.
    pub automaton: Option<Automaton>,
}

impl LostPiles {
    /// Searches a one-pile game up to the pile `last`, or else for about a second. The rest of the budget
    /// goes to proving a period, or else an automaton.
    ///
    /// # Errors
    /// For any other game, or if the search of the piles up to `last` would pass the budget.
    pub fn of(game: &str, last: Option<u64>, budget: Budget) -> Result<Self, Refusal> {
        Self::by(Method::Both, game, last, budget)
    }

    /// The same, with an automaton even beside a period, or with none.
    pub fn by(
        method: Method,
        game: &str,
        last: Option<u64>,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let game = &mut *crate::families::game(game, budget)?;
        game.about().require_piles()?;
        game.meter().open();
        let steps = if last.is_some() { budget.steps } else { ENOUGH_STEPS.min(budget.steps / 2) };
        let withheld = game.meter().withhold(steps);
        let (lost, last) = search(game, last)?;
        game.meter().give_back(withheld);
        // The search may have filled the memory.
        game.forget();
        game.meter().claim(PILE_BYTES * lost.len() as u64)?;
        let fitted = match game.meter().temporary(|meter| fit(&lost, last, meter)) {
            Err(Limit::Steps | Limit::Memory) => None,
            fitted => fitted?,
        };
        let period = match game.period(Sequence::Outcome) {
            Err(Refusal::Unknown(unknown)) if unknown.limit != Limit::Cancelled => Err(unknown),
            period => Ok(period?),
        };
        let is_wanted = method == Method::Automaton || method == Method::Both && period.is_err();
        let on_stacks = game.takes().ok().filter(|_| is_wanted).and_then(|rules| rules.on_stacks());
        let meter = game.meter();
        let automaton = on_stacks
            .map(|(rules, count)| Automaton::find_quietly(&rules, count, meter))
            .transpose()?
            .flatten();
        let recurrence = match (&period, &automaton, fitted) {
            (Ok(period), _, fitted) => fitted.filter(|it| holds_for_ever(it, &lost, period)),
            (_, Some(automaton), Some(fitted)) => {
                match follows_from(automaton, &fitted, &lost, meter) {
                    Err(refusal) if !refusal.is_spent() => return Err(refusal),
                    follows => (follows == Ok(true)).then_some(fitted),
                }
            }
            (.., fitted) => fitted,
        };
        Ok(Self { lost, last, recurrence, period, automaton })
    }

    /// Proven if there is a period or an automaton, and otherwise unproven.
    pub fn verdict(&self) -> Verdict {
        if self.period.is_ok() || self.automaton.is_some() {
            Verdict::Proven
        } else {
            Verdict::Unproven
        }
    }
}

/// The lost piles, and the last pile that was searched.
fn search(game: &mut dyn AnyGame, last: Option<u64>) -> Result<(Vec<u64>, u64), Refusal> {
    let mut lost = Vec::new();
    let end = last.unwrap_or(ENOUGH_PILES);
    for pile in 0..=end {
        let mut solve = || {
            game.meter().spend(40)?;
            let at = game.position(&WrittenPosition::fresh(pile))?;
            let is_lost = game.term(&at, Player::Left, Sequence::Outcome)? == 0;
            game.meter().claim(if is_lost { PILE_BYTES } else { 0 })?;
            Ok::<_, Refusal>(is_lost)
        };
        match solve() {
            Err(refusal) if refusal.is_spent() && last.is_none() && pile > 0 => {
                return Ok((lost, pile - 1));
            }
            is_lost => lost.extend(is_lost?.then_some(pile)),
        }
        if last.is_none() && lost.len() == ENOUGH_LOST {
            return Ok((lost, pile));
        }
    }
    Ok((lost, end))
}

/// The pile that a recurrence puts after these.
fn next(recurrence: &[i64], piles: &[u64]) -> BigInt {
    recurrence
        .iter()
        .zip(piles.iter().rev())
        .map(|(&factor, &pile)| BigInt::from(factor) * pile)
        .sum()
}

/// The last piles, as far back as each follows from those before it.
fn following<'a>(recurrence: &[i64], piles: &'a [u64]) -> &'a [u64] {
    let follows = |&at: &usize| next(recurrence, &piles[..at]) == piles[at].into();
    let count = (recurrence.len()..piles.len()).rev().take_while(follows).count();
    &piles[piles.len() - count..]
}

/// The first piles are often exceptions, so up to half are left out.
fn fit(lost: &[u64], last: u64, meter: &mut Meter) -> Result<Option<Vec<i64>>, Limit> {
    let piles = &lost[lost.len().saturating_sub(MAX_FITTED)..];
    let terms = Vec::from_iter(piles.iter().map(|&it| BigInt::from(it)));
    let prime = BigUint::from((1_u64 << 61) - 1);
    for start in (0..=piles.len() / 2).step_by(1 + piles.len() / 16) {
        let piles = &piles[start..];
        let factors = recurrence(&terms[start..], &prime, meter)?.split_off(1);
        let order = factors.len();
        let length = factors.iter().rposition(|it| *it != BigInt::ZERO).map_or(0, |it| it + 1);
        let factors = factors[..length].iter().map(|it| i64::try_from(-it).ok());
        // It must hold over the whole numbers too, and must not promise a lost pile that was won.
        if let Some(factors) = factors.collect::<Option<Vec<_>>>()
            && piles.len() >= 2 * order + CONFIRMED
            && following(&factors, piles).len() >= piles.len() - order
            && next(&factors, piles) > last.into()
        {
            return Ok(Some(factors));
        }
    }
    Ok(None)
}

/// Past the period's start, the error of a recurrence changes by one amount from each round to the next. So
/// if it is 0 for a whole round and one pile more, it stays 0.
fn holds_for_ever(recurrence: &[i64], lost: &[u64], period: &ExactPeriod) -> bool {
    let periodic = &lost[lost.partition_point(|&pile| pile < period.start)..];
    match following(recurrence, periodic) {
        [first, .., last] => period.length <= (last - first).into(),
        _ => false,
    }
}

/// Whether any lost piles in a row, from the last that were listed on, are followed by the one that a
/// recurrence gives.
fn follows_from(
    automaton: &Automaton,
    recurrence: &[i64],
    lost: &[u64],
    meter: &mut Meter,
) -> Result<bool, Refusal> {
    let order = recurrence.len();
    let Some(names) = LETTERS.get(..order + 2).filter(|_| order > 0) else { return Ok(false) };
    let says = |text: String, meter: &mut Meter| {
        compile(&parse_claim(names.len(), &text)?.expr, automaton.numeration(), meter)
    };
    let mut fresh = automaton.lost.clone();
    if automaton.stacks() == 2 {
        fresh =
            fresh.and(&says("a == 0".into(), meter)?, meter)?.exists(|track| track == 0, meter)?;
    }
    let is_lost = |track: usize, meter: &mut Meter| fresh.renamed(|_| track, meter);
    // The last track is for a pile in between.
    let spare = order + 1;
    let is_next = |track: usize, meter: &mut Meter| -> Result<Dfa, Refusal> {
        let [before, own, between] = [names[track - 1], names[track], names[spare]];
        let skips = says(format!("{before} < {between} < {own}"), meter)?
            .and(&is_lost(spare, meter)?, meter)?;
        let later =
            says(format!("{before} < {own}"), meter)?.and(&is_lost(track, meter)?, meter)?;
        Ok(later.without(&skips.exists(|it| it == spare, meter)?, meter)?)
    };
    let mut run = says(format!("a >= {}", lost[lost.len() - order]), meter)?
        .and(&is_lost(0, meter)?, meter)?;
    for track in 1..order {
        run = run.and(&is_next(track, meter)?, meter)?;
    }
    let terms = recurrence
        .iter()
        .zip(names[..order].iter().rev())
        .map(|(factor, name)| format!("{factor} * {name}"));
    let longer = run.and(&is_next(order, meter)?, meter)?;
    let follows = longer
        .and(&says(format!("{} == {}", names[order], joined(terms, " + ")), meter)?, meter)?;
    Ok(run.without(&follows.exists(|track| track == order, meter)?, meter)?.example(&[]).is_none())
}
