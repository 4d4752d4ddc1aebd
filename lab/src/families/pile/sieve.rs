//! Solves a large set of takes with no ban, by sieving upwards from the lost piles.
//!
//! A pile is lost if no take leads to a lost one, so each lost pile strikes out those a take above it.
//! Sieving again without the lost piles gives those of Grundy value 1, and so on.

use crate::support::{Limit, Meter, Set};

/// How many bytes of a row are joined in a step.
const LANES: usize = 32;

/// The answers for the piles up to `last`.
pub(super) struct Sieve {
    pub(super) last: u64,
    /// A bit for each lost pile.
    lost: Vec<u8>,
    /// Empty unless they were asked for.
    pub(super) grundy: Vec<u32>,
}

enum Takes {
    /// Each take over 8, by its remainder. All of one list strike the same bit of their bytes.
    Listed([Vec<usize>; 8]),
    /// The set as a row of bits, shifted by each of 0 to 7. That is faster for a dense one.
    Rows([Vec<u8>; 8]),
}

impl Sieve {
    /// No take may be above `last`.
    pub(super) fn new(
        takes: &Set,
        last: u64,
        is_misere: bool,
        has_grundy: bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        meter.spend(last / 4 + takes.len())?;
        let bytes = last / 8 + 2;
        let mut settled = meter.filled(0_u8, bytes)?;
        let mut struck = meter.filled(0_u8, bytes)?;
        let grundy = meter.filled(0, if has_grundy { last + 1 } else { 0 })?;
        let smallest = takes.iter().next().unwrap_or(last + 1);
        let takes = Takes::new(takes, meter)?;
        let mut sieve = Self { last, lost: Vec::new(), grundy };
        let mut unsettled = last + 1;
        for value in 0.. {
            meter.spend(bytes)?;
            struck.copy_from_slice(&settled);
            // Under misère a pile that no take fits is won.
            let mut pile = if is_misere { smallest as usize } else { 0 };
            while pile as u64 <= last {
                let free = !struck[pile / 8] >> (pile % 8);
                if free & 1 == 0 {
                    pile += (free.trailing_zeros() as usize).min(8 - pile % 8);
                    continue;
                }
                settled[pile / 8] |= 1 << (pile % 8);
                sieve.grundy.get_mut(pile).into_iter().for_each(|cell| *cell = value);
                meter.spend(takes.strike(pile, &mut struck) as u64)?;
                (pile, unsettled) = (pile + 1, unsettled - 1);
            }
            if value == 0 {
                sieve.lost =
                    if has_grundy { settled.clone() } else { std::mem::take(&mut settled) };
            }
            if !has_grundy || unsettled == 0 {
                break;
            }
        }
        Ok(sieve)
    }

    /// About what it holds.
    pub(super) fn bytes(&self) -> u64 {
        (self.lost.len() + size_of_val(&self.grundy[..])) as u64
    }

    pub(super) fn is_lost(&self, pile: u64) -> bool {
        self.lost[pile as usize / 8] >> (pile % 8) & 1 == 1
    }
}

impl Takes {
    fn new(takes: &Set, meter: &mut Meter) -> Result<Self, Limit> {
        let bytes = takes.largest() / 8 + 2;
        if takes.len() <= bytes / LANES as u64 + 8 {
            meter.claim(16 * takes.len())?;
            let mut lists = <[Vec<usize>; 8]>::default();
            takes.iter().for_each(|take| lists[take as usize % 8].push(take as usize / 8));
            return Ok(Self::Listed(lists));
        }
        let mut rows = <[Vec<u8>; 8]>::default();
        for (shift, row) in (0..).zip(&mut rows) {
            *row = meter.filled(0, bytes)?;
            takes
                .iter()
                .for_each(|take| row[(take + shift) as usize / 8] |= 1 << ((take + shift) % 8));
        }
        Ok(Self::Rows(rows))
    }

    /// Sets the bit of each pile that is a take above this one, and returns the steps.
    fn strike(&self, pile: usize, struck: &mut [u8]) -> usize {
        match self {
            Self::Listed(lists) => {
                let mut steps = 1;
                for (start, list) in (pile..).zip(lists) {
                    let row = &mut struck[start / 8..];
                    let bit = 1 << (start % 8);
                    let fitting = list.partition_point(|&offset| offset < row.len());
                    list[..fitting].iter().for_each(|&offset| row[offset] |= bit);
                    steps += fitting;
                }
                steps
            }
            Self::Rows(rows) => {
                let pairs = struck[pile / 8..].iter_mut().zip(&rows[pile % 8]);
                let steps = 1 + pairs.len() / LANES;
                pairs.for_each(|(byte, takes)| *byte |= takes);
                steps
            }
        }
    }
}
