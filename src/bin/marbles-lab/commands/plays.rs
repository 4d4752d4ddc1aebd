use clap::Args;
use marbles::count::plays;
use marbles::report::counts::PlayCount;
use marbles::{Budget, Rules};

use crate::args::{RULES, example, number};
use crate::exit::Result;
use crate::output::Output;

/// Count the complete plays of a one-pile game
#[derive(Args)]
#[command(after_help = example("plays marbles:3 20 --by-winner"))]
pub struct Plays {
    #[arg(help = RULES)]
    rules: Rules,
    /// The size of the pile
    #[arg(value_parser = number(0, u64::MAX))]
    n: u64,
    /// Print how many plays the first and the second player win
    #[arg(long)]
    by_winner: bool,
}

impl Plays {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        out.answer(&PlayCount::new(self.n, plays(&self.rules, self.n, budget)?, self.by_winner))
    }
}
