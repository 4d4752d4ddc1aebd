use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use marbles_lab::Budget;
use marbles_lab::games::star::{Convention, Vectors};
use marbles_lab::report::star::Request;

use crate::args::{example, number};
use crate::exit::{Exit, Result};
use crate::output::{Output, note};
use crate::save::Destination;

/// Apply the star operator: a game's lost positions become the next game's moves
#[derive(Args)]
#[command(after_help = example("star 4,9 --below 64"))]
pub struct Star {
    /// Vectors of one to three coordinates, such as 4,9 or 4x0,0x3; a coordinate may be a range
    moves: Vectors,
    /// Work in the box of coordinates below B
    #[arg(long, value_name = "B", value_parser = number(1, u64::MAX))]
    below: u64,
    /// Give the I-th iterate [default: the first that comes back]
    #[arg(long, value_name = "I", value_parser = number(0, u64::MAX))]
    steps: Option<u64>,
    /// Give every iterate up to that one
    #[arg(long)]
    all_steps: bool,
    /// Normal play, not misere
    #[arg(long)]
    normal: bool,
    /// Also draw a result of one or two dimensions as SVG; - prints only that
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Star {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let picture = self.output.map(|path| Destination::new(path, &["svg"])).transpose()?;
        let convention = if self.normal { Convention::Normal } else { Convention::Misere };
        let request =
            Request { moves: self.moves, below: self.below, convention, steps: self.steps };
        if picture.is_some() {
            request.check_drawable().map_err(|refusal| {
                Exit::Usage(format!(
                    "--output cannot be used with these MOVES and --below: {refusal}"
                ))
            })?;
        }
        let star = if self.all_steps { request.all(budget) } else { request.last(budget) }?;
        if let Some(picture) = picture {
            picture.save(&star.draw()?, out)?;
            if picture.is_stdout() {
                note(
                    out.is_json().then_some("-o - prints only the picture, so --json was ignored"),
                );
                return Ok(());
            }
        }
        if !out.is_json() {
            writeln!(out, "{}", star.heading)?;
        }
        star.steps.iter().try_for_each(|step| out.answer(step))
    }
}
