//! Tries the amounts of a stated move, one within another. Intervals narrow the range of each first.

use std::ops::RangeInclusive;

use super::Stated;
use crate::expression::{Expr, Fault};
use crate::support::words::joined;
use crate::support::{Limit, Meter, Refusal, invalid};

/// It costs less to try so many values than to narrow them.
const FEW: i64 = 8;

/// The range of one name, without the values at either end on which some test must fail. It may keep fewer
/// than `slack` of those at each end, which is a power of two.
pub(crate) fn narrowed(
    tests: &[Expr],
    ranges: &mut [[i64; 2]],
    name: usize,
    slack: i64,
) -> RangeInclusive<i64> {
    let whole @ [mut low, mut high] = ranges[name];
    let mut may_hold = |part: [i64; 2]| {
        ranges[name] = part;
        tests.iter().all(|it| it.bounds(ranges).is_none_or(|it| it.truth() != Some(false)))
    };
    let lengths = |width: i64| {
        (slack.ilog2()..=width.checked_ilog2().unwrap_or(0)).rev().map(|it| 1_i64 << it)
    };
    if high - low >= slack && !may_hold(whole) {
        high = low - 1;
    }
    for length in lengths(high - low) {
        if high - low >= length && !may_hold([high - length + 1, high]) {
            high -= length;
        }
    }
    // Most ranges need no narrowing from below, and one look shows that.
    if high - low >= slack && !may_hold([low, low + slack - 1]) {
        for length in lengths(high - low) {
            if high - low >= length && !may_hold([low, low + length - 1]) {
                low += length;
            }
        }
    }
    ranges[name] = whole;
    low..=high
}

/// The legal ways to make a move on some heights.
pub(crate) struct Amounts {
    /// Of the slots, and of the amounts that have been chosen.
    values: Vec<i64>,
    ranges: Vec<[i64; 2]>,
    /// The most that each amount can be.
    bounds: Vec<i64>,
    /// For each amount that has been chosen, the values that are still to be tried.
    untried: Vec<RangeInclusive<i64>>,
    has_begun: bool,
}

impl Amounts {
    pub(crate) fn new(mv: &Stated, heights: &[u64]) -> Result<Self, Refusal> {
        let why = "a search tries amounts only on stacks below 2^63";
        let bounds = mv.bounds(heights).ok_or_else(|| Limit::Size.because(0, why))?;
        let slots = heights.iter().map(|&height| [height as i64; 2]);
        let ranges = Vec::from_iter(slots.chain(bounds.iter().map(|&most| [0, most])));
        let values = ranges.iter().map(|[low, _]| *low).collect();
        Ok(Self { values, ranges, bounds: bounds.into(), untried: Vec::new(), has_begun: false })
    }

    /// Whether some try may overflow, or divide by zero.
    pub(crate) fn may_fail(&self, mv: &Stated) -> bool {
        mv.heights.iter().chain(&mv.tests).any(|it| it.bounds(&self.ranges).is_none())
    }

    /// A bound on the steps that all the tries take.
    pub(crate) fn steps(mut self, mv: &Stated) -> u64 {
        let names = mv.heights.len()..self.ranges.len();
        let ranges = names.map(|name| narrowed(&mv.tests, &mut self.ranges, name, FEW));
        ranges.fold(mv.cost, |steps, it| steps.saturating_mul(it.end().abs_diff(*it.start()) + 1))
    }

    /// Finds the next legal way, and gives what it leaves in the slots.
    pub(crate) fn advance(
        &mut self,
        mv: &Stated,
        left: &mut [u64],
        meter: &mut Meter,
    ) -> Result<bool, Refusal> {
        while self.choose(mv, meter)? {
            meter.spend(mv.cost)?;
            if mv.is_legal(&self.values, left)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the amounts their next values, if there are any.
    #[inline]
    fn choose(&mut self, mv: &Stated, meter: &mut Meter) -> Result<bool, Limit> {
        let slots = mv.heights.len();
        let mut goes_deeper = !std::mem::replace(&mut self.has_begun, true);
        loop {
            let name = slots + self.untried.len();
            if goes_deeper {
                if name == self.values.len() {
                    return Ok(true);
                }
                let [_, most] = self.ranges[name];
                meter.spend(mv.cost * u64::from(2 + 2 * (most / FEW).max(1).ilog2()))?;
                self.ranges
                    .iter_mut()
                    .zip(&self.values[..name])
                    .for_each(|(range, &it)| *range = [it; 2]);
                self.untried.push(narrowed(&mv.tests, &mut self.ranges, name, FEW));
            }
            let chosen = slots + self.untried.len();
            let Some(untried) = self.untried.last_mut() else { return Ok(false) };
            let value = untried.next();
            goes_deeper = value.is_some();
            match value {
                Some(value) => self.values[chosen - 1] = value,
                None => {
                    self.untried.pop();
                    self.ranges[chosen - 1] = [0, self.bounds[chosen - 1 - slots]];
                }
            }
        }
    }
}

impl Stated {
    /// Whether these values of the slots and the amounts make a move. A fault counts only where all else holds.
    #[inline]
    pub(crate) fn is_legal(&self, values: &[i64], left: &mut [u64]) -> Result<bool, Refusal> {
        let mut fault = None;
        let mut differs = false;
        let mut growth = 0;
        for ((height, left), &old) in self.heights.iter().zip(left.iter_mut()).zip(values) {
            match height.value(values) {
                Ok(..0) => return Ok(false),
                Ok(new) => {
                    *left = new as u64;
                    differs |= new != old;
                    growth += i128::from(new - old);
                }
                Err(found) => fault = Some(found),
            }
        }
        if !differs && fault.is_none() {
            return Ok(false);
        }
        for test in self.further_tests() {
            match test.value(values) {
                Ok(0) => return Ok(false),
                Ok(_) => {}
                Err(found) => fault = Some(found),
            }
        }
        if fault.is_some() || growth > 0 { self.refuse(fault, values) } else { Ok(true) }
    }

    /// Refuses a move that has a fault on these values, or else raises the total.
    #[cold]
    pub(crate) fn refuse<T>(
        &self,
        fault: Option<Fault>,
        values: &[impl ToString],
    ) -> Result<T, Refusal> {
        let values =
            self.names.iter().zip(values).map(|(name, it)| format!("{name} = {}", it.to_string()));
        let values = joined(values, ", ");
        match fault {
            Some(fault) => {
                invalid!(OutOfRange, "the move '{}' has {fault} where {values}", self.text)
            }
            None => invalid!(
                Illegal,
                "the move '{}' can raise the total, as it does where {values}",
                self.text
            ),
        }
    }
}
