//! Searches a box.
//!
//! Where every move is a few [cones](super::moves::Cone), what a move can reach follows from what it reaches
//! one generator lower. Then `words` finds the lost positions, 64 at a time, and `values` finds Grundy values
//! and remoteness. Any other game gets `plain`, which tries each move.

mod bands;
mod bits;
mod grid;
mod line;
mod pass;
mod plain;
mod plan;
mod values;
mod within;
mod words;

pub(super) use bits::{Bits, mixed};
pub(super) use grid::Grid;
pub(super) use plain::Plain;
pub(super) use words::{Lost, Words};

use super::boxes::{Measure, advance, size, sorted_size};
use super::{StackRules, Symmetry};
use crate::support::{Budget, Limit, Meter, Needs, Refusal};

impl StackRules {
    /// Whether the moves have the form that the fast searches need: each takes a fixed vector, plus any
    /// multiples of a few others.
    pub fn has_cones(&self) -> bool {
        let meter = &mut Meter::new(Budget::default());
        self.stated.iter().all(|mv| matches!(mv.cones(0, meter), Ok(Some(_))))
    }

    /// A rough figure for the steps of a plain search of a box.
    pub(crate) fn steps_of_plain_search(&self, top: &[u64]) -> u64 {
        let positions =
            if self.symmetry == Symmetry::AnyOrder { sorted_size(top) } else { size(top) };
        positions.saturating_mul(100 + self.steps_to_try(top, 1 << 24) / 4)
    }

    /// The same for the best search of its lost positions.
    pub(crate) fn steps_of_search(&self, top: &[u64]) -> u64 {
        match Words::new(self, top, true, &mut Meter::new(Budget::default())) {
            Ok(Some(words)) => words.needs().steps,
            Ok(None) => self.steps_of_plain_search(&self.narrowed(top)),
            Err(_) => u64::MAX,
        }
    }

    /// Which positions of a box are lost. The table's memory stays claimed.
    pub(super) fn lost_table(&self, top: &[u64], meter: &mut Meter) -> Result<Bits, Refusal> {
        let top = &self.narrowed(top);
        let is_symmetric = self.symmetry == Symmetry::AnyOrder;
        if let Some(words) = Words::new(self, top, false, meter)? {
            let mut table = Bits::new(top, words.along(), is_symmetric, words.needs(), meter)?;
            words.visit(meter, &mut |lost| table.insert(lost))?;
            return Ok(table);
        }
        if self.steps_of_plain_search(top) > meter.steps_left() {
            return Err(Limit::Steps.into());
        }
        let along = (0..top.len()).max_by_key(|&place| top[place]).unwrap_or(0);
        let mut table = Bits::new(top, along, is_symmetric, Needs::at_least(0, 0), meter)?;
        meter.temporary(|meter| {
            let mut plain = Plain::new(self, top, Measure::Outcome, meter)?;
            let mut stacks = vec![0; top.len()];
            loop {
                if self.allows(&stacks)? && plain.value(self, &stacks, meter)? == 0 {
                    table.insert(Lost { stacks: &mut stacks, along, word: 1 });
                }
                if !advance(&mut stacks, top) {
                    return Ok(table);
                }
            }
        })
    }
}
