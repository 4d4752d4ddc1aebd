use clap::Args;
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Natural, Rules};

use crate::args::{RULES, example};
use crate::exit::Result;
use crate::keyboard;
use crate::output::Output;

/// Play against the program: type a take, or hint, why, undo, help or quit
#[derive(Args)]
#[command(after_help = example("play marbles:4 21"))]
pub struct Play {
    #[arg(help = RULES)]
    rules: Rules,
    /// The size of the pile, in any number of digits
    #[arg(value_name = "N")]
    size: Natural,
    /// Let the program start
    #[arg(long)]
    second: bool,
}

impl Play {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        keyboard::play(
            Solver::new(self.rules, budget),
            Pile::fresh(self.size).into(),
            !self.second,
            out,
        )
    }
}
