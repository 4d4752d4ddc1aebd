//! The games that have built-in tables.

use core::fmt;

/// The largest k that has a table: 32 with the feature `full-tables`, and 10 without.
pub const MAX_K: u32 = if cfg!(feature = "full-tables") { 32 } else { 10 };

/// A family of games in which a turn takes 1 to k marbles.
///
/// ```
/// use marbles::Game;
///
/// assert_eq!("match-picking".parse(), Ok(Game::MatchPicking));
/// assert_eq!(Game::MisereMarbles.to_string(), "misere-marbles");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// The main game: the opponent's last take is banned, and a player with no legal take loses.
    Marbles,
    /// The main game, except that a player with no legal take wins.
    MisereMarbles,
    /// No take is banned, and whoever takes the last marble wins.
    Bachet,
    /// No take is banned, and whoever takes the last match loses.
    MatchPicking,
}

impl Game {
    /// Every named game.
    pub const ALL: &[Self] =
        &[Self::Marbles, Self::MisereMarbles, Self::Bachet, Self::MatchPicking];

    /// The name that command lines use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Marbles => "marbles",
            Self::MisereMarbles => "misere-marbles",
            Self::Bachet => "bachet",
            Self::MatchPicking => "match-picking",
        }
    }

    /// Whether the amount that the opponent has just taken is banned.
    pub const fn is_no_repeat(self) -> bool {
        matches!(self, Self::Marbles | Self::MisereMarbles)
    }

    /// Whether a player with no legal take wins.
    pub const fn is_misere(self) -> bool {
        matches!(self, Self::MisereMarbles | Self::MatchPicking)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
