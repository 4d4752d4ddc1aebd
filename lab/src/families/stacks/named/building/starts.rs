//! Who wins Building Nim from the empty start, by tokens and stacks.
#![allow(missing_docs)]

use marbles::Outcome;

use crate::engine::Basis;
use crate::families::stacks::boxes::check_searched;
use crate::families::stacks::{Building, StackGame};
use crate::support::{Budget, Meter, Refusal};

pub struct Starts {
    /// For each number of stacks, its share of the budget, until that runs out.
    columns: Vec<Option<Meter>>,
}

impl Starts {
    pub fn new(stacks: usize, budget: Budget) -> Result<Self, Refusal> {
        check_searched(stacks)?;
        let share = budget.with_steps(budget.steps / stacks as u64);
        Ok(Self { columns: (0..stacks).map(|_| Some(Meter::new(share))).collect() })
    }

    /// The outcomes for 1 stack and up. Each column is searched until its steps run out.
    pub fn row(&mut self, tokens: u64) -> Result<Vec<(Outcome, Basis)>, Refusal> {
        let game = Building { tokens };
        let cell = |(column, count): (&mut Option<Meter>, usize)| {
            if let Some(meter) = column {
                match game.search_start(count, meter) {
                    Err(refusal) if refusal.is_spent() && !meter.budget.is_search_only => {
                        *column = None
                    }
                    outcome => return Ok((outcome?, Basis::Search)),
                }
            }
            Ok(game.formula(&vec![0; count]).expect("a rule covers every empty start"))
        };
        self.columns.iter_mut().zip(1..).map(cell).collect()
    }
}
