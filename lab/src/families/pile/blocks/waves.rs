//! The value of each free bit after any number of rounds.
//!
//! A bit is the rival of at most one other, so a round permutes the free bits. All the bits of one
//! cycle show the same periodic **wave**, each shifted and perhaps negated.

use num_bigint::BigUint;

use super::round::{Round, Source};
use super::rule::Offsets;
use crate::support::{Limit, Meter, Natural, Set};

pub(super) struct Waves {
    /// The least period of each wave, one after another.
    values: Vec<bool>,
    /// For each offset.
    places: Vec<Place>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    first: u32,
    /// The least period of the wave, or 0 for an offset that has none.
    period: u32,
    shift: u32,
    is_negated: bool,
}

impl Waves {
    /// `base` is the real block before the first round.
    pub(super) fn new(round: &Round, base: &Offsets, meter: &mut Meter) -> Result<Self, Limit> {
        let free = round.free_offsets().count() as u64;
        meter.spend(free * 8 * (round.lengths.len() as u64 + 1))?;
        meter.claim(16 * free)?;
        let offsets = round.free_offsets().last().map_or(0, |last| last + 1);
        let mut waves =
            Self { values: Vec::new(), places: meter.filled(Place::default(), offsets)? };
        for start in round.free_offsets() {
            if waves.places[start as usize].period == 0 {
                waves.add_cycle(round, base, start);
            }
        }
        Ok(waves)
    }

    fn add_cycle(&mut self, round: &Round, base: &Offsets, start: u64) {
        // After n rounds, `start` has the value that its n-th source has now.
        let mut cycle = Vec::new();
        let mut next = (start as u32, false);
        while cycle.is_empty() || next != cycle[0] {
            cycle.push(next);
            let Source::Free { offset, is_negated } =
                round.source(round.lengths.len() - 1, next.0.into())
            else {
                unreachable!("in a proven round, a free bit comes back free");
            };
            next = (offset as u32, next.1 != is_negated);
        }
        let wave = Vec::from_iter(
            cycle.iter().map(|&(offset, sign)| base.contains(offset.into()) != sign),
        );
        let repeats = |&period: &usize| {
            wave.len() % period == 0 && wave[period..] == wave[..wave.len() - period]
        };
        let period = (1..wave.len()).find(repeats).unwrap_or(wave.len());
        for (shift, (offset, is_negated)) in (0..).zip(cycle) {
            let first = self.values.len() as u32;
            let period = period as u32;
            self.places[offset as usize] = Place { first, period, shift, is_negated };
        }
        self.values.extend(&wave[..period]);
    }

    /// The value of a source. `rounds` gives the number of past rounds, modulo its argument.
    pub(super) fn value(&self, source: Source, rounds: impl Fn(u64) -> u64) -> bool {
        match source {
            Source::Fixed(value) => value,
            Source::Free { offset, is_negated } => {
                let place = self.places[offset as usize];
                let phase = (rounds(place.period.into()) as u32 + place.shift) % place.period;
                self.values[(place.first + phase) as usize] ^ place.is_negated ^ is_negated
            }
        }
    }

    /// The least number of rounds after which every wave repeats.
    pub(super) fn period(&self) -> Natural {
        let periods = Set::from_iter(self.places.iter().map(|place| u64::from(place.period)));
        periods.iter().fold(Natural(BigUint::ONE), |multiple, period| {
            let mut divisor = period;
            let mut rest = multiple.remainder(period);
            while rest > 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            Natural(multiple.0 * (period / divisor))
        })
    }
}
