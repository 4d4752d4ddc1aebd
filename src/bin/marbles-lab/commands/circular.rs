use clap::Args;
use marbles::{Budget, games};

use crate::args::{example, number};
use crate::exit::Result;
use crate::output::Output;
use crate::stacks::Stacks;

/// Solve Circular Nim: lower any stacks within K consecutive places
#[derive(Args)]
#[command(after_help = example("circular 2 3 5 4 2"))]
pub struct Circular {
    /// The number of places in a window
    #[arg(value_name = "K", value_parser = number(1, u32::MAX.into()))]
    window: u64,
    #[command(flatten)]
    stacks: Stacks,
}

impl Circular {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        self.stacks.run(games::Circular { window: self.window as usize }, budget, out)
    }
}
