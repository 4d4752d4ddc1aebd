//! Checks a solver's counterexample against the rules, at any height.
//!
//! A position is lost exactly if it has no lost option. A counterexample is one where the claim says
//! otherwise. It may have far too many options to list, so a move's amounts are ruled out a region at a time.

use num_bigint::BigInt;

use super::Claim;
use crate::expression::{Expr, Interval, bounds};
use crate::families::stacks::moves::Stated;
use crate::support::{Limit, Meter, Natural, Refusal};

/// The numbers that each lie in an interval.
type Region = Vec<Interval>;

fn only(stacks: &[Natural]) -> Region {
    stacks.iter().map(|it| Interval::point(it.0.clone())).collect()
}

struct Check<'a> {
    claim: &'a Claim,
    meter: &'a mut Meter,
    /// The length of the highest stack.
    bits: u64,
}

impl Check<'_> {
    fn bounds(&mut self, expr: &Expr, region: &Region) -> Result<Option<Interval>, Limit> {
        self.meter
            .spend((expr.cost() + region.len() as u64) * (60 + self.bits.div_ceil(64).pow(2)))?;
        Ok(bounds(expr, region))
    }

    /// Whether an expression holds throughout a region, if its bounds show that.
    fn truth(&mut self, expr: &Expr, region: &Region) -> Result<Option<bool>, Limit> {
        Ok(self.bounds(expr, region)?.and_then(|it| it.truth()))
    }

    /// The same for the claim on one reading of some stacks.
    fn is_claimed(&mut self, stacks: &Region, reading: &[usize]) -> Result<Option<bool>, Limit> {
        let mut read = Vec::from_iter(reading.iter().map(|&place| stacks[place].clone()));
        let total = Interval {
            low: read.iter().map(|it| &it.low).sum(),
            high: read.iter().map(|it| &it.high).sum(),
        };
        if self.claim.game.is_sorted() {
            // The k-th least stack lies between the k-th least of the lows and of the highs.
            let (mut lows, mut highs): (Vec<_>, Vec<_>) =
                read.into_iter().map(|it| (it.low, it.high)).unzip();
            lows.sort_unstable();
            highs.sort_unstable();
            read = lows.into_iter().zip(highs).map(|(low, high)| Interval { low, high }).collect();
        }
        read.push(total);
        self.truth(&self.claim.expression.expr, &read)
    }

    fn is_claimed_at(&mut self, stacks: &[Natural]) -> Result<bool, Limit> {
        for reading in &self.claim.game.readings {
            if self.is_claimed(&only(stacks), reading)?.ok_or(Limit::Size)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a move is legal throughout a region of its names, and leaves a position that is claimed in this
    /// reading if one is given.
    fn reaches(
        &mut self,
        Placed { mv, places, stacks }: Placed,
        names: &Region,
        reading: Option<&[usize]>,
    ) -> Result<Option<bool>, Limit> {
        let mut is_sure = true;
        for test in &mv.tests {
            match self.truth(test, names)? {
                Some(false) => return Ok(Some(false)),
                truth => is_sure &= truth.is_some(),
            }
        }
        let Some(reading) = reading else { return Ok(is_sure.then_some(true)) };
        let mut left = stacks.clone();
        for (&place, height) in places.iter().zip(&mv.heights) {
            let Some(height) = self.bounds(height, names)? else { return Ok(None) };
            left[place] = height;
        }
        Ok(self.is_claimed(&left, reading)?.filter(|&is| is_sure || !is))
    }

    /// Whether it does so anywhere in the region. The widest interval is halved until the bounds tell.
    fn ever_reaches(
        &mut self,
        placed: Placed,
        names: Region,
        reading: Option<&[usize]>,
    ) -> Result<bool, Limit> {
        let bytes = 2 * names.len() as u64 * (48 + self.bits / 8);
        self.meter.claim(bytes)?;
        let mut waiting = vec![names];
        while let Some(mut lower) = waiting.pop() {
            self.meter.release(bytes);
            match self.reaches(placed, &lower, reading)? {
                Some(true) => return Ok(true),
                Some(false) => continue,
                None => self.meter.claim(2 * bytes)?,
            }
            let wide = (0..lower.len()).filter(|&at| lower[at].low < lower[at].high);
            let at = wide.max_by_key(|&at| &lower[at].high - &lower[at].low).ok_or(Limit::Size)?;
            let mut upper = lower.clone();
            lower[at].high = (&lower[at].low + &lower[at].high) / 2;
            upper[at].low = &lower[at].high + BigInt::from(1);
            waiting.extend([upper, lower]);
        }
        Ok(false)
    }

    /// Whether some stacks have an option, or one that is claimed in this reading.
    fn has_option(&mut self, stacks: &Region, reading: Option<&[usize]>) -> Result<bool, Refusal> {
        for (mv, places) in self.claim.game.rules.placed(vec![u64::MAX; stacks.len()]) {
            let mv = mv.expressions();
            self.meter.spend(mv.tests.len() as u64 * 2000 * (1 + self.bits.div_ceil(64).pow(2)))?;
            let slots = places.iter().map(|&place| stacks[place].clone());
            let names = slots.chain(mv.ranges(self.bits)?).collect();
            if self.ever_reaches(Placed { mv, places: &places, stacks }, names, reading)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A move on some of these stacks.
#[derive(Clone, Copy)]
struct Placed<'a> {
    mv: &'a Stated,
    places: &'a [usize],
    stacks: &'a Region,
}

/// Whether the claim misjudges these stacks or one of their options. A claimed option is hard to find, so
/// the solver's `hint` is tried first.
pub(super) fn refutes(
    claim: &Claim,
    stacks: &[Natural],
    hint: &[Natural],
    meter: &mut Meter,
) -> Result<bool, Refusal> {
    let rules = &claim.game.rules;
    let mut check =
        Check { claim, meter, bits: stacks.iter().map(|it| it.0.bits()).fold(0, u64::max) };
    let region = &only(stacks);
    if rules
        .domain
        .iter()
        .any(|it| bounds(&it.expr, region).and_then(|it| it.truth()) != Some(true))
    {
        return Ok(false);
    }
    let is_hint_legal = rules.is_quick_move(stacks, hint);
    let mut should_be_won = is_hint_legal && check.is_claimed_at(hint)?
        || rules.is_misere() && !check.has_option(region, None)?;
    for reading in &claim.game.readings {
        should_be_won = should_be_won || check.has_option(region, Some(reading))?;
    }
    Ok(check.is_claimed_at(stacks)? == should_be_won)
}
