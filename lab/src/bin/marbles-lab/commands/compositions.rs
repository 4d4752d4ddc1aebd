use clap::Args;
use marbles_lab::Budget;
use marbles_lab::count::{self, Pattern, Statistic};
use marbles_lab::report::count::counts::{Composition, Count, Frequency, note_on_long_terms};
use marbles_lab::report::count::function::Function;

use crate::args::{example, number, whole};
use crate::exit::{Exit, Result};
use crate::output::{Output, note};

/// Count the ways to write N as an ordered sum
#[derive(Args)]
#[command(after_help = example("compositions 7 --carlitz --by parts"))]
pub struct Compositions {
    /// The sum
    #[arg(required_unless_present = "gf", value_parser = number(0, u64::MAX))]
    n: Option<u64>,
    /// Only these parts, such as 1-3,7 or 2-; or a named set, such as odd or primes
    #[arg(long, value_name = "SET", value_parser = |text: &str| count::Compositions::default().parts_written(text))]
    parts: Option<count::Compositions>,
    /// No part equals the one before
    #[arg(long)]
    carlitz: bool,
    /// The parts read the same in both directions
    #[arg(long)]
    palindromic: bool,
    /// These parts, such as 1,2,1, never stand in a row; may be repeated
    #[arg(long, value_name = "PARTS", value_parser = substring)]
    avoid: Vec<Box<[u64]>>,
    /// This pattern never occurs, such as 123, 1-2-3, 1'21'' or 12-1'2'; may be repeated
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    avoid_pattern: Vec<Pattern>,
    /// Count by parts, rises, levels or drops, or by the most non-overlapping occurrences of a
    /// pattern such as 12; several, with commas between, give the joint distribution
    #[arg(long, value_name = "STATISTICS", value_delimiter = ',')]
    by: Vec<Statistic>,
    /// Print the counts for 0 to N: an OEIS b-file, or with --by a triangle
    #[arg(long)]
    to: bool,
    /// Print the compositions themselves
    #[arg(long, conflicts_with_all = ["by", "to"])]
    list: bool,
    /// Print the generating function, in x and a further variable for each statistic
    #[arg(long, conflicts_with_all = ["n", "to", "list"])]
    gf: bool,
}

impl Compositions {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let mut family = self.parts.unwrap_or_default();
        if self.carlitz {
            family = family.carlitz();
        }
        if self.palindromic {
            family = family.palindromic();
        }
        family = self.avoid.iter().fold(family, |family, parts| family.avoiding(parts));
        family = self.avoid_pattern.into_iter().fold(family, count::Compositions::avoiding_pattern);

        let Some(n) = self.n else {
            let tip = "'N --to' gives the terms, and a few small --parts a function";
            let function = family
                .generating_function(&self.by, budget)
                .map_err(|refusal| Exit::from(refusal).with_tip(tip))?;
            return out.answer(&Function::new(function, &self.by));
        };
        match (self.by.is_empty(), self.to) {
            _ if self.list => family
                .list(n, budget)?
                .try_for_each(|parts| out.answer(&Composition { parts: parts? })),
            (true, false) => out.answer(&Count::bare(n, family.count(n, budget)?)),
            (true, true) => {
                let counts = family.counts(n, budget)?;
                if !out.is_json() {
                    note(note_on_long_terms(&counts));
                }
                Count::b_file(counts).try_for_each(|line| out.answer(&line))
            }
            (false, false) => {
                Frequency::list(None, family.joint_distribution(n, &self.by, budget)?)
                    .try_for_each(|line| out.answer(&line))
            }
            (false, true) => {
                let rows = (0..).zip(family.triangle(n, &self.by, budget)?);
                rows.flat_map(|(n, row)| Frequency::list(Some(n), row))
                    .try_for_each(|line| out.answer(&line))
            }
        }
    }
}

fn substring(text: &str) -> Result<Box<[u64]>, String> {
    let part = |(place, word): (usize, &str)| {
        whole(word.trim())
            .filter(|&part| part > 0)
            .ok_or(format!("part {place} is not a whole number from 1 up"))
    };
    (1..).zip(text.trim_matches(['[', ']']).split(',')).map(part).collect()
}
