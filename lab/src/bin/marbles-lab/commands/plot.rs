use std::path::PathBuf;

use clap::Args;
use marbles_lab::Budget;
use marbles_lab::report::pile::plot::{MAX_PILE, plot};

use crate::args::{Name, RULES, example, number};
use crate::exit::Result;
use crate::output::Output;
use crate::save::Destination;

/// Draw winning takes, or with splits Grundy values, against pile size, as SVG
#[derive(Args)]
#[command(after_help = example("plot marbles:5 --to 60 -o marbles.svg"))]
pub struct Plot {
    #[arg(help = RULES)]
    rules: Name,
    /// The last pile
    #[arg(long, value_name = "N", value_parser = number(0, MAX_PILE))]
    to: u64,
    /// The SVG file, or - for stdout
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

impl Plot {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        out.refuse_json("plot")?;
        let file = Destination::new(self.output, &["svg"])?;
        file.save(&plot(&mut *self.rules.game(budget)?, self.to)?, out)
    }
}
