//! Finds the Grundy value or the remoteness of every position of a box, in one walk.
//!
//! A line is one position here. In place of a bit it holds a set of values, or the best score on offer.

use marbles::Outcome;

use super::Grid;
use super::plan::Plan;
use crate::engine::quantity::Score;
use crate::families::stacks::boxes::{Measure, Table};
use crate::support::{Meter, Needs, Refusal};

/// A part of what some positions offer.
trait Cell: Copy {
    const NOTHING: Self;

    fn joined(self, other: Self) -> Self;

    /// Adds a position with this value to some cells.
    fn offer(cells: &mut [Self], value: u32);

    /// The value of a position, from the cells that its options fill.
    fn value(cells: impl Iterator<Item = Self>, is_misere: bool) -> u32;
}

/// A block of a set of Grundy values.
impl<const WORDS: usize> Cell for [u64; WORDS] {
    const NOTHING: Self = [0; WORDS];

    #[inline(always)]
    fn joined(self, other: Self) -> Self {
        std::array::from_fn(|word| self[word] | other[word])
    }

    #[inline(always)]
    fn offer(cells: &mut [Self], value: u32) {
        cells.as_flattened_mut()[value as usize / 64] |= 1 << (value % 64);
    }

    #[inline(always)]
    fn value(cells: impl Iterator<Item = Self>, _: bool) -> u32 {
        let mut blocks = cells.enumerate();
        let is_full =
            |block: &Self| block.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX;
        let (index, block) =
            blocks.find(|(_, block)| !is_full(block)).expect("no value passes its bound");
        let word = block.iter().take_while(|&&word| word == u64::MAX).count();
        (64 * (WORDS * index + word)) as u32 + block[word].trailing_ones()
    }
}

impl Cell for Score {
    const NOTHING: Self = Self(0);

    fn joined(self, other: Self) -> Self {
        self.max(other)
    }

    fn offer(cells: &mut [Self], value: u32) {
        cells[0] = cells[0].max(Self(value).before());
    }

    fn value(mut cells: impl Iterator<Item = Self>, is_misere: bool) -> u32 {
        cells
            .find(|&best| best != Self::NOTHING)
            .unwrap_or(Self::ended(Outcome::win_if(is_misere)))
            .0
    }
}

impl Grid {
    /// The table's memory stays claimed.
    pub(crate) fn values(self, measure: Measure, meter: &mut Meter) -> Result<Table, Refusal> {
        let words = self.highest_value() / 64 + 1;
        let values = match measure {
            Measure::Grundy if words < 8 => self.walk::<[u64; 1]>(words, meter)?,
            Measure::Grundy => self.walk::<[u64; 8]>(words.div_ceil(8), meter)?,
            _ => self.walk::<Score>(1, meter)?,
        };
        Ok(Box::new(move |stacks| {
            let heights = self.places.iter().map(|place| place.map_or(0, |place| stacks[place]));
            let value = values
                [heights.zip(&self.sides).fold(0, |index, (it, side)| index * side + it) as usize];
            if measure == Measure::Outcome { Score(value).is_won().into() } else { value }
        }))
    }

    /// No Grundy value is above the number of tokens, or of options.
    fn highest_value(&self) -> u64 {
        let multiples = |generator: &Vec<u64>| {
            self.sides
                .iter()
                .zip(generator)
                .filter_map(|(side, &take)| side.checked_div(take))
                .min()
                .unwrap_or(0)
                + 1
        };
        let options = self
            .cones
            .iter()
            .map(|cone| cone.generators.iter().map(multiples).fold(1, u64::saturating_mul));
        options.fold(0, u64::saturating_add).min(self.top.iter().sum())
    }

    /// Each position has `width` cells.
    fn walk<C: Cell>(&self, width: u64, meter: &mut Meter) -> Result<Vec<u32>, Refusal> {
        let plan = Plan::new(self, 0, None);
        let positions = self.positions();
        let joins = (plan.nodes.len() + plan.ends.len()) as u64;
        let bytes = width.saturating_mul(size_of::<C>() as u64);
        let gaps = self
            .rules
            .domain
            .as_ref()
            .filter(|_| self.has_gaps)
            .map_or(0, |it| 8 + 2 * it.expr.cost());
        let steps = positions
            .saturating_mul((joins.saturating_mul(64 + bytes) / 128).saturating_add(2 + gaps));
        meter.admit(Needs::exactly(
            steps,
            plan.kept_lines().saturating_mul(bytes).saturating_add(4 * positions),
        ))?;
        let mut countdown = meter.prepay(steps, positions)?;
        let mut values = meter.filled(0, positions)?;
        let mut cells =
            meter.temporary(|meter| meter.filled(C::NOTHING, plan.kept_lines() * width))?;

        let width = width as usize;
        let starts = plan
            .nodes
            .iter()
            .scan(0, |next, node| Some(std::mem::replace(next, *next + node.length)));
        let starts = Vec::from_iter(starts);
        let place = |node: usize, slot: usize| (starts[node] + slot) * width;
        let mut at = plan.place(&[]);
        let mut slots = vec![0; plan.nodes.len()];
        let mut stacks = vec![0; self.top.len()];
        let mut reached = Vec::with_capacity(plan.ends.len());
        for value in &mut values {
            for (index, (node, &slot)) in plan.nodes.iter().zip(&slots).enumerate() {
                let here = place(index, slot);
                match node.generator.as_ref().filter(|it| at.has_room_for(it)) {
                    Some(generator) if node.is_in_place(generator) => {}
                    Some(generator) => {
                        let before = place(index, node.before(slot, generator.lines));
                        cells.copy_within(before..before + width, here);
                    }
                    None => cells[here..][..width].fill(C::NOTHING),
                }
                if let Some(parent) = node.parent {
                    let (earlier, own) = cells.split_at_mut(here);
                    let from = &earlier[place(parent, slots[parent])..][..width];
                    own.iter_mut().zip(from).for_each(|(to, &from)| *to = to.joined(from));
                }
            }
            if self.has_gaps {
                self.place(at.heights.iter().copied(), &mut stacks);
            }
            if !self.has_gaps || self.rules.allows(&stacks)? {
                reached.clear();
                for end in plan.ends.iter().filter(|end| at.has_room_for(&end.fixed)) {
                    reached
                        .extend(end.node.map(|it| {
                            place(it, plan.nodes[it].before(slots[it], end.fixed.lines))
                        }));
                }
                let options = |cell: usize| {
                    reached.iter().fold(C::NOTHING, |all, first| all.joined(cells[first + cell]))
                };
                *value = C::value((0..width).map(options), self.rules.is_misere());
                for (node, &slot) in slots.iter().enumerate() {
                    C::offer(&mut cells[place(node, slot)..], *value);
                }
            }
            countdown.advance(1)?;
            slots.iter_mut().zip(&plan.nodes).for_each(|(slot, node)| *slot = node.after(*slot));
            plan.advance(&mut at);
        }
        Ok(values)
    }
}
