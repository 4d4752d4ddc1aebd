use clap::Args;
use marbles::ask::AnyRules;
use marbles::heaps::HeapSolver;
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Natural};

use crate::args::{ANY_RULES, example};
use crate::exit::Result;
use crate::keyboard;
use crate::output::Output;

/// Play against the program: type a take, or hint, why, undo, help or quit
#[derive(Args)]
#[command(after_help = example("play marbles:4 21"))]
pub struct Play {
    #[arg(help = ANY_RULES)]
    rules: AnyRules,
    /// The size of the pile, in any number of digits
    #[arg(value_name = "N")]
    size: Natural,
    /// Let the program start
    #[arg(long)]
    second: bool,
}

impl Play {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        match self.rules {
            AnyRules::Takes(rules) => {
                let start = Pile::fresh(self.size).into();
                keyboard::play(Solver::new(rules, budget), start, !self.second, out)
            }
            AnyRules::Heaps(rules) => {
                keyboard::play(HeapSolver::new(rules, budget), vec![self.size], !self.second, out)
            }
        }
    }
}
