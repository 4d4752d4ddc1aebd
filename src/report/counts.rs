//! Counts of compositions and of plays.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use super::json::Quoted;
use crate::count::Plays;
use crate::search::Natural;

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

/// The number of compositions on which a statistic has one value.
#[derive(Serialize)]
pub struct Frequency {
    value: u64,
    count: Quoted<Natural>,
}

impl Frequency {
    /// One for each value that occurs.
    pub fn list(distribution: Vec<Natural>) -> impl Iterator<Item = Self> {
        let occurring = (0..).zip(distribution).filter(|(_, count)| count.is_at_least(1));
        occurring.map(|(value, count)| Self { value, count: Quoted(count) })
    }
}

impl fmt::Display for Frequency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.value, self.count)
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
