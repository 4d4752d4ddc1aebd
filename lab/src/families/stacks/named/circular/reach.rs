//! What each window can reach, kept for a walk through a box in lexicographic order.
//!
//! A window reaches the positions that are lower only in its stacks, so what it can reach is a running
//! join along each of them in turn. A running join along one axis needs a table only over the later axes.
//! Windows that begin with the same axes share those tables, and so only one table is large.

use std::cell::Cell;

use crate::support::{Limit, Meter};

/// The running join of its parent along one axis, or of the positions themselves.
#[derive(Clone, Copy)]
struct Node {
    parent: Option<usize>,
    axis: usize,
    /// Where its table lies among the cells.
    start: usize,
    end: usize,
}

/// The tables' sizes, before they take any memory.
pub(super) struct Plan {
    sides: Vec<u64>,
    /// The cells for each step of the walk.
    line: usize,
    nodes: Vec<Node>,
    /// The last node of each window, unless it has no axis.
    pub(super) ends: Vec<Option<usize>>,
}

impl Plan {
    /// A window is a mask of axes.
    pub(super) fn new(sides: &[u64], windows: &[u64], line: usize) -> Result<Self, Limit> {
        let mut plan = Self { sides: sides.into(), line, nodes: Vec::new(), ends: Vec::new() };
        for window in windows {
            let mut parent = None;
            for axis in (0..sides.len()).filter(|axis| window >> axis & 1 == 1) {
                let shared =
                    plan.nodes.iter().position(|node| (node.parent, node.axis) == (parent, axis));
                if shared.is_none() {
                    let start = plan.cells();
                    let size = sides[axis + 1..]
                        .iter()
                        .try_fold(line, |size, &side| size.checked_mul(side.try_into().ok()?));
                    let end = size.and_then(|size| size.checked_add(start)).ok_or(Limit::Size)?;
                    plan.nodes.push(Node { parent, axis, start, end });
                }
                parent = shared.or(Some(plan.nodes.len() - 1));
            }
            plan.ends.push(parent);
        }
        Ok(plan)
    }

    pub(super) fn cells(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.end)
    }

    pub(super) fn tables(&self) -> u64 {
        self.nodes.len() as u64
    }

    pub(super) fn tables_for<T: Copy>(
        &self,
        nothing: T,
        meter: &mut Meter,
    ) -> Result<Vec<T>, Limit> {
        meter.filled(nothing, self.cells() as u64)
    }

    /// Begins at the empty position. The cells must hold `nothing`.
    pub(super) fn walk<'a, T: Copy>(&'a self, cells: &'a mut [T], nothing: T) -> Walk<'a, T> {
        let joins = self.nodes.iter().enumerate().filter_map(|(node, it)| Some([node, it.parent?]));
        Walk {
            plan: self,
            cells: Cell::from_mut(cells).as_slice_of_cells(),
            nothing,
            places: self.nodes.iter().map(|node| node.start).collect(),
            joins: joins.collect(),
            heights: vec![0; self.sides.len()],
        }
    }
}

pub(super) struct Walk<'a, T> {
    plan: &'a Plan,
    cells: &'a [Cell<T>],
    nothing: T,
    /// Where each node's present line begins.
    places: Vec<usize>,
    /// Each node that has a parent, and that parent.
    joins: Vec<[usize; 2]>,
    pub(super) heights: Vec<u64>,
}

impl<'a, T: Copy> Walk<'a, T> {
    #[inline(always)]
    pub(super) fn line(&self, node: usize) -> &'a [Cell<T>] {
        &self.cells[self.places[node]..][..self.plan.line]
    }

    /// Makes each line hold all that its node reaches from here, but for this line's own positions.
    #[inline(always)]
    pub(super) fn gather(&self, join: impl Fn(T, T) -> T) {
        for &[node, parent] in &self.joins {
            self.line(node)
                .iter()
                .zip(self.line(parent))
                .for_each(|(to, from)| to.set(join(to.get(), from.get())));
        }
    }

    /// One cell of the present line in every table. A result is added to them all.
    #[inline(always)]
    pub(super) fn cells_at(&self, index: usize) -> impl Iterator<Item = &Cell<T>> {
        self.places.iter().map(move |place| &self.cells[place + index])
    }

    /// Moves to the next line, if there is one.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> bool {
        let Plan { sides, nodes, line, .. } = self.plan;
        let Some(raised) = (0..sides.len()).rfind(|&axis| self.heights[axis] + 1 < sides[axis])
        else {
            return false;
        };
        self.heights[raised] += 1;
        self.heights[raised + 1..].iter_mut().for_each(|height| *height = 0);
        for (node, place) in nodes.iter().zip(&mut self.places) {
            *place = if node.axis < raised { *place + line } else { node.start };
            if node.axis > raised {
                self.cells[node.start..node.end].iter().for_each(|cell| cell.set(self.nothing));
            }
        }
        true
    }
}
