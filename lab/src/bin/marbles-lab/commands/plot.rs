use std::path::PathBuf;

use clap::Args;
use marbles_lab::Budget;
use marbles_lab::report::pile::plot::{MAX_PILE, plot};

use crate::args::{Game, RULES, example, number, refuse_stacks, shell_word};
use crate::exit::Result;
use crate::output::Output;
use crate::save::Destination;

/// Draw winning takes, or with splits Grundy values, against pile size, as SVG
#[derive(Args)]
#[command(after_help = example("plot marbles:5 --to 60 -o marbles.svg"))]
#[command(mut_arg("game", |it| it.help(RULES)))]
pub struct Plot {
    #[command(flatten)]
    game: Game,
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
        let mut game = self.game.with(budget)?;
        refuse_stacks(
            &*game,
            self.to,
            &format!("-o {}", shell_word(&self.output.to_string_lossy())),
        )?;
        let file = Destination::new(self.output, &["svg"])?;
        file.save(&plot(&mut *game, self.to)?, out)
    }
}
