//! What the commands for games on several stacks share.

use std::io::{self, IsTerminal};

use clap::Args;
use marbles::Budget;
use marbles::report::stacks::{Described, Solution, Survey};

use crate::args::number;
use crate::exit::Result;
use crate::output::{Output, with_progress};

#[derive(Args)]
pub struct Stacks {
    /// The height of each stack; with --box, --stacks N may stand for them
    #[arg(value_name = "STACK", required_unless_present = "stacks", value_parser = number(0, u64::MAX))]
    heights: Vec<u64>,
    /// Count the lost positions whose stacks are all at most H
    #[arg(long = "box", value_name = "H", help_heading = "Research", value_parser = number(0, u64::MAX))]
    height: Option<u64>,
    /// The number of stacks in the box [default: as many as are given]
    #[arg(long, value_name = "N", help_heading = "Research", value_parser = number(1, u32::MAX.into()))]
    #[arg(requires = "height", conflicts_with = "heights")]
    stacks: Option<u64>,
    /// Also list the lost positions
    #[arg(long, help_heading = "Research", requires = "height")]
    list: bool,
    /// Also check the formula against search, and print each counterexample
    #[arg(long, help_heading = "Research", requires = "height")]
    check: bool,
}

impl Stacks {
    pub fn run(self, game: &impl Described, budget: Budget, out: &mut Output) -> Result {
        let Some(height) = self.height else {
            return out.answer(&with_progress(budget, |budget| {
                Solution::of(game, &self.heights, budget)
            })?);
        };
        let stacks = self.stacks.map_or(self.heights.len(), |count| count as usize);
        let survey = Survey { stacks, height, lists: self.list, checks: self.check };
        let mut written = Ok(());
        let mut search = |budget| {
            survey.run(game, budget, |finding| {
                if written.is_ok() {
                    written = out.answer(&finding);
                }
            })
        };
        // A bar would be torn by a list on the same screen.
        let shares_screen = self.list && io::stdout().is_terminal();
        let totals = if shares_screen { search(budget) } else { with_progress(budget, search) }?;
        written?;
        out.answer(&totals)
    }
}
