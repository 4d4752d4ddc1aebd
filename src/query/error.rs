//! What is wrong with an input, in words.

use core::fmt;

use super::excerpt::Excerpt;
use super::limits::{MAX_TITLE_LENGTH, MAX_TITLES, STRICT_LAYOUT};
use crate::lookup::MAX_K;

/// The first thing that is wrong with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(super) line: u64,
    pub(super) found: Excerpt,
    pub(super) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Word,
    Negative,
    Fraction,
    Thousands,
    Binary,
    TooLarge,
    TooLong {
        limit: usize,
    },
    TooManyTitles,
    TitleTooLong,
    HeaderAfterTitle,
    /// k is alone on its line and q is not, as when a count stands above lines of `k n`.
    PileBesideCount,
    NoHeader,
    NoCount,
    KOutOfRange {
        max: u64,
    },
    TooFew {
        expected: u64,
        found: u64,
    },
    TooMany {
        expected: u64,
        found: u64,
        is_exact: bool,
    },
    /// `limits` is what the message calls them. The protocol fills it in.
    StrictLayout {
        limits: &'static str,
    },
    NoLineEnd {
        limits: &'static str,
    },
    StrictRange {
        name: char,
        max: u64,
        limits: &'static str,
    },
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FORMAT: &str = "'k q' and then q piles, such as '4 2', '6' and '9' on three lines";
        const DIGITS: &str = "only whole numbers in digits are allowed";
        let piles = |count| if count == 1 { "pile" } else { "piles" };
        let text = self.found;
        write!(f, "line {}: ", self.line)?;
        match self.reason {
            Reason::Word => write!(f, "{text} is not a number; {DIGITS}"),
            Reason::Negative => write!(f, "{text} has a minus sign; only 0 and above are allowed"),
            Reason::Fraction => write!(f, "{text} has a decimal point; {DIGITS}"),
            Reason::Thousands => write!(
                f,
                "{text} may hold a thousands separator; write one number in digits alone, \
                 or put a plain space between two"
            ),
            Reason::Binary => {
                write!(f, "{text} is not text; expected UTF-8, or UTF-16 with a byte order mark")
            }
            Reason::TooLarge => write!(
                f,
                "{text} is too large; the limit is {} ('marbles-lab contest answer' takes piles of any size)",
                u64::MAX
            ),
            Reason::TooLong { limit } => {
                write!(f, "{text} is too long; the limit is {limit} digits")
            }
            Reason::TooManyTitles => {
                write!(f, "{text} is not a number; at most {MAX_TITLES} title lines may come first")
            }
            Reason::TitleTooLong => {
                write!(
                    f,
                    "the title {text} is too long; the limit is {MAX_TITLE_LENGTH} characters"
                )
            }
            Reason::HeaderAfterTitle => write!(
                f,
                "found {text}, but the line after a title must hold exactly k and q, such as '4 2'"
            ),
            Reason::PileBesideCount => write!(
                f,
                "{text} stands beside q, so this may be a count and then 'k n' on each line; \
                 expected {FORMAT}"
            ),
            Reason::NoHeader => write!(f, "the input holds no numbers; expected {FORMAT}"),
            Reason::NoCount => write!(f, "the input ends after k = {text}; expected {FORMAT}"),
            Reason::NoLineEnd { limits } => {
                write!(f, "the line end after {text} is missing; {limits} ends each line with LF")
            }
            Reason::KOutOfRange { max } => {
                write!(f, "k is {text}, but must be from 1 to {max}")?;
                let is_built_in = max == MAX_K.into();
                f.write_str(if is_built_in {
                    "; for a larger k use 'marbles-lab contest answer'"
                } else {
                    ""
                })
            }
            Reason::TooFew { expected, found } => {
                write!(
                    f,
                    "expected {expected} {}, but the input ends after {found}",
                    piles(expected)
                )
            }
            Reason::TooMany { expected, found, is_exact } => write!(
                f,
                "expected {expected} {}, but found {}{found}; the first extra one is {text}",
                piles(expected),
                if is_exact { "" } else { "at least " }
            ),
            Reason::StrictLayout { limits } => {
                write!(f, "found {text}; {limits} allows only {STRICT_LAYOUT}")
            }
            Reason::StrictRange { name, max, limits } => {
                write!(f, "{name} is {text}; {limits} allows only 1 to {max}")
            }
        }
    }
}

impl core::error::Error for InputError {}
