//! Compares a claim with the search of a box.
//!
//! A box holds every reading of each of its positions. So it is enough to try the claim on one reading:
//! each position that meets it must be lost, and each class of lost positions must have one that does.

use std::ops::ControlFlow::{self, Break, Continue};

use marbles::Outcome;

use super::Claim;
use super::game::Game;
use super::points::Points;
use crate::expression::LANES;
use crate::support::{Limit, Meter, Needs, Refusal};

/// Sums of such stacks still fit a lane.
pub(super) const MAX_HEIGHT: u64 = 1_000_000;

/// Gets a position that a claim misjudges, and its true outcome.
pub(super) type Misjudged<'a> = &'a mut dyn FnMut(&[u64], Outcome) -> ControlFlow<()>;

/// The greatest height whose box takes at most `steps`, if the search is followed by `cost` steps for 16
/// positions.
pub(super) fn height_within(game: &Game, steps: u64, cost: u64) -> u64 {
    let fits = |&height: &u64| {
        (game.positions(height).saturating_mul(cost) / 16).saturating_add(game.search_steps(height))
            <= steps
            && (height + 1).checked_pow(game.count() as u32).is_some()
    };
    Vec::from_iter(1..=1000).partition_point(fits).max(1) as u64
}

/// Rising heights that end with this one. A fault then shows in a small box if it can.
pub(super) fn ladder(height: u64) -> Vec<u64> {
    let lower = |&height: &u64| (height > 1).then_some(height * 2 / 3);
    let mut heights = Vec::from_iter(std::iter::successors(Some(height), lower));
    heights.reverse();
    heights
}

/// The lost positions whose stacks are at most one height.
pub(super) struct SolvedBox {
    pub(super) height: u64,
    pub(super) positions: u64,
    /// For each reading, what a token on each stack adds to the position's number.
    weights: Vec<Vec<u64>>,
    /// The least number of each class of lost positions, in ascending order.
    lost: Vec<u64>,
}

impl SolvedBox {
    pub(super) fn new(game: &Game, height: u64, meter: &mut Meter) -> Result<Self, Refusal> {
        let count = game.count();
        (height + 1).checked_pow(count as u32).ok_or(Limit::Size)?;
        let weight = |&place: &usize| (height + 1).pow((count - 1 - place) as u32);
        let weights = game.readings.iter().map(|it| it.iter().map(weight).collect()).collect();
        let solved = Self { height, positions: game.positions(height), weights, lost: Vec::new() };
        // The list grows while the search holds its tables, so half of the memory is set aside for it.
        let room = (meter.room_for::<u64>() as u64 / 2).min(solved.positions) as usize;
        let mut lost = Vec::new();
        let mut classes = 0;
        let mut note = |stacks: &[u64]| {
            let mut numbers = solved.numbers(stacks);
            if let Some(own) = numbers.next().filter(|&own| numbers.all(|other| own <= other)) {
                classes += 1;
                lost.extend((classes <= room).then_some(own));
            }
        };
        let positions = meter.temporary(|meter| {
            meter.claim(8 * room as u64)?;
            game.visit_lost(height, meter, &mut note).map_err(Refusal::into_lower_bound)
        })?;
        if classes > room {
            return Err(Limit::Memory.into());
        }
        // Each has its number, and a flag while a claim is compared.
        meter.claim(9 * classes as u64)?;
        lost.shrink_to_fit();
        lost.sort_unstable();
        Ok(Self { positions, lost, ..solved })
    }

    fn numbers(&self, stacks: &[u64]) -> impl Iterator<Item = u64> {
        self.weights.iter().map(move |weights| weights.iter().zip(stacks).map(|(a, b)| a * b).sum())
    }

    /// The index of a position's class, if it is lost.
    pub(super) fn class_of(&self, stacks: &[u64]) -> Option<usize> {
        self.lost.binary_search(&self.numbers(stacks).min()?).ok()
    }

    pub(super) fn classes(&self) -> usize {
        self.lost.len()
    }

    /// The least position of a class.
    pub(super) fn lost_position(&self, class: usize) -> Vec<u64> {
        self.weights[0].iter().map(|weight| self.lost[class] / weight % (self.height + 1)).collect()
    }

    /// Visits the won positions that the claim calls lost, and then the lost ones that it misses.
    pub(super) fn compare(
        &self,
        claim: &Claim,
        meter: &mut Meter,
        visit: Misjudged,
    ) -> Result<(), Refusal> {
        let count = claim.game.count();
        meter.admit(Needs::at_least(self.positions / 256, 0))?;
        let mut walk = Walk {
            solved: self,
            claim,
            cost: claim.expression.expr.cost(),
            meter,
            visit,
            top: claim.game.rules.narrowed(&vec![self.height; count]),
            stacks: vec![0; count],
            ranges: vec![[0; 2]; count + 1],
            points: Points::new(count),
            is_claimed: vec![false; self.lost.len()],
        };
        walk.run().break_value().unwrap_or(Ok(()))
    }
}

/// It breaks when the visitor has seen enough, or with a refusal.
type Flow = ControlFlow<Result<(), Refusal>>;

fn flow<T>(result: Result<T, impl Into<Refusal>>) -> ControlFlow<Result<(), Refusal>, T> {
    result.map_or_else(|refusal| Break(Err(refusal.into())), Continue)
}

/// Finds the positions of a box that meet a claim in their own order.
struct Walk<'a> {
    solved: &'a SolvedBox,
    claim: &'a Claim,
    cost: u64,
    meter: &'a mut Meter,
    visit: Misjudged<'a>,
    top: Vec<u64>,
    stacks: Vec<u64>,
    ranges: Vec<[i64; 2]>,
    /// Those that wait for a full column.
    points: Points,
    is_claimed: Vec<bool>,
}

impl Walk<'_> {
    fn run(&mut self) -> Flow {
        self.fill(0)?;
        self.flush()?;
        for class in (0..self.solved.classes()).filter(|&class| !self.is_claimed[class]) {
            (self.visit)(&self.solved.lost_position(class), Outcome::Loss).map_break(Ok)?;
        }
        Continue(())
    }

    /// Tries every way to fill the stacks from `place` on, unless the claim's bounds rule them all out.
    fn fill(&mut self, place: usize) -> Flow {
        let count = self.stacks.len();
        let least = self.least(place) as i64;
        for (at, range) in self.ranges[..count].iter_mut().enumerate() {
            *range =
                if at < place { [self.stacks[at] as i64; 2] } else { [least, self.top[at] as i64] };
        }
        self.ranges[count] = [0, 1].map(|end| self.ranges[..count].iter().map(|it| it[end]).sum());
        flow(self.meter.spend(8 + 2 * self.cost))?;
        match self.claim.expression.expr.bounds(&self.ranges) {
            Some(bounds) if bounds.truth() == Some(false) => Continue(()),
            Some(bounds) if bounds.is_narrow && count - place <= 2 => self.queue(place),
            _ if place == count
                && flow(self.claim.game.rules.allows(&self.stacks))?
                && flow(self.claim.is_met_by(&self.stacks))? =>
            {
                self.judge(&self.stacks.clone())
            }
            _ if place == count => Continue(()),
            _ => self.each_height(place, Self::fill),
        }
    }

    fn least(&self, place: usize) -> u64 {
        if self.claim.game.is_sorted() && place > 0 { self.stacks[place - 1] } else { 0 }
    }

    fn each_height(&mut self, place: usize, next: impl Fn(&mut Self, usize) -> Flow) -> Flow {
        for height in self.least(place)..self.top[place] + 1 {
            self.stacks[place] = height;
            next(self, place + 1)?;
        }
        Continue(())
    }

    fn queue(&mut self, place: usize) -> Flow {
        if place < self.stacks.len() {
            return self.each_height(place, Self::queue);
        }
        self.points.push(self.stacks.iter().copied());
        if self.points.len == LANES { self.flush() } else { Continue(()) }
    }

    fn flush(&mut self) -> Flow {
        let expr = &self.claim.expression.expr;
        let mut stacks = Vec::new();
        flow(self.meter.spend(expr.cost_of_lanes(LANES) + 2 * LANES as u64))?;
        let mut met = self.points.meeting(expr);
        while met != 0 {
            stacks.clear();
            stacks.extend(self.points.stacks(met.trailing_zeros() as usize));
            self.judge(&stacks)?;
            met &= met - 1;
        }
        self.points.len = 0;
        Continue(())
    }

    /// For stacks that meet the claim.
    fn judge(&mut self, stacks: &[u64]) -> Flow {
        flow(self.meter.spend(32 + 2 * self.solved.weights.len() as u64))?;
        match self.solved.class_of(stacks) {
            Some(class) => self.is_claimed[class] = true,
            None if !flow(self.claim.game.rules.allows(stacks))? => {}
            None => (self.visit)(stacks, Outcome::Win).map_break(Ok)?,
        }
        Continue(())
    }
}
