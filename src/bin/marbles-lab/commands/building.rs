use clap::Args;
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
}

impl Building {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        self.stacks.run(&games::Building { tokens: self.tokens }, budget, out)
    }
}
