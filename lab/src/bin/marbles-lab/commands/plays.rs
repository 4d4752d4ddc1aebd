use clap::Args;
use marbles_lab::count::{plays, plays_function};
use marbles_lab::report::count::counts::PlayCount;
use marbles_lab::report::count::function::{ByWinner, Function};
use marbles_lab::{Budget, Outcome, Rules};

use crate::args::{TAKES, example, number};
use crate::exit::Result;
use crate::output::Output;

/// Count the complete plays of a one-pile game
#[derive(Args)]
#[command(after_help = example("plays marbles:3 20 --by-winner"))]
pub struct Plays {
    #[arg(help = TAKES, value_parser = crate::args::takes)]
    rules: Rules,
    /// The size of the pile
    #[arg(required_unless_present = "gf", value_parser = number(0, u64::MAX))]
    n: Option<u64>,
    /// Print how many plays the first and the second player win
    #[arg(long)]
    by_winner: bool,
    /// Print the generating function, in which x marks the pile
    #[arg(long, conflicts_with = "n")]
    gf: bool,
}

impl Plays {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        // The two functions of `--by-winner` are alike in size.
        let function = |result: Option<_>| {
            let budget = budget.with_steps(budget.steps >> u8::from(result.is_some()));
            plays_function(&self.rules, result, budget).map(|function| Function::new(function, &[]))
        };
        match self.n {
            Some(n) => {
                out.answer(&PlayCount::new(n, plays(&self.rules, n, budget)?, self.by_winner))
            }
            None if self.by_winner => out.answer(&ByWinner {
                first_wins: function(Some(Outcome::Win))?,
                second_wins: function(Some(Outcome::Loss))?,
            }),
            None => out.answer(&function(None)?),
        }
    }
}
