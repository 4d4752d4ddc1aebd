//! Counts of compositions and of plays.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::count::{Joint, Plays};
use crate::report::text::json::Quoted;
use crate::support::Natural;
use crate::support::words::joined;

/// The number of compositions of n. It prints bare, or as a line of an OEIS b-file.
#[derive(Serialize)]
pub struct Count {
    #[serde(skip)]
    shows_n: bool,
    n: Quoted<u64>,
    count: Quoted<Natural>,
}

impl Count {
    pub fn bare(n: u64, count: Natural) -> Self {
        Self { shows_n: false, n: Quoted(n), count: Quoted(count) }
    }

    pub fn b_file(counts: Vec<Natural>) -> impl Iterator<Item = Self> {
        (0..).zip(counts).map(|(n, count)| Self { shows_n: true, ..Self::bare(n, count) })
    }
}

/// A note for a b-file whose terms are longer than the OEIS asks for.
pub fn note_on_long_terms(counts: &[Natural]) -> Option<String> {
    let least = BigUint::from(10_u8).pow(1000);
    let first = counts.iter().position(|count| count.0 >= least)?;
    Some(format!("term {first} has over 1000 digits; the OEIS asks that a b-file stop before that"))
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shows_n { write!(f, "{} {}", self.n, self.count) } else { self.count.fmt(f) }
    }
}

/// The number of compositions on which the statistics have certain values.
#[derive(Serialize)]
pub struct Frequency {
    /// The sum, in a triangle.
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<Quoted<u64>>,
    #[serde(flatten)]
    values: Values,
    count: Quoted<Natural>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Values {
    Value(u64),
    Values(Vec<u64>),
}

impl Frequency {
    pub fn list(n: Option<u64>, joint: Joint) -> impl Iterator<Item = Self> {
        joint.into_iter().map(move |(values, count)| {
            let values = if let [value] = values[..] {
                Values::Value(value)
            } else {
                Values::Values(values)
            };
            Self { n: n.map(Quoted), values, count: Quoted(count) }
        })
    }
}

impl fmt::Display for Frequency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.n.iter().try_for_each(|n| write!(f, "{n} "))?;
        match &self.values {
            Values::Value(value) => write!(f, "{value} {}", self.count),
            Values::Values(values) => write!(f, "{} {}", joined(values, " "), self.count),
        }
    }
}

/// One composition. It prints with commas between its parts.
#[derive(Serialize)]
pub struct Composition {
    pub parts: Vec<u64>,
}

impl fmt::Display for Composition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        self.parts
            .iter()
            .try_for_each(|part| write!(f, "{}{part}", std::mem::replace(&mut separator, ",")))
    }
}

#[derive(Serialize)]
pub struct PlayCount {
    #[serde(skip)]
    by_winner: bool,
    pile: Quoted<u64>,
    count: Quoted<Natural>,
    first_wins: Quoted<Natural>,
    second_wins: Quoted<Natural>,
}

impl PlayCount {
    /// `by_winner` chooses the text. The JSON always holds all three counts.
    pub fn new(pile: u64, plays: Plays, by_winner: bool) -> Self {
        let [count, first_wins, second_wins] =
            [plays.total, plays.first_wins, plays.second_wins].map(Quoted);
        Self { by_winner, pile: Quoted(pile), count, first_wins, second_wins }
    }
}

impl fmt::Display for PlayCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.by_winner {
            write!(f, "first {}\nsecond {}", self.first_wins, self.second_wins)
        } else {
            self.count.fmt(f)
        }
    }
}
