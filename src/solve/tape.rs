//! Runs a recurrence pile by pile, and proves its period by a repeated window.
//!
//! A pile's row depends only on the `depth` rows before it, and in the same way for every pile
//! from `depth` on. So once a window of `depth` rows recurs, all that followed it recurs for ever.

use alloc::vec::Vec;

use crate::budget::Meter;
use crate::period::Period;
use crate::refusal::{Limit, Refusal};

/// Rows per search for a period, at first. It doubles from there.
const FIRST_SEARCH: usize = 64;
/// About how many steps pass between two looks at the budget.
const BATCH: usize = 1 << 16;

/// A rule that gives each pile a row of cells from the rows before it.
pub(crate) trait Recurrence {
    type Cell: Copy + Eq + Into<u64>;

    /// How many rows back the rule looks: the largest take.
    fn depth(&self) -> usize;

    /// The number of cells in a row.
    fn width(&self) -> usize {
        1
    }

    /// The most steps that a row may cost, roughly.
    fn row_cost(&self) -> usize;

    /// Appends rows until there are `rows` of them, and returns the steps that it took.
    fn extend(&mut self, cells: &mut Vec<Self::Cell>, rows: usize) -> u64;
}

/// The rows of the piles 0, 1, 2, ... as far as they have been needed.
pub(crate) struct Tape<R: Recurrence> {
    recurrence: R,
    cells: Vec<R::Cell>,
    /// The least period of whole rows, once it is proven.
    period: Option<Period>,
    meter: Meter,
}

impl<R: Recurrence> Tape<R> {
    pub(crate) fn new(recurrence: R, meter: Meter) -> Self {
        Self { recurrence, cells: Vec::new(), period: None, meter }
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.len() / self.recurrence.width()
    }

    pub(crate) fn depth(&self) -> usize {
        self.recurrence.depth()
    }

    pub(crate) fn cell(&self, pile: usize, column: usize) -> R::Cell {
        self.cells[pile * self.recurrence.width() + column]
    }

    /// Solves every pile below `rows`, or as many as the budget allows.
    pub(crate) fn extend_to(&mut self, rows: usize) -> Result<(), Limit> {
        let width = self.recurrence.width();
        let room = self.cells.capacity().saturating_add(self.meter.room_for::<R::Cell>());
        let affordable = rows.min(room / width);
        self.meter.reserve(&mut self.cells, affordable * width)?;
        while self.rows() < affordable {
            let steps = self.meter.steps_left().min(BATCH as u64) as usize;
            if steps == 0 {
                return Err(Limit::Steps);
            }
            let next = affordable.min(self.rows() + steps.div_ceil(self.recurrence.row_cost()));
            let spent = self.recurrence.extend(&mut self.cells, next);
            // Rows that are done stay good. An overdraft shows when more are wanted.
            self.meter.spend(spent).ok();
        }
        if affordable < rows { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Doubles the tape until it holds `pile` or proves a period. Returns the period in that case.
    pub(crate) fn reach(&mut self, pile: usize) -> Result<Option<Period>, Refusal> {
        while pile >= self.rows() {
            if self.period.is_some() {
                return Ok(self.period);
            }
            let before = self.rows();
            let extended = self.extend_to(before.saturating_mul(2).max(FIRST_SEARCH));
            match extended {
                Err(limit) if self.rows() == before => {
                    return Err(limit.after(before as u64, "piles"));
                }
                _ => self.period = self.find_period(),
            }
        }
        Ok(None)
    }

    /// The least period of whole rows. The tape then holds `depth` rows past its end.
    pub(crate) fn prove(&mut self) -> Result<Period, Refusal> {
        Ok(self.reach(usize::MAX)?.expect("no tape holds usize::MAX rows"))
    }

    /// Finds the nearest earlier copy of the last window, then where the repetition starts.
    fn find_period(&self) -> Option<Period> {
        let width = self.recurrence.width();
        let window = self.depth().checked_mul(width)?;
        let shift = nearest_copy(&self.cells, window, width)?;
        let mut pairs = self.cells.iter().zip(&self.cells[shift..]);
        let start = pairs.rposition(|(a, b)| a != b).map_or(0, |cell| cell / width + 1);
        Some(Period { start: start as u64, length: (shift / width) as u64 })
    }
}

/// The least multiple of `stride` by which the last `window` cells also occur earlier.
///
/// A rolling hash keeps the search linear. It only nominates: cells are compared in full.
fn nearest_copy<C: Copy + Eq + Into<u64>>(
    cells: &[C],
    window: usize,
    stride: usize,
) -> Option<usize> {
    // Odd, so no cell is ever shifted out of the hash; small, so a step needs no multiplier.
    const BASE: u64 = 5;
    let roll = |hash: u64, cell: u64| hash.wrapping_mul(BASE).wrapping_add(cell);

    let at = cells.len().checked_sub(window)?;
    let last = &cells[at..];
    let wanted = last.iter().rev().fold(0, |hash, &cell| roll(hash, cell.into()));
    let weight = last.iter().fold(1, |weight, _| roll(weight, 0));
    let mut hash = wanted;
    for (from, (&enters, &leaves)) in cells.iter().zip(&cells[window..]).enumerate().rev() {
        hash = roll(hash, enters.into().wrapping_sub(weight.wrapping_mul(leaves.into())));
        if hash == wanted && from % stride == 0 && cells[from..from + window] == *last {
            return Some(at - from);
        }
    }
    None
}
