//! Grundy values where the legal takes only grow, or only shrink, with the last take.
//!
//! Put the last takes in the order in which they allow more, and call that their **rank**. A pile's value then only
//! rises with the rank. So it is enough to know the least rank from which each value is on offer.

use super::condition::{Facts, Name};
use super::legal::{MANY_TAKES, fill, list_takes};
use super::{Pile, Rules};
use crate::engine::quantity::{Mex, Quantity};
use crate::expression::{Expr, LANES, Trend};
use crate::support::{Limit, Meter, Refusal};

/// Up to here the product of two takes still fits a lane.
const FIRST_HORIZON: u64 = 1 << 15;
pub(super) const MAX_HORIZON: u64 = 1 << 24;

pub(super) struct Monotone {
    /// The condition, for a last take that is not 0.
    condition: Expr,
    /// No pile or last take is above it. The ranks are from 1 to this.
    pub(super) horizon: u32,
    is_rising: bool,
    is_narrow: bool,
    /// All of them, with those that tend to need the lowest rank first.
    takes: Vec<u32>,
    /// For each pile and each v, the least rank at which its value is above v.
    rises: Vec<Box<[u32]>>,
    recent: Recent,
}

/// What the last piles have found, since the next will mostly find the same.
#[derive(Default)]
struct Recent {
    /// For each pile, its value after the take that last led there, and the largest take that gives the same.
    values: Vec<[u32; 2]>,
    /// For each take, the rank at which its value was then on offer.
    ranks: Vec<u32>,
}

impl Monotone {
    /// It is none unless the rules have this form up to the pile, and many takes.
    pub(super) fn new(rules: &Rules, pile: u64, meter: &mut Meter) -> Result<Option<Self>, Limit> {
        let suits = rules.reads(Name::Last)
            && !rules.is_no_repeat()
            && rules.largest_take() >= MANY_TAKES as u64;
        let Some(condition) = rules.condition().filter(|_| suits) else { return Ok(None) };
        let horizon = pile.next_power_of_two().max(FIRST_HORIZON);
        let ranges = [[1, horizon as i64]; 5];
        let condition = condition.expr.within(&ranges);
        let trend = |name: Name| condition.trend_of_truth(name as usize, &ranges);
        let Some(with_last) = trend(Name::Last) else { return Ok(None) };
        let mut takes = Vec::new();
        list_takes(rules, horizon, &mut takes, meter)?;
        if trend(Name::Take) == Some(Trend::Rising) {
            takes.reverse();
        }
        Ok(Some(Self {
            is_narrow: condition.bounds(&ranges).is_some_and(|it| it.is_narrow),
            condition,
            horizon: horizon as u32,
            is_rising: with_last != Trend::Falling,
            takes,
            rises: Vec::new(),
            recent: Recent::default(),
        }))
    }

    /// The least steps to solve every pile up to this one.
    pub(super) fn steps_to(&self, pile: u64) -> u64 {
        pile.saturating_sub(self.rises.len() as u64) * self.fitting(pile as u32).len() as u64
    }

    /// The Grundy value of a pile within the horizon.
    pub(super) fn value(
        &mut self,
        at: &Pile,
        pile: u32,
        rules: &Rules,
        meter: &mut Meter,
    ) -> Result<u32, Refusal> {
        while self.rises.len() <= pile as usize {
            self.extend(meter).map_err(|limit| limit.after(self.rises.len() as u64, "piles"))?;
        }
        if let Some(last) = at.last.filter(|&last| (1..=self.horizon.into()).contains(&last)) {
            return Ok(self.look_up(pile, last as u32)[0]);
        }
        let mut mex = Mex::default();
        meter.spend((8 + rules.cost()) * self.fitting(pile).len() as u64)?;
        for &take in self.fitting(pile) {
            if at.allows(take.into(), rules)? {
                mex.add(self.look_up(pile - take, take)[0]);
            }
        }
        Ok(mex.value())
    }

    fn fitting(&self, pile: u32) -> &[u32] {
        match self.takes.first() <= self.takes.last() {
            true => &self.takes[..self.takes.partition_point(|&take| take <= pile)],
            false => &self.takes[self.takes.partition_point(|&take| take > pile)..],
        }
    }

    /// The rank of a last take, and also the last take of a rank.
    fn rank(&self, last: u32) -> u32 {
        if self.is_rising { last } else { self.horizon + 1 - last }
    }

    /// The value of a solved pile, and the largest last take that gives the same.
    fn look_up(&self, pile: u32, last: u32) -> [u32; 2] {
        let rises = &self.rises[pile as usize];
        let value = rises.partition_point(|&rank| rank <= self.rank(last));
        let until = match self.is_rising {
            true => rises.get(value).map(|rank| rank - 1),
            false => value.checked_sub(1).map(|below| self.rank(rises[below])),
        };
        [value as u32, until.unwrap_or(self.horizon)]
    }

    fn allows(&self, pile: u32, take: u32, rank: u32) -> bool {
        let facts: Facts = [pile, take, self.rank(rank), 0, 0].map(i64::from);
        self.condition.value(&facts).is_ok_and(|truth| truth != 0)
    }

    /// Solves the next pile.
    fn extend(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let pile = self.rises.len() as u32;
        let mut recent = std::mem::take(&mut self.recent);
        recent.values.resize(pile as usize, [0; 2]);
        recent.ranks.resize(pile as usize + 1, 1);
        let (mut rises, steps) = self.offers(pile, &mut recent);
        self.recent = recent;
        rises.truncate(rises.iter().take_while(|&&rank| rank <= self.horizon).count());
        (1..rises.len()).for_each(|value| rises[value] = rises[value].max(rises[value - 1]));
        meter.spend(steps)?;
        meter.claim(64 + size_of_val(&rises[..]) as u64)?;
        self.rises.push(rises.into());
        Ok(())
    }

    /// For each value, the least rank that allows a take to it. It also gives the steps that this took.
    fn offers(&self, pile: u32, recent: &mut Recent) -> (Vec<u32>, u64) {
        let fitting = self.fitting(pile);
        let mut offers = vec![self.horizon + 1; fitting.len() + 1];
        let cost = 1 + self.condition.cost();
        let mut steps = 32;
        let [mut values, mut lasts, mut truths] = [[1; LANES]; 3];
        for takes in fitting.chunks(LANES) {
            // A take matters only if it is allowed below the rank at which its value is on offer already.
            for ((&take, value), last) in takes.iter().zip(&mut values).zip(&mut lasts) {
                let known = &mut recent.values[(pile - take) as usize];
                if take > known[1] {
                    *known = self.look_up(pile - take, take);
                }
                *value = known[0].min(fitting.len() as u32) as i32;
                *last = self.rank((offers[*value as usize] - 1).max(1)) as i32;
            }
            let truths = &mut truths[..takes.len()];
            steps += 2 * takes.len() as u64;
            if self.is_narrow {
                steps += self.condition.cost_of_lanes(takes.len());
                self.condition.fill(truths, &|name, lanes| match Name::ALL[name] {
                    Name::Take => fill(lanes, takes, |take| take),
                    Name::Last => lanes.copy_from_slice(&lasts[..takes.len()]),
                    _ => lanes.fill(pile as i32),
                });
                if truths.iter().fold(0, |any, truth| any | truth) == 0 {
                    continue;
                }
            }
            for (lane, &take) in takes.iter().enumerate().filter(|(lane, _)| truths[*lane] != 0) {
                let offer = &mut offers[values[lane] as usize];
                let known = &mut recent.ranks[take as usize];
                *offer = least_allowed(*offer, *known, |rank| {
                    steps += cost;
                    self.allows(pile, take, rank)
                });
                *known = *offer;
            }
        }
        (offers, steps)
    }
}

/// The least rank that `allows`, or `allowed` if that is less. It gallops from the guess, and then halves.
fn least_allowed(mut allowed: u32, guess: u32, mut allows: impl FnMut(u32) -> bool) -> u32 {
    let guess = guess.min(allowed - 1);
    let mut barred = 0;
    let mut next = guess;
    while barred + 1 < allowed {
        let rank = if barred < next && next < allowed { next } else { barred.midpoint(allowed) };
        let stride = rank.abs_diff(guess).max(1);
        if allows(rank) {
            allowed = rank;
            next = rank.saturating_sub(stride);
        } else {
            barred = rank;
            next = rank + stride;
        }
    }
    allowed
}
