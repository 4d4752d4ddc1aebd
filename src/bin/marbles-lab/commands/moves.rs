use clap::Args;
use marbles::report::piles::WinningTakes;
use marbles::solve::Solver;
use marbles::{Budget, Rules};

use crate::args::{RULES, example};
use crate::exit::Result;
use crate::output::Output;
use crate::piles::{self, Piles};

/// List the winning takes of each pile, or 0 if there is none
#[derive(Args)]
#[command(after_help = example("moves marbles:4 5 6 9"))]
pub struct Moves {
    #[arg(help = RULES)]
    rules: Rules,
    #[command(flatten)]
    piles: Piles,
}

impl Moves {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let mut solver = Solver::new(self.rules, budget);
        piles::for_each(self.piles, out, |size, last, out| {
            out.answer(&WinningTakes::of_digits(&mut solver, size, last)?)
        })
    }
}
