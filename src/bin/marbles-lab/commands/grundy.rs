use clap::Args;
use marbles::report::piles::GrundyValue;
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Rules};

use crate::args::{RULES, example};
use crate::exit::Result;
use crate::output::Output;
use crate::piles::{self, Piles};

/// Print the Grundy value of each pile
#[derive(Args)]
#[command(after_help = example("grundy 2,3,5 0 1 2 3 4 5 6"))]
pub struct Grundy {
    #[arg(help = RULES)]
    rules: Rules,
    #[command(flatten)]
    piles: Piles,
}

impl Grundy {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let mut solver = Solver::new(self.rules, budget);
        // Misère is refused before anyone types a pile.
        solver.grundy(&Pile::fresh(0))?;
        piles::for_each(self.piles, out, |size, last, out| {
            out.answer(&GrundyValue::of_digits(&mut solver, size, last)?)
        })
    }
}
