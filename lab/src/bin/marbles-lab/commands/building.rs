use clap::Args;
use marbles_lab::Budget;
use marbles_lab::ask::{AnyStacks, Starts};
use marbles_lab::report::stacks::grid;

use crate::args::{example, number};
use crate::exit::Result;
use crate::output::Output;
use crate::stacks::Stacks;

/// Solve Building Nim: place T tokens by turns, then play Nim
#[derive(Args)]
#[command(after_help = example("building 14 4 2 1"))]
pub struct Building {
    /// The number of tokens, those on the stacks included
    #[arg(value_name = "T", value_parser = number(0, u64::MAX))]
    tokens: u64,
    #[command(flatten)]
    stacks: Stacks,
    /// Print who wins the empty start, for each token count to T and each number of stacks to N
    #[arg(long, help_heading = "Research", group = "whole", conflicts_with_all = ["misere", "of_box", "values", "output"])]
    grid: bool,
}

impl Building {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        if !self.grid {
            let game = <dyn AnyStacks>::building(self.tokens, self.stacks.misere);
            return self.stacks.run(&*game, budget, out);
        }
        self.stacks.choose_format(out)?;
        let mut starts = Starts::new(self.stacks.count(), budget)?;
        let sheet = grid::sheet(self.tokens, self.stacks.count(), out.format);
        out.heading(&sheet)?;
        for tokens in 1..=self.tokens {
            for row in grid::rows(tokens, &starts.row(tokens)?, out.format) {
                out.row(&sheet, &row)?;
            }
        }
        Ok(())
    }
}
