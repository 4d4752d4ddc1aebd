use clap::Args;
use marbles::report::pile::strategy::Explanation;
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Natural, Refusal, Rules};

use crate::args::{RULES, example, number};
use crate::exit::{Exit, Result};
use crate::output::{Output, say};

/// Give the strategy in words, and advice for a pile of N
#[derive(Args)]
#[command(after_help = example("explain marbles:5 37"))]
pub struct Explain {
    #[arg(help = RULES)]
    rules: Rules,
    /// The size of the pile, in any number of digits
    #[arg(value_name = "N")]
    size: Option<Natural>,
    /// The opponent has just taken T
    #[arg(long, value_name = "T", requires = "size", value_parser = number(1, u64::MAX))]
    last: Option<u64>,
}

impl Explain {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let mut solver = Solver::new(self.rules, budget);
        let pile = self.size.map(|size| Pile { size, last: self.last });
        let explanation = Explanation::of(&mut solver, pile.as_ref());
        if let Err(illegal @ Refusal::Invalid(_)) = explanation.pile {
            return Err(illegal.into());
        }
        out.answer(&explanation)?;
        // With a pile, that pile is the question, and the status is about it alone.
        match (explanation.strategy, explanation.pile) {
            (Err(refusal), Ok(())) if pile.is_some() => {
                let exit = Exit::from(refusal).with_tip("without N it gets the whole budget");
                say(&format_args!("note: the strategy is {exit}"));
                Ok(())
            }
            (strategy, pile) => Ok(pile.and(strategy)?),
        }
    }
}
