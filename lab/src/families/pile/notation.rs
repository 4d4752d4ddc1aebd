//! How rules are written.

use std::fmt;
use std::str::FromStr;

use marbles::{Error, Game};

use super::Rules;
use super::condition::CONDITIONS;
use crate::support::notation::number;
use crate::support::{Refusal, invalid};

impl FromStr for Rules {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (text, condition) = text.split_once("/if:").map_or((text, None), |(a, b)| (a, Some(b)));
        let condition = condition.map(|text| CONDITIONS.parse(text)).transpose()?;
        let (takes, options) = text.split_once('/').map_or((text, None), |(a, b)| (a, Some(b)));
        let mut rules = if takes.contains(':') || takes.parse::<Game>().is_ok() {
            let (name, k) = takes.split_once(':').unwrap_or((takes, ""));
            match name.parse::<Game>() {
                Ok(game) if k.is_empty() => {
                    invalid!(Malformed, "the largest take is missing, as in {game}:4")
                }
                Ok(game) => Self::named(game, number(k, 0)?)?.with(condition),
                Err(_) => {
                    invalid!(
                        Malformed,
                        "{}, with :K; or list the takes, as in 1-3,7",
                        Error::UnknownGame
                    )
                }
            }
        } else {
            Self::of(takes.parse()?, condition)?
        };
        for option in options.into_iter().flat_map(|options| options.split('/')) {
            rules = match option {
                "no-repeat" => rules.no_repeat()?,
                "misere" | "misère" => rules.misere(),
                _ => invalid!(
                    Malformed,
                    "'/{}' is not /no-repeat, /misere or /if:CONDITION",
                    option.escape_debug()
                ),
            };
        }
        Ok(rules)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.game() {
            return write!(f, "{game}:{}", self.takes().largest());
        }
        let no_repeat = if self.is_no_repeat() { "/no-repeat" } else { "" };
        let misere = if self.is_misere() { "/misere" } else { "" };
        write!(f, "{}{no_repeat}{misere}", self.numbers())?;
        self.condition().map_or(Ok(()), |condition| write!(f, "/if:{condition}"))
    }
}

impl Rules {
    /// The rules as two sentences, for people. Each named game is told in its own words.
    ///
    /// ```
    /// let rules: marbles_lab::Rules = "1-3,7/misere".parse()?;
    /// let words = "Take 1 to 3 or 7. A player with no legal take wins.";
    /// assert_eq!(rules.in_words().to_string(), words);
    /// # Ok::<(), marbles_lab::Refusal>(())
    /// ```
    pub fn in_words(&self) -> impl fmt::Display + '_ {
        Words(self)
    }

    /// The order to take, without any condition and without a full stop.
    pub(super) fn takes_in_words(&self) -> String {
        let mut text = format!("Take {:#}", self.numbers());
        if self.game().is_some() {
            text += &format!(" {}", self.piece()[usize::from(self.largest_take() > 1)]);
        }
        text + if self.is_no_repeat() { ", but never the amount just taken" } else { "" }
    }

    /// What one of the things in the pile is called, and several.
    pub(crate) fn piece(&self) -> [&'static str; 2] {
        match self.game() {
            Some(Game::MatchPicking) => ["match", "matches"],
            _ => ["marble", "marbles"],
        }
    }

    /// The sentence that says how a game ends.
    pub(crate) fn ending_in_words(&self) -> &'static str {
        match self.game() {
            Some(Game::Bachet) => "Whoever takes the last marble wins.",
            Some(Game::MatchPicking) => "Whoever takes the last match loses.",
            Some(Game::MisereMarbles) => "Whoever makes the last take loses.",
            _ if self.is_misere() => "A player with no legal take wins.",
            _ => "A player with no legal take loses.",
        }
    }
}

struct Words<'a>(&'a Rules);

impl fmt::Display for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.takes_in_words())?;
        self.0
            .condition()
            .map_or(Ok(()), |condition| write!(f, ", if the take t meets: {condition}"))?;
        write!(f, ". {}", self.0.ending_in_words())
    }
}
