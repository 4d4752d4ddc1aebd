//! What a solver has worked out by search, for each measure.

use super::StackRules;
use super::boxes::{Measure, Table, size};
use super::search::{Grid, Plain};
use crate::support::{Meter, Refusal};

/// The most positions in the array of a plain search that nobody gave a box for.
const MAX_ARRAY: u64 = 1 << 22;

#[derive(Default)]
pub(super) struct Tables {
    /// The last table of a fast search.
    fast: [Option<Kept<Table>>; 3],
    plain: [Option<Kept<Plain>>; 3],
}

/// A table, the top of its box, and the bytes that it holds.
struct Kept<T> {
    table: T,
    top: Vec<u64>,
    bytes: u64,
}

impl<T> Kept<T> {
    fn covers(&self, stacks: &[u64]) -> bool {
        self.top.len() == stacks.len()
            && stacks.iter().zip(&self.top).all(|(stack, top)| stack <= top)
    }

    /// Frees the table. A box that holds its own too keeps a loop over positions from starting over each time.
    fn into_top_with(self, stacks: &[u64], meter: &mut Meter) -> Option<Vec<u64>> {
        meter.release(self.bytes);
        self.top_with(stacks)
    }

    fn top_with(&self, stacks: &[u64]) -> Option<Vec<u64>> {
        let higher =
            |(&top, &stack): (&u64, &u64)| if stack > top { stack.max(top + top / 2) } else { top };
        (self.top.len() == stacks.len()).then(|| self.top.iter().zip(stacks).map(higher).collect())
    }
}

impl StackRules {
    /// A table by the fastest search of a whole box, if the game has one.
    fn table(
        &self,
        top: &[u64],
        measure: Measure,
        meter: &mut Meter,
    ) -> Result<Option<Table>, Refusal> {
        if let Some(own) = self.own_table(top, measure, meter) {
            return own;
        }
        match Grid::new(self, top, false, meter)? {
            Some(_)
                if measure == Measure::Outcome && !(self.is_misere() && self.domain.is_some()) =>
            {
                let table = self.lost_table(top, meter)?;
                Ok(Some(Box::new(move |stacks| u32::from(!table.is_lost(stacks)))))
            }
            grid => grid.map(|grid| grid.values(measure, meter)).transpose(),
        }
    }
}

impl Tables {
    pub(super) fn covers(&self, stacks: &[u64], measure: Measure) -> bool {
        self.fast[measure as usize].as_ref().is_some_and(|kept| kept.covers(stacks))
    }

    /// Makes a fast table of a box that holds these stacks, and says whether the game has such tables.
    pub(super) fn cover(
        &mut self,
        rules: &StackRules,
        stacks: &[u64],
        measure: Measure,
        meter: &mut Meter,
    ) -> Result<bool, Refusal> {
        if self.covers(stacks, measure) {
            return Ok(true);
        }
        let fast = &mut self.fast[measure as usize];
        let both = fast.take().and_then(|old| old.into_top_with(stacks, meter));
        let make = |top: Vec<u64>, meter: &mut Meter| {
            let held = meter.held();
            // Reading the table takes steps too.
            let table = rules.table(&top, measure, meter).map_err(Refusal::into_lower_bound);
            let table = table.inspect_err(|_| meter.release_to(held))?;
            Ok::<_, Refusal>(table.map(|table| Kept { table, top, bytes: meter.held() - held }))
        };
        *fast = match both.map(|top| meter.share(meter.steps_left() / 8, |it| make(top, it))) {
            Some(Err(refusal)) if !refusal.is_spent() => return Err(refusal),
            Some(Ok(table)) => table,
            _ => make(stacks.into(), meter)?,
        };
        Ok(fast.is_some())
    }

    /// Gives the plain search an array for a box that holds these stacks, unless that has over `most` positions.
    pub(super) fn prepare(
        &mut self,
        rules: &StackRules,
        stacks: &[u64],
        most: Option<u64>,
        measure: Measure,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let plain = &mut self.plain[measure as usize];
        let top = plain.as_ref().and_then(|old| old.top_with(stacks)).unwrap_or(stacks.into());
        let is_small = size(&top) <= most.unwrap_or(MAX_ARRAY);
        if plain.as_ref().is_some_and(|old| old.covers(stacks) || !is_small) {
            return Ok(());
        }
        meter.release(plain.take().map_or(0, |old| old.bytes));
        let top = if is_small { top } else { vec![0; stacks.len()] };
        let held = meter.held();
        let table = Plain::new(rules, &top, measure, meter)?;
        *plain = Some(Kept { table, top, bytes: meter.held() - held });
        Ok(())
    }

    /// From the fast table if that holds the stacks, and otherwise by plain search.
    pub(super) fn value(
        &mut self,
        rules: &StackRules,
        stacks: &[u64],
        measure: Measure,
        meter: &mut Meter,
    ) -> Result<u32, Refusal> {
        if let Some(kept) = self.fast[measure as usize].as_ref().filter(|kept| kept.covers(stacks))
        {
            return Ok((kept.table)(stacks));
        }
        if self.plain[measure as usize].is_none() {
            self.prepare(rules, stacks, None, measure, meter)?;
        }
        let kept = self.plain[measure as usize].as_mut().expect("it has been prepared");
        let held = meter.held();
        let value = kept.table.value(rules, stacks, meter);
        kept.bytes += meter.held() - held;
        value
    }
}
