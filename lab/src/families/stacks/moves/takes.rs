//! A move that takes from each stack a number, plus a multiple of one amount, with no condition.
//!
//! Most games have only such moves. They need no expressions, at any height and on any number of stacks.

use itertools::Itertools;
use num_bigint::BigUint;

use super::Stated;
use crate::expression::{Expr, Linear, Operator};
use crate::families::stacks::LETTERS;
use crate::support::Natural;
use crate::support::words::joined;

/// What [`Takes::stated`] calls the amounts.
const AMOUNTS: [&str; 12] =
    ["x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12"];

/// It is `fixed + step * amount`.
#[derive(Clone, Copy)]
pub(crate) struct Take {
    pub(crate) fixed: u64,
    pub(crate) step: u64,
    pub(super) amount: usize,
}

pub(crate) struct Takes {
    /// For each slot.
    pub(crate) all: Vec<Take>,
    /// For each amount, the slots that it is taken from.
    pub(crate) generators: Vec<Vec<usize>>,
}

impl Takes {
    pub(super) fn new(all: Vec<Take>) -> Self {
        let mut generators = Vec::new();
        for (slot, take) in all.iter().enumerate().filter(|(_, take)| take.step > 0) {
            generators.resize(generators.len().max(take.amount + 1), Vec::new());
            generators[take.amount].push(slot);
        }
        Self { all, generators }
    }

    pub(super) fn of(stated: &Stated) -> Option<Self> {
        let slots = stated.heights.len();
        let take = |form: Linear| {
            let (name, step) = form.factors.into_iter().at_most_one().ok()?.unwrap_or((slots, 0));
            let amount = name.checked_sub(slots)?;
            Some(Take {
                fixed: form.constant.try_into().ok()?,
                step: step.try_into().ok()?,
                amount,
            })
        };
        let all = stated.takes()?.into_iter().map(take).collect::<Option<_>>()?;
        (stated.conditions.is_empty() && stated.domain.is_none()).then(|| Self::new(all))
    }

    /// For a move on the first stacks, of which there are at most 12.
    pub(super) fn stated(&self) -> Stated {
        let slots = self.all.len();
        let names = [&LETTERS[..slots], &AMOUNTS[..self.generators.len()]].concat();
        let taken = |take: &Take| {
            let factors = (take.step > 0).then_some((slots + take.amount, take.step as i64));
            Linear { factors: factors.into_iter().collect(), constant: take.fixed as i64 }.to_expr()
        };
        let changes = self
            .all
            .iter()
            .zip(LETTERS)
            .map(|(it, letter)| format!("{letter}-={}", taken(it).text(&names)));
        let height = |(slot, take)| Expr::binary(Operator::Minus, Expr::Name(slot), taken(take));
        let heights = self.all.iter().enumerate().map(height).collect();
        let text = joined(changes, ", ");
        Stated::new(text, heights, Vec::new(), None, names)
    }

    pub(super) fn lowers_any(&self) -> bool {
        self.generators.len() == self.all.len()
            && self.all.iter().all(|it| (it.fixed, it.step) == (0, 1))
    }

    /// Whether two slots can change places.
    pub(super) fn are_alike(&self, first: usize, second: usize) -> bool {
        let [a, b] = [self.all[first], self.all[second]];
        let is_alone = |take: Take| self.generators[take.amount].len() == 1;
        (a.fixed, a.step) == (b.fixed, b.step)
            && (a.step == 0 || a.amount == b.amount || is_alone(a) && is_alone(b))
    }

    /// What the slots are left with when every amount is 0.
    pub(crate) fn first(&self, heights: &[u64]) -> Option<Vec<u64>> {
        heights.iter().zip(&self.all).map(|(height, take)| height.checked_sub(take.fixed)).collect()
    }

    /// Counts the amounts up like the wheels of an odometer, and says whether there was a next way.
    #[inline]
    pub(crate) fn advance(&self, heights: &[u64], left: &mut [u64]) -> bool {
        for slots in self.generators.iter().filter(|slots| !slots.is_empty()) {
            if slots.iter().all(|&slot| left[slot] >= self.all[slot].step) {
                slots.iter().for_each(|&slot| left[slot] -= self.all[slot].step);
                return true;
            }
            slots.iter().for_each(|&slot| left[slot] = heights[slot] - self.all[slot].fixed);
        }
        false
    }

    /// A bound on the ways to choose the amounts.
    pub(crate) fn ways(&self, heights: &[u64]) -> u64 {
        let most =
            |slots: &Vec<usize>| slots.iter().map(|&it| heights[it] / self.all[it].step).min();
        self.generators
            .iter()
            .filter_map(most)
            .fold(1, |ways, most| ways.saturating_mul(most.saturating_add(1)))
    }

    /// Whether some amounts lead from these heights to those.
    pub(crate) fn joins(&self, heights: &[Natural], left: &[Natural]) -> bool {
        let mut amounts = vec![None; self.generators.len()];
        self.all.iter().zip(heights).zip(left).all(|((take, height), left)| {
            let least = &left.0 + take.fixed;
            if take.step == 0 || height.0 < least {
                return height.0 == least;
            }
            let rest = &height.0 - least;
            let amount = &rest / take.step;
            rest % take.step == BigUint::ZERO
                && *amounts[take.amount].get_or_insert(amount.clone()) == amount
        })
    }
}
