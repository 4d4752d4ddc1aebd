//! A box of Circular Nim as axes and windows, and the searches over it.

use marbles::Outcome;

use super::bit_search::BitSearch;
use super::reach::Plan;
use crate::engine::quantity::Score;
use crate::families::stacks::boxes::{Measure, Table, check_searched};
use crate::support::{Limit, Meter, Needs, Refusal};

/// Each stack that is not empty is an axis. The search needs two, so axes of one height make up for any lack.
pub(super) struct Shape {
    /// The place of each axis's stack.
    places: Vec<Option<usize>>,
    /// The number of heights of each.
    sides: Vec<u64>,
    /// A mask of the axes of each window.
    windows: Vec<u64>,
    count: usize,
    positions: u64,
}

impl Shape {
    /// If the order of a visit does not matter, the axes are put in the one that is fastest.
    pub(super) fn new(top: &[u64], window: usize, keeps_order: bool) -> Result<Self, Refusal> {
        check_searched(top.len())?;
        let mut filled = Vec::from_iter((0..top.len()).filter(|&place| top[place] > 0));
        let positions =
            top.iter().try_fold(1_u64, |size, height| size.checked_mul(height.checked_add(1)?));
        // That also keeps the axes below 64.
        let positions = positions.filter(|&size| size < 1 << 60).ok_or(Limit::Size)?;
        if !keeps_order && !filled.is_empty() {
            // The tallest stack goes first, since the tables leave that axis out. The next goes last, to fill the words.
            filled.sort_by_key(|&place| top[place]);
            filled.rotate_right(1);
        }
        let padding = std::iter::repeat_n(None, 2_usize.saturating_sub(filled.len()));
        let places = Vec::from_iter(padding.chain(filled.iter().copied().map(Some)));
        // A window that starts at an empty stack offers nothing that the next one does not.
        let mask = |&start: &usize| {
            let holds = |place: usize| (place + top.len() - start) % top.len() < window;
            places.iter().rfold(0, |mask, place| mask << 1 | u64::from(place.is_some_and(holds)))
        };
        let windows = filled.iter().map(mask).collect();
        let sides = places.iter().map(|place| place.map_or(1, |place| top[place] + 1)).collect();
        Ok(Self { places, sides, windows, count: top.len(), positions })
    }

    fn bit_search(&self) -> Result<BitSearch<'_>, Limit> {
        BitSearch::new(&self.sides, &self.windows)
    }

    /// For a search of the lost positions, and for other work that takes `steps` meanwhile.
    pub(super) fn needs(&self, steps: u64) -> Result<Needs, Limit> {
        self.bit_search()
            .map(|search| search.needs())
            .map(|needs| Needs { steps: needs.steps.max(steps), ..needs })
    }

    /// Visits the lost positions, in lexicographic order of the axes.
    pub(super) fn visit_lost(
        &self,
        is_misere: bool,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Refusal> {
        let search = self.bit_search()?;
        meter.admit(search.needs())?;
        let mut countdown = meter.prepay(search.needs().steps, search.lines)?;
        // Under misère the empty position is won, and nothing else changes.
        let left_out = |line, leave_out: &mut dyn FnMut(usize, usize)| {
            if is_misere && line == 0 {
                leave_out(0, 0);
            }
        };
        let mut stacks = vec![0; self.count];
        let lost = |outer: &[u64], inner: [u64; 2]| {
            for (place, &height) in self.places.iter().zip(outer.iter().chain(&inner)) {
                place.iter().for_each(|&place| stacks[place] = height);
            }
            visit(&stacks);
        };
        Ok(search.pass(meter, &mut countdown, left_out, lost)?)
    }

    pub(super) fn table(
        self,
        measure: Measure,
        is_misere: bool,
        meter: &mut Meter,
    ) -> Result<Table, Refusal> {
        let values = match measure {
            Measure::Grundy => self.grundy_values(meter)?,
            _ => self.scores(is_misere, meter)?,
        };
        Ok(Box::new(move |stacks| {
            let heights = self.places.iter().map(|place| place.map_or(0, |place| stacks[place]));
            let value = values[self.index(heights)];
            if measure == Measure::Outcome { Score(value).is_won().into() } else { value }
        }))
    }

    fn index(&self, heights: impl Iterator<Item = u64>) -> usize {
        heights.zip(&self.sides).fold(0, |index, (height, side)| index * side + height) as usize
    }

    /// Each pass leaves out the positions that have a value, and those that are then lost get the next.
    fn grundy_values(&self, meter: &mut Meter) -> Result<Vec<u32>, Refusal> {
        let search = self.bit_search()?;
        // No value is above the number of tokens.
        let passes = 1 + self.sides.iter().map(|side| side - 1).sum::<u64>();
        let Needs { steps, memory, .. } = search.needs();
        let steps = steps
            .saturating_add(self.positions / 3)
            .saturating_mul(passes)
            .saturating_add(8 * self.positions);
        meter.admit(Needs::exactly(steps, memory.saturating_add(4 * self.positions)))?;
        let mut countdown = meter.prepay(steps, passes * search.lines)?;
        let mut values = meter.filled(u32::MAX, self.positions)?;
        let cells = std::cell::Cell::from_mut(&mut values[..]).as_slice_of_cells();
        let length = (self.positions / search.lines) as usize;
        let heights = self.sides[self.sides.len() - 1] as usize;
        let mut left = self.positions;
        for value in (0..).take_while(|&value| u64::from(value) < passes) {
            let left_out = |line: u64, leave_out: &mut dyn FnMut(usize, usize)| {
                for (row, cells) in
                    cells[line as usize * length..][..length].chunks(heights).enumerate()
                {
                    (0..heights)
                        .filter(|&at| cells[at].get() < value)
                        .for_each(|at| leave_out(row, at));
                }
            };
            let lost = |outer: &[u64], inner: [u64; 2]| {
                cells[self.index(outer.iter().copied().chain(inner))].set(value);
                left -= 1;
            };
            search.pass(meter, &mut countdown, left_out, lost)?;
            if left == 0 {
                break;
            }
        }
        Ok(values)
    }

    /// One pass, in which a window's join is the best score that it offers.
    fn scores(&self, is_misere: bool, meter: &mut Meter) -> Result<Vec<u32>, Refusal> {
        let plan = Plan::new(&self.sides, &self.windows, 1)?;
        let steps = self.positions.saturating_mul(2 + plan.tables());
        meter.admit(Needs::exactly(
            steps,
            self.positions.saturating_add(plan.cells() as u64).saturating_mul(4),
        ))?;
        let mut countdown = meter.prepay(steps, self.positions)?;
        let mut values = meter.filled(0, self.positions)?;
        let mut cells = meter.temporary(|meter| plan.tables_for(0, meter))?;
        let mut walk = plan.walk(&mut cells, 0);
        for value in &mut values {
            walk.gather(u32::max);
            let best = plan.ends.iter().flatten().map(|&node| walk.line(node)[0].get()).max();
            *value =
                best.filter(|&best| best > 0).unwrap_or(Score::ended(Outcome::win_if(is_misere)).0);
            let offered = Score(*value).before().0;
            walk.cells_at(0).for_each(|cell| cell.set(cell.get().max(offered)));
            countdown.advance(1)?;
            walk.advance();
        }
        Ok(values)
    }
}
