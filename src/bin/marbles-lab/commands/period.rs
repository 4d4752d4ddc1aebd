use clap::Args;
use marbles::Budget;
use marbles::ask::Periods;
use marbles::solve::Sequence;

use crate::args::{Name, RULES, example, periodic};
use crate::exit::Result;
use crate::output::Output;

/// Prove the least start and period of outcomes, moves and Grundy values
#[derive(Args)]
#[command(after_help = example("period 2,4,7"))]
pub struct Period {
    #[arg(help = RULES)]
    rules: Name,
    /// Only this sequence [default: all that exist]
    #[arg(long, value_name = "SEQUENCE", value_parser = periodic())]
    of: Option<Sequence>,
}

impl Period {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let periods = Periods::of(&mut *self.rules.game(budget)?, self.of.as_slice())?;
        out.answer(&periods)?;
        Ok(periods.status()?)
    }
}
