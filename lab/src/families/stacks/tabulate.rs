//! The value of every position of a box.

use super::StackSolver;
use super::boxes::{Measure, advance, size, sorted_size};
use super::position::naturals;
use crate::engine::Solve;
use crate::support::memo::LOOK_UP_STEPS;
use crate::support::{Needs, Refusal};

/// Gets a position and its value, and says whether to go on.
type Visit<'a> = &'a mut dyn FnMut(&[u64], u64) -> bool;

impl StackSolver {
    /// Visits every position of a box in lexicographic order, with its value, until `visit` says to stop.
    /// All is solved before the first visit. An outcome is 1 for a win.
    pub fn tabulate(&mut self, top: &[u64], measure: Measure, visit: Visit) -> Result<(), Refusal> {
        self.tabulate_in(top, measure, false, visit)
    }

    /// The same, or only for the positions in ascending order.
    pub(super) fn tabulate_in(
        &mut self,
        top: &[u64],
        measure: Measure,
        is_sorted: bool,
        visit: Visit,
    ) -> Result<(), Refusal> {
        let rules = self.rules().clone();
        rules.check_count(top.len())?;
        if measure == Measure::Grundy {
            self.search.require_grundy_values()?;
        }
        let top = &rules.narrowed(top);
        let has_table = match self.cover(top, measure) {
            Err(refusal) if refusal.is_spent() && is_sorted => false,
            has_table => has_table?,
        };
        let positions = match rules.tokens() {
            _ if !is_sorted => size(top),
            Some(_) => 0,
            None => sorted_size(top),
        };
        let steps = top.len() as u64 + if has_table { 0 } else { LOOK_UP_STEPS };
        self.meter().admit(Needs::at_least(positions.saturating_mul(steps), 0))?;
        if !has_table && rules.tokens().is_none() {
            self.tables.prepare(&rules, top, Some(u64::MAX), measure, self.search.parts().1)?;
        }
        let mut walk = |visit: Visit| {
            let mut stacks = vec![0; top.len()];
            loop {
                self.meter().spend(top.len() as u64)?;
                if rules.is_position(&stacks)? {
                    let value = match rules.tokens() {
                        Some(_) => self.solved(&rules.start(&naturals(&stacks))?, measure)?,
                        None => self.value_of(&stacks, measure)?,
                    };
                    if !visit(&stacks, value) {
                        return Ok(());
                    }
                }
                let goes_on = match is_sorted {
                    true => advance_sorted(&mut stacks, top[0], rules.tokens()),
                    false => advance(&mut stacks, top),
                };
                if !goes_on {
                    return Ok::<_, Refusal>(());
                }
            }
        };
        if !has_table {
            walk(&mut |_, _| true)?;
        }
        walk(visit)
    }

    /// The values of a box in lexicographic order, with −1 for what is no position.
    pub fn array(&mut self, top: &[u64], measure: Measure) -> Result<Vec<i32>, Refusal> {
        let size = size(top);
        let mut values = Vec::new();
        self.meter().admit(Needs::at_least(0, size.saturating_mul(4)))?;
        self.tabulate(top, measure, &mut |stacks, value| {
            // The array waits until the search has been admitted.
            values.resize(size as usize, -1);
            let index = stacks.iter().zip(top).fold(0, |index, (at, top)| index * (top + 1) + at);
            values[index as usize] = value as i32;
            true
        })?;
        values.resize(size as usize, -1);
        Ok(values)
    }
}

/// Moves to the next position in ascending order that has at most so many tokens, if there is one.
fn advance_sorted(stacks: &mut [u64], height: u64, tokens: Option<u64>) -> bool {
    let mut before: u128 = stacks.iter().map(|&it| u128::from(it)).sum();
    for place in (0..stacks.len()).rev() {
        before -= u128::from(stacks[place]);
        let total = before + (u128::from(stacks[place]) + 1) * (stacks.len() - place) as u128;
        if stacks[place] < height && tokens.is_none_or(|tokens| total <= tokens.into()) {
            let raised = stacks[place] + 1;
            stacks[place..].fill(raised);
            return true;
        }
    }
    false
}
