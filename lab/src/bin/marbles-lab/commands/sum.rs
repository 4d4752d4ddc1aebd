use clap::Args;
use marbles_lab::Budget;
use marbles_lab::ask::{FAMILIES, Terms};
use marbles_lab::report::sum::SumAnswer;

use crate::args::{Ending, example};
use crate::exit::Result;
use crate::output::Output;
use crate::positions::for_each_position;

/// The help for the argument.
pub const SUM: &str =
    "GAME POSITION... [+ GAME POSITION...]...; a pile is N, or N@T after a take of T";

/// Solve several positions, of which a turn changes one
#[derive(Args)]
#[command(after_help = example("sum kayles 5 + marbles:4 6 9@2 + circular:2 1,2,1,3"))]
pub struct Sum {
    #[arg(value_name = "SUM", required = true, help = format!("{SUM}; - reads positions from stdin"))]
    words: Vec<String>,
    #[command(flatten)]
    ending: Ending,
}

impl Sum {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let terms =
            Terms::read(FAMILIES, &self.ending.applied_to_sum(&self.words), budget, |terms| {
                let played_on = terms.last_game().about().played_on;
                for_each_position(played_on, out, |subject, _, _| {
                    Ok(terms.add(subject.into_given()?)?)
                })
            })?;
        let (mut sum, parts) = terms.sum(budget)?;
        let verdict = sum.verdict()?;
        out.answer(&SumAnswer { games: sum.games().collect(), parts: &parts, verdict })
    }
}
