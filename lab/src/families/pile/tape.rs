//! Runs a recurrence within a budget, until it reaches the pile that is wanted or proves a period.

use marbles::Period;
use marbles::internals::proof::repeat::find_period;

use crate::support::{Limit, Meter, Natural, Refusal};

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
}

impl<R: Recurrence> Tape<R> {
    pub(crate) fn new(recurrence: R) -> Self {
        Self { recurrence, cells: Vec::new(), period: None }
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.len() / self.recurrence.width()
    }

    fn depth(&self) -> usize {
        self.recurrence.depth()
    }

    pub(crate) fn recurrence(&self) -> &R {
        &self.recurrence
    }

    pub(crate) fn cells(&self) -> &[R::Cell] {
        &self.cells
    }

    pub(crate) fn cell(&self, pile: usize, column: usize) -> R::Cell {
        self.cells[pile * self.recurrence.width() + column]
    }

    pub(crate) fn row(&self, pile: usize) -> &[R::Cell] {
        &self.cells[pile * self.recurrence.width()..][..self.recurrence.width()]
    }

    /// Solves every pile below `rows`, or as many as the budget allows.
    fn extend_to(&mut self, rows: usize, meter: &mut Meter) -> Result<(), Limit> {
        let width = self.recurrence.width();
        let room = self.cells.capacity().saturating_add(meter.room_for::<R::Cell>());
        let affordable = rows.min(room / width);
        meter.reserve(&mut self.cells, affordable * width)?;
        while self.rows() < affordable {
            let steps = meter.steps_left().min(BATCH as u64) as usize;
            if steps == 0 {
                return Err(Limit::Steps);
            }
            let next = affordable.min(self.rows() + steps.div_ceil(self.recurrence.row_cost()));
            let spent = self.recurrence.extend(&mut self.cells, next);
            // If this batch overdrew the budget its rows are still good. The next one is refused.
            if meter.spend(spent) == Err(Limit::Cancelled) {
                return Err(Limit::Cancelled);
            }
        }
        if affordable < rows { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Doubles the tape until it holds `pile` or proves a period. Returns the period in that case.
    fn reach(&mut self, pile: usize, meter: &mut Meter) -> Result<Option<Period>, Refusal> {
        while pile >= self.rows() {
            if self.period.is_some() {
                return Ok(self.period);
            }
            let before = self.rows();
            // Going far past the pile would take what the rest of the question needs.
            let enough = pile.saturating_add(1).max(before + before / 4);
            let extended =
                self.extend_to(before.saturating_mul(2).min(enough).max(FIRST_SEARCH), meter);
            match extended {
                Err(limit) if limit == Limit::Cancelled || self.rows() == before => {
                    return Err(limit.before_period(self.rows() as u64));
                }
                _ => self.period = find_period(&self.cells, self.depth(), self.recurrence.width()),
            }
        }
        Ok(None)
    }

    /// The least period of whole rows. The tape then holds `depth` rows past its end.
    pub(crate) fn prove(&mut self, meter: &mut Meter) -> Result<Period, Refusal> {
        Ok(self.reach(usize::MAX, meter)?.expect("no tape holds usize::MAX rows"))
    }

    /// A pile on the tape that has the same row as `pile`, and the same rows within one take.
    pub(crate) fn locate(&mut self, pile: &Natural, meter: &mut Meter) -> Result<usize, Refusal> {
        let direct = pile.to_u64().and_then(|pile| pile.try_into().ok()).unwrap_or(usize::MAX);
        let Some(Period { start, length }) = self.reach(direct, meter)? else { return Ok(direct) };
        let start = start + self.depth() as u64;
        Ok(pile.in_first_round(Period { start, length }) as usize)
    }

    /// The least period of the values that `read` takes from each row's first cell.
    pub(crate) fn period_of<T: PartialEq>(
        &mut self,
        read: impl Fn(R::Cell) -> T,
        meter: &mut Meter,
    ) -> Result<Period, Refusal> {
        let known = self.prove(meter)?;
        let agree = |pile: u64, shift: u64| {
            read(self.cell(pile as usize, 0)) == read(self.cell((pile + shift) as usize, 0))
        };
        Ok(least_period(known, agree))
    }
}

/// The least period, given some period and whether a pile's term recurs after a shift.
pub(crate) fn least_period(known: Period, agree: impl Fn(u64, u64) -> bool) -> Period {
    // The least period divides every other, so it is reached by dividing out primes.
    let mut length = known.length;
    for prime in prime_factors(known.length) {
        let shorter = length / prime;
        if (known.start..known.start + length - shorter).all(|pile| agree(pile, shorter)) {
            length = shorter;
        }
    }
    let start = (0..known.start).rfind(|&pile| !agree(pile, length)).map_or(0, |pile| pile + 1);
    Period { start, length }
}

/// The prime factors, each as often as it divides.
fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    let mut factor = 2;
    std::iter::from_fn(move || {
        while !number.is_multiple_of(factor) && factor * factor <= number {
            factor += 1;
        }
        let prime = if number.is_multiple_of(factor) { factor } else { number };
        number /= prime;
        (prime > 1).then_some(prime)
    })
}
