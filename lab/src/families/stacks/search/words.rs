//! Finds the lost positions of a box by words, a line at a time.
//!
//! Earlier lines show some positions of a line to be won. The least of the others is lost, and makes more
//! of them won, and so on.

use itertools::Itertools;

use super::bands::in_bands;
use super::grid::{Grid, is_zero};
use super::line::{CHUNK, Shape, Word};
use super::pass::Pass;
use super::plan::{End, Plan, Shift, Step};
use crate::families::stacks::StackRules;
use crate::families::stacks::move_list::MoveList;
use crate::support::{Meter, Needs, Refusal};

/// A line takes in a further axis if it then has at most so many chunks.
const MAX_CHUNKS: usize = 256;

/// Some lost positions that differ in one stack.
pub(crate) struct Lost<'a> {
    /// The position that bit 0 stands for.
    pub(crate) stacks: &'a mut [u64],
    /// Each further bit adds a token to this stack.
    pub(crate) along: usize,
    pub(crate) word: u64,
}

impl Lost<'_> {
    #[inline]
    pub(crate) fn for_each(self, mut visit: impl FnMut(&[u64])) {
        let Self { stacks, along, mut word } = self;
        let first = stacks[along];
        while word != 0 {
            stacks[along] = first + u64::from(word.trailing_zeros());
            visit(stacks);
            word &= word - 1;
        }
        stacks[along] = first;
    }
}

pub(crate) struct Words {
    pub(super) grid: Grid,
    pub(super) plan: Plan,
    pub(super) shape: Shape,
    /// Under misère, a position that has none of these takes is won. Each has the planes that it crosses.
    pub(super) least_takes: Vec<(usize, Step)>,
}

/// The shape of a line, and its number of axes. The larger it is, the less each word costs.
fn shape_of(grid: &Grid) -> (Shape, usize) {
    let (outer, &[rows, heights]) = grid.sides.split_last_chunk().expect("a grid has two axes");
    let plane = Shape::new(rows, heights);
    if plane.chunks > MAX_CHUNKS {
        return (Shape::new(1, heights), 1);
    }
    let Some((&planes, before)) = outer.split_last() else { return (plane, 2) };
    // Nothing but a single token may lead from plane to plane.
    let is_simple =
        |vector: &Vec<u64>| vector[before.len()] == 0 || vector.iter().sum::<u64>() == 1;
    let suits = grid
        .cones
        .iter()
        .all(|cone| cone.fixed[before.len()] == 0 && cone.generators.iter().all(is_simple));
    match suits && planes.saturating_mul(plane.chunks as u64) <= MAX_CHUNKS as u64 {
        true => (Shape { planes: planes as usize, ..plane }, 3),
        false => (plane, 2),
    }
}

impl Words {
    /// It is none for a game that this search cannot take. If it `keeps_order`, it visits in lexicographic order.
    pub(crate) fn new(
        rules: &StackRules,
        top: &[u64],
        keeps_order: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Refusal> {
        let grid = Grid::new(rules, top, keeps_order, meter)?;
        // With gaps, a take that fits may still be no move.
        let Some(grid) = grid.filter(|grid| !(grid.has_gaps && rules.is_misere())) else {
            return Ok(None);
        };
        let (shape, inner_axes) = shape_of(&grid);
        let plan = Plan::new(&grid, inner_axes, None);
        let least = grid.cones.iter().flat_map(|cone| match is_zero(&cone.fixed) {
            true => &cone.generators[..],
            false => std::slice::from_ref(&cone.fixed),
        });
        let crossed =
            |take: &Vec<u64>| if inner_axes == 3 { take[take.len() - 3] as usize } else { 0 };
        let least_takes = least
            .map(|it| (crossed(it), plan.step(it)))
            .sorted_by_key(|(planes, it)| (*planes, it.shift))
            .collect();
        Ok(Some(Self { grid, plan, shape, least_takes }))
    }

    pub(super) fn along(&self) -> usize {
        self.grid.along()
    }

    /// The cones that can stay within a line.
    pub(super) fn inner_ends(&self) -> impl Iterator<Item = &End> {
        self.plan.ends.iter().filter(|end| end.fixed.lines == 0)
    }

    /// A bound on the lost positions of a row that are not found all at once, if the moves give a small one.
    fn lost_in_row(&self) -> Option<usize> {
        let ray = |end: &End| {
            Some(end.fixed.shift[1] + end.inner.shifts.iter().find(|it| it[0] == 0)?[1])
        };
        let by_rays = self.inner_ends().filter(|end| end.fixed.shift[0] == 0).filter_map(ray).min();
        let stays = |end: &End| {
            end.fixed.shift != [0; 2] || end.inner.spans_planes || !end.inner.shifts.is_empty()
        };
        if self.inner_ends().any(stays) { by_rays } else { Some(0) }
    }

    pub(crate) fn needs(&self) -> Needs {
        let Self { plan, shape, .. } = self;
        let passes = |generator: &Shift| match generator {
            [0, 1] | [1, 0] => 0,
            _ => 2 * shape.multiples(*generator).count(),
        };
        let closing: usize = plan
            .ends
            .iter()
            .map(|end| &end.inner)
            .dedup()
            .flat_map(|it| &it.shifts)
            .map(passes)
            .sum();
        let joins = (plan.nodes.len() + plan.ends.len() + closing) as u64;
        let chunks = (shape.chunks * shape.planes) as u64;
        let words = ((shape.planes * shape.rows) as u64).saturating_mul(shape.words as u64);
        let solving = words.saturating_mul(self.lost_in_row().unwrap_or(0).max(1) as u64) / 4;
        let each = (joins.saturating_mul(chunks) / 3).saturating_add(4 + solving);
        let bytes =
            plan.kept_lines().saturating_add(8).saturating_mul(chunks).saturating_mul(CHUNK as u64);
        let is_known = self.lost_in_row().is_some() && !self.grid.has_gaps;
        (if is_known { Needs::exactly } else { Needs::at_least })(
            plan.lines().saturating_mul(each),
            bytes,
        )
    }

    /// Visits the lost positions, and returns the number of all positions.
    pub(crate) fn visit(
        &self,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Lost),
    ) -> Result<u64, Refusal> {
        meter.admit(self.needs())?;
        meter.temporary(|meter| match self.shape.bits {
            16 => self.visit_by::<u16, 16>(meter, visit),
            32 => self.visit_by::<u32, 8>(meter, visit),
            _ => self.visit_by::<u64, 4>(meter, visit),
        })
    }

    fn visit_by<W: Word, const LANES: usize>(
        &self,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Lost),
    ) -> Result<u64, Refusal> {
        let needs = self.needs();
        let lines = self.plan.lines();
        let mut countdown = meter.prepay(needs.steps, lines)?;
        if needs.is_enough
            && meter.temporary(|meter| in_bands::<W, LANES>(self, meter, &mut countdown, visit))?
        {
            return Ok(self.grid.positions());
        }
        let mut pass = Pass::<W, LANES>::new(self, &self.plan, meter)?;
        let mut unpaid = (!needs.is_enough).then_some(meter);
        let mut gaps = 0;
        for part in self.parts(lines) {
            gaps += pass.walk(part, unpaid.as_deref_mut(), visit)?;
            countdown.advance(part)?;
        }
        Ok(self.grid.positions() - gaps)
    }

    /// So many lines, in parts that each take a millisecond or so.
    pub(super) fn parts(&self, lines: u64) -> impl Iterator<Item = u64> + use<> {
        let most = ((1 << 18) / (self.needs().steps / self.plan.lines())).max(1);
        (0..lines).step_by(most as usize).map(move |done| most.min(lines - done))
    }

    /// The lost options of the top of the box, in ascending order. It keeps no table of the box.
    pub(crate) fn lost_options(&self, meter: &mut Meter) -> Result<Vec<Vec<u64>>, Refusal> {
        let Grid { top, places, cones, .. } = &self.grid;
        let take_at =
            |stacks: &[u64], axis: usize| places[axis].map_or(0, |at| top[at] - stacks[at]);
        // Most words differ from the top in an axis that a cone takes only its fixed part from.
        let rigid = |generators: &[Vec<u64>]| {
            Vec::from_iter(
                (0..places.len() - 1).filter(|&axis| generators.iter().all(|it| it[axis] == 0)),
            )
        };
        let cones = Vec::from_iter(cones.iter().map(|cone| (cone, rigid(&cone.generators))));
        let mut list = MoveList::new(meter);
        let mut listed = Ok(());
        let mut take = vec![0; places.len()];
        self.visit(meter, &mut |Lost { stacks, along, word }| {
            for (cone, rigid) in &cones {
                if rigid.iter().all(|&axis| take_at(stacks, axis) == cone.fixed[axis]) {
                    Lost { stacks, along, word }.for_each(|next| {
                        take.iter_mut()
                            .enumerate()
                            .for_each(|(axis, take)| *take = take_at(next, axis));
                        if !is_zero(&take) && cone.holds(&mut take) {
                            listed = listed.and_then(|()| list.push(next.to_vec()));
                        }
                    });
                }
            }
        })?;
        list.finish(listed)
    }
}
