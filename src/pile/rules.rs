//! The rules of a one-pile game.

use crate::lookup::Game;
use crate::search::{Refusal, Set, invalid};

/// The largest K of a plain range, which a formula solves.
const MAX_PLAIN_RANGE: u64 = 1_000_000_000_000_000;

/// The rules of a one-pile game, written `TAKES[/no-repeat][/misere]` or like `marbles:4`.
///
/// A move takes one of the allowed amounts, at most what is left.
///
/// ```
/// use marbles::Rules;
///
/// let rules: Rules = "4,1-3/no-repeat".parse()?;
/// assert_eq!(rules, Rules::new(1..=4)?.no_repeat()?);
/// assert_eq!(rules.to_string(), "marbles:4");
/// # Ok::<(), marbles::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    takes: Set,
    no_repeat: bool,
    misere: bool,
}

impl Rules {
    /// The largest take that a search accepts.
    pub(crate) const MAX_TAKE: u64 = 1_000_000;

    /// The named game in which a turn takes 1 to `k`.
    ///
    /// # Errors
    /// If `k` is 0 or too large: above 10^6 under no-repeat, and otherwise above 10^15.
    pub fn named(game: Game, k: u64) -> Result<Self, Refusal> {
        Self { takes: Set::from(1..=k), no_repeat: game.is_no_repeat(), misere: game.is_misere() }
            .checked()
    }

    /// Normal play with these takes and no ban.
    ///
    /// # Errors
    /// If there is no take, or one is above 10^6. The range 1 to K may reach 10^15.
    pub fn new(takes: impl Into<Set>) -> Result<Self, Refusal> {
        Self { takes: takes.into(), no_repeat: false, misere: false }.checked()
    }

    /// These rules with a ban on the amount that the opponent has just taken.
    ///
    /// # Errors
    /// If a take is above 10^6.
    pub fn no_repeat(self) -> Result<Self, Refusal> {
        Self { no_repeat: true, ..self }.checked()
    }

    /// These rules under misère play: a player with no legal take wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    fn checked(self) -> Result<Self, Refusal> {
        match self.takes.largest() {
            0 => invalid!(OutOfRange, "there is no take; at least one of 1 or more is needed"),
            1..=Self::MAX_TAKE => Ok(self),
            take if take <= MAX_PLAIN_RANGE && self.is_plain_range() => Ok(self),
            take => invalid!(
                OutOfRange,
                "the take {take} is too large; the limit is 10^6, or 10^15 for 1-K with no ban"
            ),
        }
    }

    /// The allowed amounts.
    pub fn takes(&self) -> &Set {
        &self.takes
    }

    /// Whether the amount that the opponent has just taken is banned.
    pub fn is_no_repeat(&self) -> bool {
        self.no_repeat
    }

    /// Whether a player with no legal take wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The named game that these rules are, if the takes are 1 to k.
    pub fn game(&self) -> Option<Game> {
        if !self.takes.is_initial_range() {
            return None;
        }
        let is_same =
            |game: &Game| (game.is_no_repeat(), game.is_misere()) == (self.no_repeat, self.misere);
        Game::ALL.iter().copied().find(is_same)
    }

    /// The same rules for piles up to `limit`, without the takes that are too large to matter.
    pub(crate) fn up_to(&self, limit: u64) -> Self {
        let smallest = self.takes.runs()[0].0;
        Self { takes: self.takes.up_to(limit.max(smallest)), ..*self }
    }

    /// Whether the takes are 1 to K with no ban.
    pub(crate) fn is_plain_range(&self) -> bool {
        self.takes.is_initial_range() && !self.no_repeat
    }
}
