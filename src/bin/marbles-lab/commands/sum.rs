use clap::Args;
use marbles::Budget;
use marbles::ask::AnyRules;
use marbles::report::pile::SumOfPiles;
use marbles::solve::Pile;

use crate::args::{ANY_RULES, example};
use crate::exit::Result;
use crate::output::Output;

/// Solve several piles, of which a turn changes one
#[derive(Args)]
#[command(after_help = example("sum marbles:4 6 9@2 12"))]
pub struct Sum {
    #[arg(help = ANY_RULES)]
    rules: AnyRules,
    /// N, or N@T if the last take from this pile was T
    #[arg(value_name = "PILE", required = true)]
    piles: Vec<Pile>,
}

impl Sum {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let sum = self.rules.solver(budget).sum(&self.piles)?;
        out.answer(&SumOfPiles::new(&self.rules, &self.piles, sum))
    }
}
