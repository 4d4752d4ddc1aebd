//! A move as cones: each takes a fixed vector, plus any multiples of a few **generators**.

use itertools::Itertools;

use super::{Amounts, Move, Stated};
use crate::expression::{Expr, Linear};
use crate::support::{Meter, Needs, Refusal};

/// A move with more cones is searched in the general way.
const MAX_CONES: usize = 10_000;

/// The longest period that is sought in the values that a condition allows.
const MAX_PERIOD: usize = 64;

/// The most steps for a list of all the takes of a move.
const MAX_LISTING: u64 = 100_000_000;

/// The tokens that are taken from each of some slots.
type Vector = Vec<(usize, u64)>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Cone<V = Vector> {
    pub(crate) fixed: V,
    pub(crate) generators: Vec<V>,
}

/// The numbers from `first` on that are `step` apart. With a step of 0 it is one number.
#[derive(Clone, Copy)]
struct Progression {
    first: i64,
    step: i64,
}

impl Move {
    /// The cones that hold its takes of up to `most` from a stack, if it has that form. They ignore `/where:`.
    pub(crate) fn cones(&self, most: u64, meter: &mut Meter) -> Result<Option<Vec<Cone>>, Refusal> {
        let Some(takes) = &self.takes else { return self.expressions().cones(most, meter) };
        let generator =
            |slots: &Vec<usize>| slots.iter().map(|&it| (it, takes.all[it].step)).collect();
        let fixed = takes.all.iter().map(|take| take.fixed).enumerate().collect();
        Ok(Some(vec![Cone { fixed, generators: takes.generators.iter().map(generator).collect() }]))
    }
}

impl Stated {
    /// The takes must grow with the amounts alone, and the conditions must read nothing else.
    fn cones(&self, most: u64, meter: &mut Meter) -> Result<Option<Vec<Cone>>, Refusal> {
        let amounts = self.heights.len()..self.names.len();
        let grows =
            |take: &Linear| take.factors.iter().all(|(name, &it)| amounts.contains(name) && it > 0);
        let Some(takes) = self.takes().filter(|takes| takes.iter().all(grows)) else {
            return Ok(None);
        };
        if !self.conditions.iter().flat_map(Expr::names).all(|name| amounts.contains(&name)) {
            return Ok(None);
        }
        let (alone, joint): (Vec<_>, Vec<_>) =
            self.conditions.iter().partition(|it| it.names().len() == 1);
        let is_homogeneous = takes.iter().all(|take| take.constant == 0);
        if !joint.iter().all(|it| is_homogeneous && self.holds_for_any_take(it)) {
            let only_takes = takes.iter().all(|take| take.constant >= 0);
            return if only_takes { self.single_takes(most, meter) } else { Ok(None) };
        }
        let mut choices = Vec::new();
        for name in amounts.clone() {
            let bound = |take: &Linear| {
                Some((most as i64).saturating_sub(take.constant) / take.factors.get(&name)?)
            };
            let Some(bound) = takes.iter().filter_map(bound).min() else { return Ok(None) };
            let Some(all) = meter.temporary(|meter| self.allowed(&alone, name, bound, meter))?
            else {
                return Ok(None);
            };
            choices.push(all);
        }
        if choices.iter().fold(1_usize, |cones, it| cones.saturating_mul(it.len())) > MAX_CONES {
            return Ok(None);
        }
        let vector = |part: &dyn Fn(&Linear) -> Option<i64>| -> Option<Vector> {
            takes
                .iter()
                .enumerate()
                .map(|(slot, it)| Some((slot, part(it)?.try_into().ok()?)))
                .collect()
        };
        let cone = |chosen: Vec<Progression>| {
            let of = |name: usize| chosen[name - amounts.start];
            let add = |sum: i64, (&name, factor): (&usize, &i64)| {
                sum.checked_add(factor.checked_mul(of(name).first)?)
            };
            let generator = |name| {
                vector(&|take| take.factors.get(&name).unwrap_or(&0).checked_mul(of(name).step))
            };
            let generators = amounts.clone().map(generator).collect::<Option<_>>()?;
            Some(Cone {
                fixed: vector(&|take| take.factors.iter().try_fold(take.constant, add))?,
                generators,
            })
        };
        Ok(choices.into_iter().multi_cartesian_product().map(cone).collect())
    }

    /// Whether a condition holds as soon as some amount is not 0, as `x + y > 0` does.
    fn holds_for_any_take(&self, condition: &Expr) -> bool {
        (self.heights.len()..self.names.len()).all(|taken| {
            let ranges = Vec::from_iter(
                (0..self.names.len()).map(|name| [i64::from(name == taken), 1 << 60]),
            );
            condition.bounds(&ranges).and_then(|it| it.truth()) == Some(true)
        })
    }

    /// Each take as a cone with no generator, if they are few.
    fn single_takes(&self, most: u64, meter: &mut Meter) -> Result<Option<Vec<Cone>>, Refusal> {
        let heights = vec![most; self.heights.len()];
        if self.domain.is_some()
            || !Amounts::new(self, &heights).is_ok_and(|it| it.steps(self) <= MAX_LISTING)
        {
            return Ok(None);
        }
        let mut amounts = Amounts::new(self, &heights)?;
        let mut left = heights.clone();
        let mut cones = Vec::new();
        while cones.len() <= MAX_CONES {
            match amounts.advance(self, &mut left, meter) {
                Ok(true) => {}
                Ok(false) => return Ok(Some(cones)),
                // The general search names a fault only where play meets it.
                Err(Refusal::Invalid(_)) => break,
                Err(refusal) => return Err(refusal),
            }
            let fixed = left.iter().map(|left| most - left).enumerate().collect();
            cones.push(Cone { fixed, generators: Vec::new() });
        }
        Ok(None)
    }

    /// The values up to `bound` that the conditions allow an amount. It is none if they have a fault.
    fn allowed(
        &self,
        conditions: &[&Expr],
        name: usize,
        bound: i64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Progression>>, Refusal> {
        let tests = Vec::from_iter(conditions.iter().filter(|it| it.reads(name)));
        if tests.is_empty() {
            return Ok(Some(vec![Progression { first: 0, step: 1 }]));
        }
        let length = bound.max(-1).saturating_add(1) as u64;
        let steps = length.saturating_mul(4 + tests.iter().map(|it| it.cost()).sum::<u64>());
        meter.admit(Needs::at_least(steps, length))?;
        meter.spend(steps)?;
        let mut is_allowed = meter.filled(false, length)?;
        let mut values = vec![0; self.names.len()];
        for (value, is_allowed) in (0_i64..).zip(&mut is_allowed) {
            values[name] = value;
            match tests
                .iter()
                .map(|it| it.value(&values))
                .find(|it| !it.is_ok_and(|truth| truth != 0))
            {
                Some(Err(_)) => return Ok(None),
                failed => *is_allowed = failed.is_none(),
            }
        }
        Ok(progressions(&is_allowed))
    }
}

/// Covers a set with the fewest single numbers, and progressions of one step that run to its end.
fn progressions(is_member: &[bool]) -> Option<Vec<Progression>> {
    let members = is_member.iter().filter(|&&is| is).count();
    // For each remainder, the length of the run that ends the set.
    let runs = |step: usize| {
        (0..step).map(move |back| {
            is_member.iter().rev().skip(back).step_by(step).take_while(|&&is| is).count()
        })
    };
    let mut best = (members, 1);
    for step in 1..=MAX_PERIOD {
        best =
            best.min((members - runs(step).map(|run| run.saturating_sub(1)).sum::<usize>(), step));
        if best.0 <= 1 {
            break;
        }
    }
    let (count, step) = best;
    let runs = Vec::from_iter(runs(step));
    let progression = |member: usize| {
        let back = is_member.len() - 1 - member;
        let run = runs[back % step];
        let step_on = if back / step + 1 == run && run > 1 { step } else { 0 };
        (back / step + 1 >= run)
            .then_some(Progression { first: member as i64, step: step_on as i64 })
    };
    (count <= MAX_CONES)
        .then(|| is_member.iter().positions(|&is| is).filter_map(progression).collect())
}
