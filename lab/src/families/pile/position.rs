//! A position of a one-pile game.

use std::fmt;
use std::str::FromStr;

use super::{PileWithHistory, Rules};
use crate::support::{Natural, Refusal, notation};

/// A pile, and the opponent's last take from it. It is written `N`, or `N@T` after a take of T.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pile {
    /// The number of marbles.
    pub size: Natural,
    /// The take that no-repeat bans and a condition calls `last`, or none on a fresh pile.
    pub last: Option<u64>,
}

impl Pile {
    /// A pile on which no take is banned.
    pub fn fresh(size: impl Into<Natural>) -> Self {
        Self { size: size.into(), last: None }
    }

    /// The pile that `take` leaves, if it is legal.
    pub fn play(&self, take: u64, rules: &Rules) -> Option<Self> {
        PileWithHistory::from(self.clone()).is_legal(take, rules).then(|| self.after(take))
    }

    /// The pile that a take leaves, which must fit.
    pub(crate) fn after(&self, take: u64) -> Self {
        Self { size: Natural(&self.size.0 - take), last: Some(take) }
    }

    /// The legal takes in ascending order, for the player who began and has not yet taken.
    pub fn legal_takes<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = u64> + 'a {
        PileWithHistory::from(self.clone()).legal_takes(rules)
    }

    pub(crate) fn ban(&self, rules: &Rules) -> Option<u64> {
        if rules.is_no_repeat() { self.last } else { None }
    }
}

impl FromStr for Pile {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Ok(match text.split_once('@') {
            Some((size, last)) => {
                Self { size: size.parse()?, last: Some(notation::number(last, 1)?) }
            }
            None => Self::fresh(text.parse::<Natural>()?),
        })
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.size)?;
        self.last.map_or(Ok(()), |last| write!(f, "@{last}"))
    }
}
