//! The tables that a walk through a box keeps, in lexicographic order, of what each cone can reach.
//!
//! What some generators reach from p is what all but the last reach from p, joined with what all reach from
//! p less that last one. So each generator of a cone has a **node**, with a ring of the lines that it must
//! look back over. Cones that begin with the same generators share those nodes, and so few rings are large.

use hashbrown::HashMap;

use super::grid::{Grid, is_zero};

/// How far a vector moves within a plane: by rows, and by the heights of a row.
pub(super) type Shift = [usize; 2];

/// Where a vector leads back to.
pub(super) struct Step {
    /// So many lines earlier in the walk.
    pub(super) lines: usize,
    /// What it takes from the outer axes, packed as in a [`Place`].
    packed: u128,
    pub(super) shift: Shift,
}

/// The heights of the outer axes.
pub(super) struct Place {
    pub(super) heights: Vec<u64>,
    /// The same side by side, each with a set bit above it. A take that is too large borrows that bit.
    packed: u128,
    guards: u128,
}

impl Place {
    #[inline(always)]
    pub(super) fn has_room_for(&self, step: &Step) -> bool {
        self.packed.wrapping_sub(step.packed) & self.guards == self.guards
    }
}

pub(super) struct Node {
    /// Without one it joins the positions themselves.
    pub(super) parent: Option<usize>,
    /// A node that only remembers the positions has none.
    pub(super) generator: Option<Step>,
    /// The lines in its ring.
    pub(super) length: usize,
}

impl Node {
    /// Whether the line one generator back is the one that the present line takes the place of.
    #[inline(always)]
    pub(super) fn is_in_place(&self, generator: &Step) -> bool {
        generator.lines == self.length
    }

    #[inline(always)]
    pub(super) fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.length { 0 } else { slot + 1 }
    }

    /// The place in the ring of the line so many before the one at `slot`.
    #[inline(always)]
    pub(super) fn before(&self, slot: usize, lines: usize) -> usize {
        if slot >= lines { slot - lines } else { slot + self.length - lines }
    }
}

/// What is left of a cone after its nodes.
pub(super) struct End {
    /// It has none if it stays within a line.
    pub(super) node: Option<usize>,
    pub(super) fixed: Step,
    pub(super) inner: Inner,
}

/// The generators of a cone that stay within a line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Inner {
    /// Whether one leads from each plane to the next.
    pub(super) spans_planes: bool,
    pub(super) shifts: Vec<Shift>,
}

/// The last axes of a box make a **line**, which may be one position. The walk goes through the **outer** ones.
pub(super) struct Plan {
    /// Of the outer axes.
    pub(super) sides: Vec<u64>,
    /// How many heights of each the walk goes through.
    walked: Vec<u64>,
    /// What a token on each adds to a packed place, and one more.
    units: Vec<u128>,
    /// Each comes after its parent.
    pub(super) nodes: Vec<Node>,
    /// Those with the same inner generators are together, and those with none are last.
    pub(super) ends: Vec<End>,
}

impl Plan {
    /// The walk goes through only a `band` of the second axis, if one is given.
    pub(super) fn new(grid: &Grid, inner_axes: usize, band: Option<u64>) -> Self {
        let outer = grid.sides.len() - inner_axes;
        let sides = grid.sides[..outer].to_vec();
        let mut walked = sides.clone();
        band.into_iter().for_each(|band| walked[1] = band);
        // The box has fewer than 2^60 positions, so these fit.
        let mut units = vec![1];
        sides.iter().for_each(|side| {
            units.push(units[units.len() - 1] * 2 * u128::from(side.next_power_of_two()))
        });
        let mut plan = Self { sides, walked, units, nodes: Vec::new(), ends: Vec::new() };
        let mut shared = HashMap::new();
        for cone in &grid.cones {
            let fixed = plan.step(&cone.fixed);
            let (own, inner) = cone
                .generators
                .split_at(cone.generators.partition_point(|it| !is_zero(&it[..outer])));
            let remembers = (own.is_empty() && fixed.lines > 0).then_some(None);
            let mut node = None;
            for generator in own.iter().map(Some).chain(remembers) {
                node = Some(*shared.entry((node, generator)).or_insert_with(|| {
                    let generator = generator.map(|it| plan.step(it));
                    // A line cannot be shifted in place.
                    let length = generator
                        .as_ref()
                        .map_or(1, |it| it.lines + usize::from(it.shift != [0; 2]));
                    plan.nodes.push(Node { parent: node, generator, length });
                    plan.nodes.len() - 1
                }));
            }
            node.iter()
                .for_each(|&it| plan.nodes[it].length = plan.nodes[it].length.max(fixed.lines + 1));
            let shifts = Vec::from_iter(
                inner.iter().map(|it| plan.step(it).shift).filter(|&it| it != [0; 2]),
            );
            plan.ends.push(End {
                node,
                fixed,
                inner: Inner { spans_planes: shifts.len() < inner.len(), shifts },
            });
        }
        plan.ends.sort_by(|a, b| b.inner.cmp(&a.inner));
        plan
    }

    pub(super) fn step(&self, vector: &[u64]) -> Step {
        let (outer, inner) = vector.split_at(self.sides.len());
        let lines =
            outer.iter().zip(&self.walked).fold(0, |lines, (take, side)| lines * side + take);
        let mut shift = [0; 2];
        shift.iter_mut().rev().zip(inner.iter().rev()).for_each(|(to, &take)| *to = take as usize);
        Step { lines: lines as usize, packed: self.packed(outer), shift }
    }

    fn packed(&self, heights: &[u64]) -> u128 {
        heights.iter().zip(&self.units).map(|(&height, unit)| u128::from(height) * unit).sum()
    }

    /// Whether a step lowers this outer axis.
    pub(super) fn lowers(&self, step: &Step, axis: usize) -> bool {
        step.packed % self.units[axis + 1] >= self.units[axis]
    }

    /// The place whose first heights are these, and whose others are 0.
    pub(super) fn place(&self, first: &[u64]) -> Place {
        let mut heights = first.to_vec();
        heights.resize(self.sides.len(), 0);
        let guards = self.units[1..].iter().map(|unit| unit / 2).sum();
        Place { packed: self.packed(&heights) + guards, heights, guards }
    }

    pub(super) fn lines(&self) -> u64 {
        self.walked.iter().product()
    }

    /// The lines of all the rings.
    pub(super) fn kept_lines(&self) -> u64 {
        self.nodes.iter().fold(0, |lines, node| lines.saturating_add(node.length as u64))
    }

    /// Moves on to the next line.
    #[inline(always)]
    pub(super) fn advance(&self, place: &mut Place) {
        for ((height, side), unit) in
            place.heights.iter_mut().zip(&self.sides).zip(&self.units).rev()
        {
            if *height + 1 < *side {
                *height += 1;
                place.packed += unit;
                return;
            }
            place.packed -= u128::from(std::mem::take(height)) * unit;
        }
    }
}
