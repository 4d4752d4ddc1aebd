use std::path::PathBuf;

use clap::Args;
use marbles_lab::Budget;
use marbles_lab::report::values::{Evaluation, draw};

use crate::args::example;
use crate::exit::{Exit, Result};
use crate::output::{Output, say};
use crate::save::Destination;
use crate::streams::Source;

/// Add and subtract values, and give the canonical form, mean, temperature and stops
#[derive(Args)]
#[command(after_help = example("value +-1+3/4"))]
pub struct Value {
    /// Such as '{3||2*|1*} - 9/4 + ^^* + Tiny(2)'; - reads one a line from stdin
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Also draw the thermograph as SVG; - prints only that
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Value {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let picture = Destination::for_picture(self.output, out)?;
        let answer = |found: Evaluation, out: &mut Output| {
            if let Some(picture) = &picture {
                picture.save(&draw(&found.thermograph), out)?;
            }
            if !picture.as_ref().is_some_and(Destination::is_stdout) {
                out.answer(&found)?;
            }
            found.value.map(drop).map_err(|it| Exit::from(it).at("the value"))
        };
        match &*self.expression {
            "-" if picture.is_some() => Err(Exit::Usage("--output needs a single value".into())),
            "-" => {
                let stdin = Source::stdin();
                if stdin.is_terminal {
                    say(&"type values, one a line, and then an end of file");
                }
                let mut status = Err(Exit::Data("the input holds no value".into()));
                stdin.for_each_line(out, |line, _, out| {
                    status = Ok(());
                    answer(Evaluation::of(line, budget)?, out)
                })?;
                status
            }
            text => answer(Evaluation::of(text, budget)?, out),
        }
    }
}
