//! Who wins Building Nim from the empty start, by tokens and stacks.

use alloc::vec::Vec;

use crate::games::stacks::check_count;
use crate::games::{Basis, Building, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Limit, Refusal};

pub struct Starts {
    /// The steps that each number of stacks has left. They share one budget.
    steps: Vec<u64>,
    budget: Budget,
}

impl Starts {
    pub fn new(stacks: usize, budget: Budget) -> Result<Self, Refusal> {
        check_count(stacks)?;
        Ok(Self { steps: vec![budget.steps / stacks as u64; stacks], budget })
    }

    /// The outcomes for 1 stack and up. Each column is searched until its steps run out.
    pub fn row(&mut self, tokens: u64) -> Result<Vec<(Outcome, Basis)>, Refusal> {
        let (game, budget) = (Building { tokens }, self.budget);
        let cell = |(steps, count): (&mut u64, usize)| {
            let searched = match *steps {
                0 => Err(Limit::Steps.into()),
                _ => game.search_start(count, steps, budget),
            };
            match searched {
                Err(refusal) if refusal.is_spent() && !budget.is_search_only => {
                    *steps = 0;
                    Ok(game.formula(&vec![0; count]).expect("a rule covers every empty start"))
                }
                outcome => Ok((outcome?, Basis::Search)),
            }
        };
        self.steps.iter_mut().zip(1..).map(cell).collect()
    }
}
