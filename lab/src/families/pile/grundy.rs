//! Grundy values: each is the mex (least excluded value) of the values that its takes lead to.

use marbles::Period;

use super::Rules;
use super::tape::{Recurrence, Tape};
use crate::support::{Meter, Natural, Refusal, Set};

/// The Grundy values of one rule set under normal play.
pub(super) trait Values: Send + Sync {
    fn locate(&mut self, pile: &Natural, meter: &mut Meter) -> Result<usize, Refusal>;

    /// The value of a located pile, when the take of that rank (0 for the smallest) is banned.
    fn get(&self, pile: usize, ban: Option<usize>) -> u64;

    /// The bytes of the values so far.
    fn bytes(&self) -> u64;

    /// The least period over fresh piles.
    fn period(&mut self, meter: &mut Meter) -> Result<Period, Refusal>;

    /// The least period over all piles and bans.
    fn period_of_rows(&mut self, meter: &mut Meter) -> Result<Period, Refusal>;
}

/// Picks the fastest recurrence that suits the rules.
pub(super) fn values(rules: &Rules, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
    let takes = rules.takes();
    // No value exceeds the number of takes.
    let values = takes.len() + 1;
    Ok(if rules.is_no_repeat() {
        let counts = meter.filled(0, values)?;
        Box::new(Tape::new(PerBan { takes: takes.clone(), counts }))
    } else if values <= u8::BITS.into() {
        Box::new(Tape::new(OneHot { takes: takes.iter().map(|take| take as usize).collect() }))
    } else {
        // Tiny tables of two threads could share a cache line, which halves the speed of a sweep.
        let counts = meter.filled(0, values.max(64))?;
        let missing = meter.filled(u64::MAX, values.div_ceil(64).max(32))?;
        Box::new(Tape::new(Sliding { takes: takes.clone(), counts, missing, lowest: 0 }))
    })
}

/// A recurrence whose cells hold Grundy values.
trait Mex: Recurrence<Cell: Send + Sync> + Send + Sync {
    fn value(cell: Self::Cell) -> u64 {
        cell.into()
    }

    fn column(_ban: usize) -> usize {
        0
    }
}

impl<R: Mex> Values for Tape<R> {
    fn locate(&mut self, pile: &Natural, meter: &mut Meter) -> Result<usize, Refusal> {
        Tape::locate(self, pile, meter)
    }

    fn get(&self, pile: usize, ban: Option<usize>) -> u64 {
        R::value(self.cell(pile, ban.map_or(0, R::column)))
    }

    fn bytes(&self) -> u64 {
        size_of_val(self.cells()) as u64
    }

    fn period(&mut self, meter: &mut Meter) -> Result<Period, Refusal> {
        self.period_of(|cell| cell, meter)
    }

    fn period_of_rows(&mut self, meter: &mut Meter) -> Result<Period, Refusal> {
        self.prove(meter)
    }
}

/// Up to seven takes. The value v is the byte 2^v, so a mex is an OR and then the lowest zero bit.
struct OneHot {
    takes: Vec<usize>,
}

impl Mex for OneHot {
    fn value(cell: u8) -> u64 {
        cell.trailing_zeros().into()
    }
}

impl Recurrence for OneHot {
    type Cell = u8;

    fn depth(&self) -> usize {
        self.takes[self.takes.len() - 1]
    }

    fn row_cost(&self) -> usize {
        1
    }

    fn extend(&mut self, cells: &mut Vec<u8>, rows: usize) -> u64 {
        const LANES: usize = 16;
        let mex = |seen: u8| !seen & seen.wrapping_add(1);
        let first = cells.len();
        cells.resize(rows, 0);
        // Piles closer than the smallest take do not depend on each other, so they share a vector.
        // Its further lanes are wrong, and the next step writes over them.
        let stride = self.takes[0].min(LANES);
        let mut pile = first;
        while pile < rows {
            if stride >= 3 && pile >= self.depth() && pile + LANES <= rows {
                let mut seen = [0; LANES];
                for take in &self.takes {
                    let options = &cells[pile - take..][..LANES];
                    seen = std::array::from_fn(|lane| seen[lane] | options[lane]);
                }
                cells[pile..][..LANES].copy_from_slice(&seen.map(mex));
                pile += stride;
            } else {
                let options = self.takes.iter().map_while(|&take| pile.checked_sub(take));
                cells[pile] = mex(options.fold(0, |seen, left| seen | cells[left]));
                pile += 1;
            }
        }
        (rows - first) as u64
    }
}

/// Any takes. From one pile to the next, each run of takes gains one option and loses one.
struct Sliding {
    takes: Set,
    /// How many options have each value.
    counts: Vec<u32>,
    /// A bit for each value that no option has.
    missing: Vec<u64>,
    /// No word of `missing` before this one has a bit.
    lowest: usize,
}

impl Mex for Sliding {}

impl Recurrence for Sliding {
    type Cell = u32;

    fn depth(&self) -> usize {
        self.takes.largest() as usize
    }

    fn row_cost(&self) -> usize {
        2 * self.takes.runs().len()
    }

    fn extend(&mut self, cells: &mut Vec<u32>, rows: usize) -> u64 {
        let mut steps = 0;
        for pile in cells.len()..rows {
            let value_after =
                |take: u64| pile.checked_sub(take as usize).map(|left| cells[left] as usize);
            for &(first, last) in self.takes.runs() {
                let Some(gained) = value_after(first) else { break };
                self.counts[gained] += 1;
                self.missing[gained / 64] &= !(1 << (gained % 64));
                if let Some(lost) = value_after(last + 1) {
                    self.counts[lost] -= 1;
                    // A branch here would often be mispredicted.
                    let is_gone = self.counts[lost] == 0;
                    self.missing[lost / 64] |= u64::from(is_gone) << (lost % 64);
                    if lost / 64 < self.lowest && is_gone {
                        self.lowest = lost / 64;
                    }
                }
                steps += 2;
            }
            while self.missing[self.lowest] == 0 {
                self.lowest += 1;
                steps += 1;
            }
            cells.push(self.lowest as u32 * 64 + self.missing[self.lowest].trailing_zeros());
            steps += 1;
        }
        steps
    }
}

/// No-repeat. A row holds the fresh pile's value, then its value under each ban.
struct PerBan {
    takes: Set,
    counts: Vec<u32>,
}

impl Mex for PerBan {
    fn column(ban: usize) -> usize {
        1 + ban
    }
}

impl Recurrence for PerBan {
    type Cell = u32;

    fn depth(&self) -> usize {
        self.takes.largest() as usize
    }

    fn width(&self) -> usize {
        self.counts.len()
    }

    fn row_cost(&self) -> usize {
        2 * self.width()
    }

    fn extend(&mut self, cells: &mut Vec<u32>, rows: usize) -> u64 {
        let width = self.width();
        let first = cells.len() / width;
        cells.resize(rows * width, u32::MAX);
        for pile in first..rows {
            let (earlier, row) = cells[..(pile + 1) * width].split_at_mut(pile * width);
            self.counts.fill(0);
            for (column, left) in
                (1..).zip(self.takes.iter().map_while(|take| pile.checked_sub(take as usize)))
            {
                row[column] = earlier[left * width + column];
                self.counts[row[column] as usize] += 1;
            }
            let mex = self.counts.iter().take_while(|&&count| count > 0).count() as u32;
            // A ban lowers the mex only when it removes the one option with a smaller value.
            for cell in
                row.iter_mut().filter(|cell| **cell >= mex || self.counts[**cell as usize] > 1)
            {
                *cell = mex;
            }
        }
        ((rows - first) * self.row_cost()) as u64
    }
}
