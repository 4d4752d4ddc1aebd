use std::io::Write;

use clap::{Args, ValueEnum};
use marbles::report::by_ban::Grid;
use marbles::report::table::{self, Layout, b_file};
use marbles::solve::Sequence;
use marbles::{Budget, Rules};

use crate::args::{RULES, example, number, sequence};
use crate::exit::{Exit, Result};
use crate::output::{Output, say};

/// Tabulate the fresh piles from 0 to N
#[derive(Args)]
#[command(after_help = example("table marbles:4 --to 12 --format csv"))]
pub struct Table {
    #[arg(help = RULES)]
    rules: Rules,
    /// The last pile
    #[arg(long, value_name = "N", value_parser = number(0, u64::MAX))]
    to: u64,
    /// json has one object a line; bfile is the OEIS b-file format [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// The b-file's sequence: outcome is 1 for a win, moves is the number of winning takes
    /// [default: grundy, or outcome under misere]
    #[arg(long, value_name = "SEQUENCE", value_parser = sequence())]
    of: Option<Sequence>,
    /// Print who wins under each ban: a column for none, and one for each banned take
    #[arg(long, conflicts_with = "of")]
    by_ban: bool,
}

impl Table {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        match self.format {
            Some(Format::Json) => out.is_json = true,
            Some(format) if out.is_json => {
                return Err(Exit::Usage(format!(
                    "--json conflicts with --format {}; give one of them",
                    format!("{format:?}").to_lowercase()
                )));
            }
            Some(Format::Bfile) if self.by_ban => {
                return Err(Exit::Usage(
                    "a b-file holds one sequence, so --by-ban needs text, csv or json".into(),
                ));
            }
            Some(Format::Bfile) => {
                let mut lines = b_file(&self.rules, self.of, self.to, budget)?;
                return lines.try_for_each(|line| Ok(writeln!(out, "{}", line?)?));
            }
            _ => {}
        }
        if self.of.is_some() {
            return Err(Exit::Usage(
                "--of goes only with --format bfile; other formats hold every sequence".into(),
            ));
        }
        let layout = if self.format == Some(Format::Csv) { Layout::Csv } else { Layout::Text };
        if self.by_ban {
            let mut grid = Grid::new(&self.rules, self.to, layout, budget)?;
            if !out.is_json {
                writeln!(out, "{}", grid.heading())?;
            }
            return (0..=self.to).try_for_each(|pile| out.answer(&grid.row(pile)?));
        }
        let table = table::Table::new(&self.rules, self.to, layout, budget)?;
        if let Some(refusal) = table.note.clone() {
            say(&format_args!("note: Grundy values are {}", Exit::from(refusal)));
        }
        if !out.is_json {
            writeln!(out, "{}", table.heading())?;
        }
        table.rows().try_for_each(|row| out.answer(&row?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Bfile,
}
