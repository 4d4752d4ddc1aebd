//! Who wins Building Nim from the empty start, by tokens and stacks.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use serde::Serialize;

use crate::games::stacks::check_count;
use crate::games::{Basis, Building, StackGame};
use crate::lookup::Outcome;
use crate::report::json::Quoted;
use crate::report::table::Layout;
use crate::search::{Budget, Refusal};

pub struct Grid {
    /// The steps that each column has left. They share one budget.
    steps: Vec<u64>,
    budget: Budget,
}

/// One cell. It prints as a row of CSV.
#[derive(Serialize)]
pub struct Start {
    tokens: Quoted<u64>,
    stacks: Quoted<usize>,
    outcome: Quoted<Outcome>,
    basis: Quoted<Basis>,
}

impl Grid {
    pub fn new(stacks: usize, budget: Budget) -> Result<Self, Refusal> {
        check_count(stacks)?;
        Ok(Self { steps: vec![budget.steps / stacks as u64; stacks], budget })
    }

    pub fn heading(&self, layout: Layout) -> String {
        if layout == Layout::Csv {
            return "tokens,stacks,outcome,basis".into();
        }
        let counts = String::from_iter((1..=self.steps.len()).map(|count| format!("{count:>5} ")));
        format!(
            "Building Nim: the winner from the empty start, by tokens (down) and stacks (across).\n\
             Basis: search, unless marked * for a formula or ? for a conjecture.\n{:6}{}",
            "",
            counts.trim_end()
        )
    }

    /// The cells for 1 stack and up. A column is searched until its steps run out.
    pub fn row(&mut self, tokens: u64) -> Result<Vec<Start>, Refusal> {
        let (game, budget) = (Building { tokens }, self.budget);
        let cell = |(steps, count): (&mut u64, usize)| {
            let (outcome, basis) =
                match (*steps > 0).then(|| game.search_start(count, steps, budget)) {
                    Some(Ok(outcome)) => (outcome, Basis::Search),
                    Some(Err(refusal)) if !refusal.is_spent() => return Err(refusal),
                    _ => {
                        *steps = 0;
                        game.formula(&vec![0; count]).expect("a rule covers every empty start")
                    }
                };
            Ok(Start {
                tokens: Quoted(tokens),
                stacks: Quoted(count),
                outcome: Quoted(outcome),
                basis: Quoted(basis),
            })
        };
        self.steps.iter_mut().zip(1..).map(cell).collect()
    }

    /// A row as a line of text.
    pub fn line(row: &[Start]) -> String {
        let mut line = row.first().map_or(String::new(), |cell| format!("{:>6}", cell.tokens));
        for Start { outcome, basis, .. } in row {
            line += if outcome.0.is_win() { "  1st" } else { "  2nd" };
            line.push(match basis.0 {
                Basis::Search => ' ',
                Basis::Formula => '*',
                _ => '?',
            });
        }
        line.trim_end().into()
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.tokens, self.stacks, self.outcome, self.basis)
    }
}
