use std::path::PathBuf;

use clap::Args;
use marbles::report::page::page;
use marbles::{Budget, Rules};

use crate::args::example;
use crate::exit::Result;
use crate::output::Output;
use crate::save::Destination;

/// Write the browser game as one HTML file that works offline
#[derive(Args)]
#[command(after_help = example("page 1,3,4 -o game.html"))]
pub struct Page {
    /// Games beside the four named ones, such as 1,3,4 or 2-5/misere; the page opens on the first
    #[arg(value_parser = crate::args::takes)]
    rules: Vec<Rules>,
    /// The HTML file, or - for stdout
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

impl Page {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        out.refuse_json("page")?;
        let file = Destination::new(self.output, &["html", "htm"])?;
        let to_json = |tables: &_| serde_json::to_string(tables).expect("they are plain data");
        file.save(&page(&self.rules, budget, to_json)?, out)
    }
}
