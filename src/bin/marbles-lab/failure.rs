//! How a command fails: one line, and an exit status.

use std::{fmt, io};

use clap::error::{ContextKind, ContextValue};
use marbles::query::Escaped;
use marbles::solve::Pile;
use marbles::{Limit, Refusal, Unknown};

use crate::words::shortened;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    /// Bad input data, or a file that cannot be read or written.
    Data(String),
    /// A failed write to stdout.
    Write(io::Error),
    Usage(String),
    /// What is not known, and the part of the budget that ran out.
    Unknown(String, Limit),
}

impl Failure {
    pub fn status(&self) -> u8 {
        match self {
            Self::Data(_) | Self::Write(_) => 1,
            Self::Usage(_) => 2,
            Self::Unknown(..) => 3,
        }
    }

    /// Names the place of an unknown answer.
    pub fn at(self, place: impl fmt::Display) -> Self {
        match self {
            Self::Unknown(what, limit) => Self::Unknown(format!("{place} is {what}"), limit),
            other => other,
        }
    }

    /// A refusal by the one-pile solver for this pile.
    pub fn of_pile(pile: &Pile) -> impl FnOnce(Refusal) -> Self {
        |refusal| {
            Self::of_solver(refusal)
                .at(format_args!("the pile {}", shortened(&pile.size.to_string(), 40)))
        }
    }

    /// A refusal by the one-pile solver, whose positions are the piles from 0 up.
    pub fn of_solver(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unknown(Unknown { limit, solved: piles @ 1.., .. }) => Self::Unknown(
                format!("unknown: no period is proven by the piles below {piles}"),
                limit,
            ),
            other => other.into(),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Data(reason) | Self::Usage(reason) => f.write_str(reason),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::Unknown(what, Limit::Memory) => {
                write!(f, "{what}; --max-memory raises the budget")
            }
            Self::Unknown(what, Limit::Size) => f.write_str(what),
            Self::Unknown(what, _) => write!(f, "{what}; --max-steps raises the budget"),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unknown(unknown) => Self::Unknown(unknown.to_string(), unknown.limit),
            other => Self::Usage(other.to_string()),
        }
    }
}

impl From<clap::Error> for Failure {
    /// Keeps clap's words, but on one line and with the user's own text made safe to print.
    fn from(mut error: clap::Error) -> Self {
        for kind in
            [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand]
        {
            if let Some(ContextValue::String(text)) = error.get(kind) {
                error.insert(kind, ContextValue::String(Escaped(text.as_bytes()).to_string()));
            }
        }
        let text = error.render().to_string();
        let paragraphs = text.trim_start_matches("error: ").split("\n\n");
        let paragraphs =
            paragraphs.filter(|paragraph| !paragraph.starts_with("For more information"));
        let lines: Vec<_> =
            paragraphs.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        Self::Usage(lines.join("; ").replace("; Usage:", "; usage:"))
    }
}
