use std::io::Write;

use clap::Args;
use marbles::report::stacks::Grid;
use marbles::report::table::Layout;
use marbles::{Budget, games};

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
    #[arg(long, help_heading = "Research", group = "whole", conflicts_with_all = ["misere", "of_box"])]
    grid: bool,
}

impl Building {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        if !self.grid {
            return self.stacks.run(games::Building { tokens: self.tokens }, budget, out);
        }
        let (layout, mut grid) =
            (self.stacks.layout(out)?, Grid::new(self.stacks.count(), budget)?);
        if !out.is_json {
            writeln!(out, "{}", grid.heading(layout))?;
        }
        for tokens in 1..=self.tokens {
            let row = grid.row(tokens)?;
            if layout == Layout::Text && !out.is_json {
                writeln!(out, "{}", Grid::line(&row))?;
            } else {
                row.iter().try_for_each(|cell| out.answer(cell))?;
            }
        }
        Ok(())
    }
}
