use std::path::PathBuf;

use clap::Args;
use marbles_lab::Budget;
use marbles_lab::ask::Periods;
use marbles_lab::emit::certificate_of;
use marbles_lab::solve::Sequence;

use crate::args::{Game, RULES, example, periodic};
use crate::exit::Result;
use crate::output::Output;
use crate::save::Destination;

/// Prove the least start and period of outcomes, moves and Grundy values
#[derive(Args)]
#[command(after_help = example("period 2,4,7"))]
#[command(mut_arg("game", |it| it.help(RULES)))]
pub struct Period {
    #[command(flatten)]
    game: Game,
    /// Only this sequence [default: all that exist]
    #[arg(long, value_name = "SEQUENCE", value_parser = periodic())]
    of: Option<Sequence>,
    /// Also write a short Python program that checks the periods from the rules alone
    #[arg(long, value_name = "FILE.py")]
    certificate: Option<PathBuf>,
}

impl Period {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let file =
            self.certificate.map(|it| Destination::beside_answer(it, &["py"])).transpose()?;
        let game = &mut *self.game.with(budget)?;
        let periods = Periods::of(game, self.of.as_slice())?;
        out.answer(&periods)?;
        if let Some(file) = file {
            file.save(&certificate_of(game, &periods)?, out)?;
        }
        Ok(periods.status()?)
    }
}
