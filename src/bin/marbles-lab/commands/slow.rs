use clap::Args;
use marbles::{Budget, Set, games};

use crate::args::example;
use crate::exit::Result;
use crate::output::Output;
use crate::stacks::Stacks;

/// Solve Slow SetNim (Slow A-Nim): take one token from each of j stacks, for a j in A
#[derive(Args)]
#[command(after_help = example("slow 2,3 3 4 4"))]
pub struct Slow {
    /// How many stacks a move may take from, such as 2 or 1-3,5
    #[arg(value_name = "A")]
    sizes: Set,
    #[command(flatten)]
    stacks: Stacks,
}

impl Slow {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        self.stacks.run(games::Slow { sizes: self.sizes }, budget, out)
    }
}
