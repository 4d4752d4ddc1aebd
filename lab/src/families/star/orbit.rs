//! Applies the star again and again.

use std::fmt;

use super::vectors::MAX_DIMENSIONS;
use super::{Convention, Iterate, Vectors};
use crate::support::{Budget, Meter, Needs, Refusal, invalid};

/// Where the iterates stop changing inside the box. The count of steps belongs to that box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stable {
    /// The first iterate that comes back.
    pub iterate: Iterate,
    /// The number of steps to it.
    pub steps: u64,
    /// The other game of the 2-cycle, in which normal play always ends. Misère ends in a fixed point.
    pub partner: Option<Iterate>,
}

/// A game, its star, the star of that, and so on.
pub struct Orbit {
    /// The newest iterate comes first.
    latest: [Iterate; 3],
    steps: u64,
    convention: Convention,
    meter: Meter,
}

impl Orbit {
    /// Starts from `moves`, in the box of the positions whose coordinates are all below `below`.
    ///
    /// # Errors
    /// If `below` is 0, or the box would pass the budget.
    pub fn new(
        moves: &Vectors,
        below: u64,
        convention: Convention,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        if below == 0 {
            invalid!(OutOfRange, "the box is empty; its side must be at least 1");
        }
        let dimensions = moves.dimensions();
        let mut meter = Meter::new(budget);
        let rows = below.saturating_pow(dimensions as u32 - 1);
        let words = rows.saturating_mul(below.div_ceil(64));
        let memory = rows.saturating_mul(72).saturating_add(words.saturating_mul(3 * 8));
        meter.admit(Needs::at_least(rows.saturating_mul(below), memory))?;
        meter.spend(rows.saturating_mul(below))?;
        // While it works, a step keeps a few numbers for each row.
        meter.claim(rows.saturating_mul(72))?;

        let unused = MAX_DIMENSIONS - dimensions;
        let sides = std::array::from_fn(|axis| if axis < unused { 1 } else { below as usize });
        let mut empty = || meter.filled(0, words).map(|words| Iterate { dimensions, sides, words });
        let [mut first, second, third] = [empty()?, empty()?, empty()?];
        for vector in &moves.0 {
            let along = |axis: usize| {
                axis.checked_sub(unused).map_or(0..1, |i| {
                    *vector[i].start()..vector[i].end().saturating_add(1).min(below)
                })
            };
            for (plane, row) in along(0).flat_map(|plane| along(1).map(move |row| (plane, row))) {
                meter.spend(1 + along(2).end.saturating_sub(along(2).start))?;
                let start = first.at(plane as usize, row as usize);
                along(2).for_each(|column| {
                    first.words[start + column as usize / 64] |= 1 << (column % 64)
                });
            }
        }
        Ok(Self { latest: [first, second, third], steps: 0, convention, meter })
    }

    /// Takes one step, and returns the length of the cycle that it closes, if it closes one.
    fn step(&mut self) -> Result<Option<u64>, Refusal> {
        self.latest.rotate_right(1);
        let [new, last, before] = &mut self.latest;
        new.star_of(last, self.convention, &mut self.meter)
            .map_err(|limit| limit.after(self.steps, "iterates"))?;
        self.steps += 1;
        Ok(if new == last { Some(1) } else { (self.steps > 1 && new == before).then_some(2) })
    }

    /// The game after `steps` stars.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn iterate(mut self, mut steps: u64) -> Result<Iterate, Refusal> {
        while self.steps < steps {
            if let Some(cycle) = self.step()? {
                steps = self.steps + (steps - self.steps) % cycle;
            }
        }
        let [iterate, ..] = self.latest;
        Ok(iterate)
    }

    /// The iterates from the start on, until the next would come back or `most` stars are done. It
    /// also gives the length of the cycle, if that was reached.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn all(mut self, most: u64) -> Result<(Vec<Iterate>, Option<u64>), Refusal> {
        let mut iterates = Vec::new();
        loop {
            let bytes = size_of_val(&self.latest[0].words[..]) as u64;
            self.meter.claim(bytes).map_err(|limit| limit.after(self.steps, "iterates"))?;
            iterates.push(self.latest[0].clone());
            if self.steps == most {
                return Ok((iterates, None));
            }
            if let Some(cycle) = self.step()? {
                return Ok((iterates, Some(cycle)));
            }
        }
    }

    /// Iterates until a game comes back.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn stabilize(mut self) -> Result<Stable, Refusal> {
        loop {
            if let Some(cycle) = self.step()? {
                let [iterate, last, _] = self.latest;
                return Ok(Stable {
                    iterate,
                    steps: self.steps - cycle,
                    partner: (cycle == 2).then_some(last),
                });
            }
        }
    }
}

impl fmt::Debug for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Orbit").field("steps", &self.steps).finish_non_exhaustive()
    }
}
