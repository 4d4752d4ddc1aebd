use clap::Args;
use marbles_lab::Budget;
use marbles_lab::ask::{FAMILIES, Terms};

use crate::args::{Ending, example};
use crate::exit::{Exit, Result};
use crate::keyboard;
use crate::output::Output;

/// Play a game or a sum against the program: type a move, or hint, why, undo, help or quit
#[derive(Args)]
#[command(after_help = example("play marbles:4 21"))]
pub struct Play {
    #[arg(value_name = "SUM", required = true, help = super::sum::SUM)]
    words: Vec<String>,
    #[command(flatten)]
    ending: Ending,
    /// Let the program start
    #[arg(long)]
    second: bool,
}

impl Play {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let busy = "play reads your moves from stdin, so the positions cannot come from there";
        let terms =
            Terms::read(FAMILIES, &self.ending.applied_to_sum(&self.words), budget, |_| {
                Err(Exit::Usage(busy.into()))
            })?;
        let (game, start) = terms.game(budget)?;
        keyboard::play(game, start, !self.second, out)
    }
}
