use clap::Args;
use marbles_lab::ask::Explanation;
use marbles_lab::{Budget, Natural, Refusal, Rules};

use crate::args::{Before, TAKES, example};
use crate::exit::{Exit, Result};
use crate::output::{Output, say};

/// Give the strategy in words, and advice for a pile of N
#[derive(Args)]
#[command(mut_group("Before", |group| group.requires("size")))]
#[command(after_help = example("explain marbles:5 37"))]
pub struct Explain {
    #[arg(help = TAKES, value_parser = crate::args::takes)]
    rules: Rules,
    /// The size of the pile, in any number of digits
    #[arg(value_name = "N")]
    size: Option<Natural>,
    #[command(flatten)]
    before: Before,
}

impl Explain {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let history = self.before.history(Some(&self.rules))?;
        let pile = self.size.map(|size| (size, history));
        let explanation = Explanation::of(&self.rules, pile, budget);
        if let Err(invalid @ Refusal::Invalid(_)) = explanation.status() {
            let tip = if explanation.advice.is_none() { "; give a pile N for advice" } else { "" };
            return Err(Exit::Usage(format!("{invalid}{tip}")));
        }
        out.answer(&explanation)?;
        explanation.status()?;
        if let Err(refusal @ Refusal::Unknown(_)) = explanation.strategy {
            let exit = Exit::from(refusal).with_tip("without N it gets the whole budget");
            say(&format_args!("note: the strategy is {exit}"));
        }
        Ok(())
    }
}
