use clap::Args;
use marbles::Budget;
use marbles::ask::{AnyRules, Periods};
use marbles::solve::Sequence;

use crate::args::{ANY_RULES, example, periodic};
use crate::exit::Result;
use crate::output::Output;

/// Prove the least start and period of outcomes, moves and Grundy values
#[derive(Args)]
#[command(after_help = example("period 2,4,7"))]
pub struct Period {
    #[arg(help = ANY_RULES)]
    rules: AnyRules,
    /// Only this sequence [default: all that exist]
    #[arg(long, value_name = "SEQUENCE", value_parser = periodic())]
    of: Option<Sequence>,
}

impl Period {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let sequences = self.of.map_or_else(|| self.rules.periodic(), |one| vec![one]);
        let periods = Periods::of(self.rules, &sequences, budget)?;
        out.answer(&periods)?;
        Ok(periods.status()?)
    }
}
