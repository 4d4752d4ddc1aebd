use std::slice;

use clap::Args;
use marbles::ask::Periods;
use marbles::solve::Sequence;
use marbles::{Budget, Rules};

use crate::args::{RULES, example, periodic};
use crate::exit::Result;
use crate::output::Output;

/// Prove the least start and period of outcomes, moves and Grundy values
#[derive(Args)]
#[command(after_help = example("period 2,4,7"))]
pub struct Period {
    #[arg(help = RULES)]
    rules: Rules,
    /// Only this sequence [default: all that exist]
    #[arg(long, value_name = "SEQUENCE", value_parser = periodic())]
    of: Option<Sequence>,
}

impl Period {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let all = &Sequence::ALL[..if self.rules.has_grundy_values() { 3 } else { 2 }];
        let periods =
            Periods::of(self.rules, self.of.as_ref().map_or(all, slice::from_ref), budget)?;
        out.answer(&periods)?;
        Ok(periods.status()?)
    }
}
