use clap::Args;
use marbles::ask::Explanation;
use marbles::solve::Pile;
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
        let pile = self.size.map(|size| Pile { size, last: self.last });
        let explanation = Explanation::of(&self.rules, pile, budget);
        if let Err(invalid @ Refusal::Invalid(_)) = explanation.status() {
            return Err(invalid.into());
        }
        out.answer(&explanation)?;
        explanation.status()?;
        if let Err(refusal) = explanation.strategy {
            let exit = Exit::from(refusal).with_tip("without N it gets the whole budget");
            say(&format_args!("note: the strategy is {exit}"));
        }
        Ok(())
    }
}
