//! How sets and rules are written.

use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

use crate::refusal::{Refusal, invalid};
use crate::{Error, Game, Rules, Set};

/// Parses one whole number of at least `least`.
pub(crate) fn number(text: &str, least: u64) -> Result<u64, Refusal> {
    match text.trim().parse() {
        Ok(number) if number >= least => Ok(number),
        _ => invalid!("'{}' is not a whole number from {least} to 2^64 - 1", text.escape_debug()),
    }
}

/// Parses `N` or `FIRST-LAST`, of at least `least`.
pub(crate) fn range(text: &str, least: u64) -> Result<RangeInclusive<u64>, Refusal> {
    let ends = text.split_once('-').filter(|(first, last)| !first.is_empty() && !last.is_empty());
    let (first, last) = ends.unwrap_or((text, text));
    let (first, last) = (number(first, least)?, number(last, least)?);
    if first > last {
        invalid!("the range {first}-{last} runs backwards; write {last}-{first}");
    }
    Ok(first..=last)
}

impl FromStr for Set {
    type Err = Refusal;

    /// Parses numbers and ranges in any order, such as `7,1-3`. No text is the empty set.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        text.split(',').map(|item| range(item, 1)).collect()
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for &(first, last) in self.runs() {
            match last - first {
                0 => write!(f, "{separator}{first}")?,
                1 => write!(f, "{separator}{first},{last}")?,
                _ => write!(f, "{separator}{first}-{last}")?,
            }
            separator = ",";
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (takes, options) = text.split_once('/').map_or((text, None), |(a, b)| (a, Some(b)));
        let mut rules = if takes.starts_with(char::is_alphabetic) {
            let (name, k) = takes.split_once(':').unwrap_or((takes, ""));
            match name.parse::<Game>() {
                Ok(game) if k.is_empty() => invalid!("the largest take is missing, as in {game}:4"),
                Ok(game) => Self::named(game, number(k, 0)?)?,
                Err(_) => {
                    invalid!("{}, with :K; or list the takes, as in 1-3,7", Error::UnknownGame)
                }
            }
        } else {
            Self::new(takes.parse::<Set>()?)?
        };
        for option in options.into_iter().flat_map(|options| options.split('/')) {
            rules = match option {
                "no-repeat" => rules.no_repeat()?,
                "misere" | "misère" => rules.misere(),
                _ => invalid!("'/{}' is neither /no-repeat nor /misere", option.escape_debug()),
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
        write!(f, "{}{no_repeat}{misere}", self.takes())
    }
}

impl Rules {
    /// The rules as two sentences, for people.
    ///
    /// ```
    /// let rules: marbles::Rules = "1-3,7/misere".parse()?;
    /// let words = "Take 1 to 3 or 7. A player with no legal take wins.";
    /// assert_eq!(rules.in_words().to_string(), words);
    /// # Ok::<(), marbles::Refusal>(())
    /// ```
    pub fn in_words(&self) -> impl fmt::Display + '_ {
        Words(self)
    }
}

struct Words<'a>(&'a Rules);

impl fmt::Display for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use alloc::string::ToString;

        let list = self.0.takes().to_string().replace('-', " to ").replace(',', ", ");
        match list.rsplit_once(", ") {
            Some((most, last)) => write!(f, "Take {most} or {last}")?,
            None => write!(f, "Take {list}")?,
        }
        if self.0.is_no_repeat() {
            f.write_str(", but never the amount just taken")?;
        }
        let end = if self.0.is_misere() { "wins" } else { "loses" };
        write!(f, ". A player with no legal take {end}.")
    }
}
