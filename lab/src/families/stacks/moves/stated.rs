//! A move as expressions. Their names are its slots, and then its amounts.

use std::sync::OnceLock;

use num_bigint::BigInt;

use crate::expression::Operator::*;
use crate::expression::{Expr, Interval, Linear, bounds};
use crate::support::{Refusal, invalid};

pub(crate) struct Stated {
    pub(crate) text: String,
    /// What each slot is left with.
    pub(crate) heights: Vec<Expr>,
    /// All of these must hold.
    pub(crate) conditions: Vec<Expr>,
    /// What the slots must meet before the move, and after it.
    pub(crate) domain: Option<Expr>,
    /// Of the slots, and then of the amounts.
    pub(crate) names: Vec<&'static str>,
    /// The conditions, and that the move leaves another position. It is legal exactly if all hold.
    pub(crate) tests: Vec<Expr>,
    /// The steps to try one choice of the amounts.
    pub(super) cost: u64,
    /// Whether its form shows that it adds to no stack.
    pub(super) only_takes: bool,
    /// By the number of bits in the highest stack, the bound of each amount.
    bounds: [OnceLock<Option<Vec<i64>>>; 64],
}

impl Stated {
    pub(super) fn new(
        text: String,
        heights: Vec<Expr>,
        conditions: Vec<Expr>,
        domain: Option<Expr>,
        names: Vec<&'static str>,
    ) -> Self {
        let bounds = std::array::from_fn(|_| OnceLock::new());
        let mut stated = Self {
            text,
            heights,
            conditions,
            domain,
            names,
            tests: Vec::new(),
            cost: 0,
            only_takes: false,
            bounds,
        };
        stated.only_takes =
            stated.takes().is_some_and(|takes| takes.iter().all(Linear::is_natural));
        let changes =
            || stated.changed().map(|slot| (Expr::Name(slot), stated.heights[slot].clone()));
        let differs = if stated.only_takes {
            let (old, new): (Vec<_>, Vec<_>) = changes().unzip();
            Expr::binary(Less, Expr::joined(Plus, new), Expr::joined(Plus, old))
        } else {
            Expr::joined(Or, changes().map(|(old, new)| Expr::binary(Unequal, new, old)))
        };
        let stays_in =
            stated.domain.iter().map(|it| it.substituted(&|slot| stated.heights[slot].clone()));
        let natural = changes().map(|(_, new)| Expr::binary(AtMost, Expr::Number(0), new));
        stated.tests = stated
            .conditions
            .iter()
            .cloned()
            .chain(stays_in)
            .chain(natural)
            .chain([differs])
            .collect();
        stated.cost = 2 + stated.tests.iter().map(Expr::cost).sum::<u64>() / 2;
        stated
    }

    /// The slots that it may change.
    pub(crate) fn changed(&self) -> impl Iterator<Item = usize> {
        (0..self.heights.len()).filter(|&slot| self.heights[slot] != Expr::Name(slot))
    }

    /// The tests that do not follow from the new heights.
    pub(super) fn further_tests(&self) -> &[Expr] {
        &self.tests[..self.conditions.len() + usize::from(self.domain.is_some())]
    }

    /// What it takes from each slot, if that is linear.
    pub(super) fn takes(&self) -> Option<Vec<Linear>> {
        let take = |(slot, height)| Linear::difference(&Expr::Name(slot), height);
        self.heights.iter().enumerate().map(take).collect()
    }

    /// The range of each amount on stacks of up to so many bits. It fails if intervals show none.
    ///
    /// An amount is taken to be below a number that is far above any that an expression may hold.
    pub(crate) fn ranges(&self, bits: u64) -> Result<Vec<Interval>, Refusal> {
        let below = |low: BigInt, bits: u64| Interval { low, high: (BigInt::from(1) << bits) - 1 };
        let slots = self.heights.len();
        let far = 2 * bits + 128;
        let mut ranges = vec![below(BigInt::ZERO, bits); slots];
        ranges.resize(self.names.len(), below(BigInt::ZERO, far));
        let is_ruled_out = |ranges: &[Interval], name: usize, part: Interval| {
            let ranges = [&ranges[..name], &[part], &ranges[name + 1..]].concat();
            self.tests
                .iter()
                .any(|it| bounds(it, &ranges).is_some_and(|it| it.truth() == Some(false)))
        };
        // One amount's range may narrow another's.
        for name in (slots..=ranges.len()).flat_map(|_| slots..self.names.len()) {
            let exponents = Vec::from_iter(0..ranges[name].high.bits());
            let may_reach = |&bits: &u64| {
                !is_ruled_out(
                    &ranges,
                    name,
                    Interval { low: BigInt::from(1) << bits, ..ranges[name].clone() },
                )
            };
            let bits = exponents.partition_point(may_reach) as u64;
            let low = bits > 0 && is_ruled_out(&ranges, name, Interval::point(0));
            ranges[name] = below(u8::from(low).into(), bits);
        }
        let amounts = ranges.split_off(slots);
        if let Some(at) = amounts.iter().position(|it| it.high.bits() == far) {
            let text = &self.text;
            let name = self.names[slots + at];
            invalid!(
                OutOfRange,
                "the amount {name} of the move '{text}' cannot be bounded; add a condition such as {name} <= a"
            );
        }
        Ok(amounts)
    }

    /// The bound of each amount on these heights, if they and it fit an `i64`.
    pub(super) fn bounds(&self, heights: &[u64]) -> Option<&[i64]> {
        let bits = u64::BITS - heights.iter().fold(0, |any, it| any | it).leading_zeros();
        let find =
            || self.ranges(bits.into()).ok()?.iter().map(|it| (&it.high).try_into().ok()).collect();
        self.bounds.get(bits as usize)?.get_or_init(find).as_deref()
    }
}
