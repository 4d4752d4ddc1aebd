use clap::Args;
use marbles::count::{self, Pattern, Statistic};
use marbles::report::counts::{Count, Frequency, note_on_long_terms};
use marbles::{Budget, Refusal, Set};

use crate::args::{example, number, whole};
use crate::exit::Result;
use crate::output::{Output, say};

/// Count the ways to write N as an ordered sum
#[derive(Args)]
#[command(after_help = example("compositions 7 --carlitz --by parts"))]
pub struct Compositions {
    /// The sum
    #[arg(value_parser = number(0, u64::MAX))]
    n: u64,
    /// Only these parts, such as 1-3,7; or odd, or even
    #[arg(long, value_name = "SET", value_parser = Parts::parse)]
    parts: Option<Parts>,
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
    /// pattern such as 12
    #[arg(long, value_name = "STATISTIC", value_parser = statistic)]
    by: Option<Statistic>,
    /// Print the counts for 0 to N as an OEIS b-file
    #[arg(long, conflicts_with = "by")]
    to: bool,
}

impl Compositions {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let (n, all) = (self.n, count::Compositions::default());
        let mut family = match self.parts {
            None => all,
            Some(Parts::Listed(parts)) => all.parts(parts),
            Some(Parts::EveryOtherFrom(first)) => all.every_other_part(first, n, budget)?,
        };
        if self.carlitz {
            family = family.carlitz();
        }
        if self.palindromic {
            family = family.palindromic();
        }
        family = self.avoid.iter().fold(family, |family, parts| family.avoiding(parts));
        family = self.avoid_pattern.into_iter().fold(family, count::Compositions::avoiding_pattern);

        if let Some(statistic) = self.by {
            Frequency::list(family.distribution(n, &statistic, budget)?)
                .try_for_each(|line| out.answer(&line))
        } else if self.to {
            let counts = family.counts(n, budget)?;
            note_on_long_terms(&counts)
                .filter(|_| !out.is_json)
                .inspect(|note| say(&format_args!("note: {note}")));
            Count::b_file(counts).try_for_each(|line| out.answer(&line))
        } else {
            out.answer(&Count::bare(n, family.count(n, budget)?))
        }
    }
}

#[derive(Clone)]
enum Parts {
    Listed(Set),
    EveryOtherFrom(u64),
}

impl Parts {
    fn parse(text: &str) -> Result<Self, Refusal> {
        match text {
            "odd" => Ok(Self::EveryOtherFrom(1)),
            "even" => Ok(Self::EveryOtherFrom(2)),
            _ => text.parse().map(Self::Listed),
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

fn statistic(text: &str) -> Result<Statistic, String> {
    match text {
        "parts" => Ok(Statistic::Parts),
        "rises" => Ok(Statistic::Rises),
        "levels" => Ok(Statistic::Levels),
        "drops" => Ok(Statistic::Drops),
        _ if text.starts_with(|first: char| first.is_ascii_digit()) => {
            text.parse().map(Statistic::Occurrences).map_err(|refusal| refusal.to_string())
        }
        _ => Err("expected parts, rises, levels, drops, or a pattern such as 12".into()),
    }
}
