//! A game on a fixed number of stacks, which claims are about.

use marbles::Outcome;

use crate::engine::{Listing, Solve};
use crate::families::stacks::boxes::{size, sorted_size};
use crate::families::stacks::{LETTERS, StackRules, StackSolver, Symmetry, Wanted};
use crate::support::{Budget, Meter, Refusal, invalid};

#[derive(Clone)]
pub(super) struct Game {
    pub(super) rules: StackRules,
    pub(super) letters: &'static [&'static str],
    /// The orders in which a claim may meet the stacks. The first is their own.
    pub(super) readings: Vec<Vec<usize>>,
}

impl Game {
    pub(super) fn new(name: &str, count: usize) -> Result<Self, Refusal> {
        let rules = crate::families::game(name, Budget::default())?.stacks()?;
        if rules.tokens().is_some() {
            invalid!(
                Inapplicable,
                "a claim needs moves that can be stated, and those of {rules} cannot"
            );
        }
        let Some(letters) = LETTERS.get(..count).filter(|it| !it.is_empty()) else {
            invalid!(
                OutOfRange,
                "there are {count} stacks; a claim is about 1 to {}",
                LETTERS.len()
            )
        };
        rules.check_count(count)?;
        Ok(Self { readings: rules.symmetry.readings(count), rules, letters })
    }

    pub(super) fn count(&self) -> usize {
        self.letters.len()
    }

    /// Whether a position is taken with its stacks in ascending order.
    pub(super) fn is_sorted(&self) -> bool {
        self.rules.symmetry == Symmetry::AnyOrder
    }

    /// A bound on the positions in the box of this height, or 2^64 − 1.
    pub(super) fn positions(&self, height: u64) -> u64 {
        let top = self.rules.narrowed(&vec![height; self.count()]);
        if self.is_sorted() { sorted_size(&top) } else { size(&top) }
    }

    /// About how many steps the search of that box takes.
    pub(super) fn search_steps(&self, height: u64) -> u64 {
        let top = vec![height; self.count()];
        match self.is_sorted() {
            true if self.rules.has_own_table() => {
                self.positions(height).saturating_mul(8 + (1 << self.count()))
            }
            true => self.rules.steps_of_search(&top).min(self.rules.steps_of_plain_search(&top)),
            false => self.rules.steps_of_search(&top),
        }
    }

    /// Searches a box, visits its lost positions, and returns the number of all its positions.
    pub(super) fn visit_lost(
        &self,
        height: u64,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[u64]),
    ) -> Result<u64, Refusal> {
        let visit = &mut |stacks: &[u64], outcome: Outcome| {
            if !outcome.is_win() {
                visit(stacks);
            }
        };
        let mut solver = StackSolver::new(self.rules.clone(), meter.budget);
        let top = vec![height; self.count()];
        Ok(solver.borrowing(meter, |it| it.census(&top, Wanted::Lost, visit))?.positions)
    }

    /// The outcome of a position, and a lost option if it has one.
    pub(super) fn solve(
        &self,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Result<(Outcome, Option<Vec<u64>>), Refusal> {
        let (outcome, mut options, _) =
            meter.temporary(|meter| self.rules.solve_within(stacks, Listing::OneMove, meter))?;
        options.iter_mut().filter(|_| self.is_sorted()).for_each(|it| it.sort_unstable());
        Ok((outcome, options.pop()))
    }
}
