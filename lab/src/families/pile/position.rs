//! A position of a one-pile game, and the takes that are legal there.

use std::fmt;
use std::str::FromStr;

use super::Rules;
use super::condition::{Facts, Name};
use crate::engine::History;
use crate::support::{Limit, Natural, Refusal, invalid, notation};

/// The takes of a position are tried before the budget is charged, so they need a bound of their own.
const MAX_TRIED: u64 = 1 << 20;

/// A pile, and all that rules may ask about the play so far. It is written `N`, or `N@T` after a take of T.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pile {
    /// The number of marbles.
    pub size: Natural,
    /// The take that no-repeat bans and a condition calls `last`, or none on a fresh pile.
    pub last: Option<u64>,
    /// The mover's own last take.
    pub own: Option<u64>,
    /// Whether the mover began the game.
    pub is_first: bool,
}

impl Pile {
    /// A pile from which nobody has taken yet.
    pub fn fresh(size: impl Into<Natural>) -> Self {
        Self::new(size.into(), History::default())
    }

    pub(crate) fn new(size: Natural, History { last, own, is_second }: History) -> Self {
        Self { size, last, own, is_first: !is_second }
    }

    /// The pile that `take` leaves, if it is legal.
    pub fn play(&self, take: u64, rules: &Rules) -> Option<Self> {
        self.is_legal(take, rules).then(|| self.after(take))
    }

    /// The pile that a take leaves, which must fit.
    pub(crate) fn after(&self, take: u64) -> Self {
        let size = Natural(&self.size.0 - take);
        Self { size, last: Some(take), own: self.last, is_first: !self.is_first }
    }

    pub(crate) fn ban(&self, rules: &Rules) -> Option<u64> {
        if rules.is_no_repeat() { self.last } else { None }
    }

    /// The values of the condition's names. If it does not read `n`, `pile` may be any with the same answers.
    pub(super) fn facts(&self, pile: u64, take: u64, rules: &Rules) -> Result<Facts, Refusal> {
        let facts =
            [pile, take, self.last.unwrap_or(0), self.own.unwrap_or(0), self.is_first.into()];
        for name in [Name::Pile, Name::Take, Name::Last, Name::Own] {
            if facts[name as usize] > i64::MAX as u64 && rules.reads(name) {
                invalid!(
                    OutOfRange,
                    "the rules read a pile or a take of 2^63 or more, an overflow"
                );
            }
        }
        Ok(facts.map(|fact| fact.min(i64::MAX as u64) as i64))
    }

    /// Whether one of the takes that fit is legal.
    pub(crate) fn allows(&self, take: u64, rules: &Rules) -> Result<bool, Refusal> {
        rules.allows(&self.facts(self.size.to_u64().unwrap_or(u64::MAX), take, rules)?)
    }

    /// The steps to put the condition to every take that fits. It fails where the condition does.
    pub(super) fn cost(&self, rules: &Rules) -> Result<u64, Refusal> {
        if !rules.has_condition() {
            return Ok(0);
        }
        let mut count = 0;
        for take in self.fitting(rules) {
            self.allows(take, rules)?;
            count += 1;
            if count > MAX_TRIED {
                return Err(Limit::Size.because(0, "a search tries at most 2^20 takes on a pile"));
            }
        }
        Ok(count * (8 + 2 * rules.cost()))
    }

    fn fitting<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = u64> + use<'a> {
        let most = self.size.to_u64().unwrap_or(u64::MAX).min(rules.largest_take());
        rules.numbers().iter().take_while(move |&take| take <= most)
    }

    /// The legal takes in ascending order. One on which the condition fails is left out.
    pub fn legal_takes<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = u64> + use<'a> {
        let at = self.clone();
        self.fitting(rules).filter(move |&take| at.allows(take, rules) == Ok(true))
    }

    pub(crate) fn is_legal(&self, take: u64, rules: &Rules) -> bool {
        rules.numbers().contains(take)
            && self.size.is_at_least(take)
            && self.allows(take, rules) == Ok(true)
    }

    /// Fails if an earlier take is none of the rules'.
    pub(super) fn check_takes(&self, rules: &Rules) -> Result<(), Refusal> {
        for (whose, take) in [("the last take", self.last), ("the mover's own last take", self.own)]
        {
            if let Some(take) = take.filter(|&take| !rules.numbers().contains(take)) {
                invalid!(Illegal, "{whose} is {take}, but the takes are {}", rules.numbers());
            }
        }
        Ok(())
    }
}

impl FromStr for Pile {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (size, last) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b)));
        let last = last.map(|take| notation::number(take, 1)).transpose()?;
        Ok(Self { last, ..Self::fresh(size.parse::<Natural>()?) })
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.size)?;
        self.last.map_or(Ok(()), |last| write!(f, "@{last}"))
    }
}
