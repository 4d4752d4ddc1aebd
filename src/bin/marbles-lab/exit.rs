//! Why a command stops early: one line, and an exit status.

use std::{fmt, io};

use clap::error::{ContextKind, ContextValue};
use marbles::query::Escaped;
use marbles::{Limit, Refusal};

pub type Result<T = (), E = Exit> = std::result::Result<T, E>;

pub enum Exit {
    /// Bad input data, or a file that cannot be read or written.
    Data(String),
    /// A failed write to stdout.
    Write(io::Error),
    Usage(String),
    /// What is not known, and the part of the budget that ran out.
    Unknown(String, Limit),
}

impl Exit {
    pub fn status(&self) -> u8 {
        match self {
            Self::Data(_) | Self::Write(_) => 1,
            Self::Usage(_) => 2,
            Self::Unknown(..) => 3,
        }
    }

    /// Adds a way to get an unknown answer, other than a larger budget.
    pub fn with_tip(self, tip: &str) -> Self {
        match self {
            Self::Unknown(what, limit) => Self::Unknown(format!("{what}; {tip}"), limit),
            other => other,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Data(reason) | Self::Usage(reason) => f.write_str(reason),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::Unknown(what, Limit::Memory) => {
                write!(f, "{what}; --max-memory raises the budget")
            }
            Self::Unknown(what, Limit::Steps) => write!(f, "{what}; --max-steps raises the budget"),
            Self::Unknown(what, _) => f.write_str(what),
        }
    }
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<Refusal> for Exit {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unknown(unknown) => Self::Unknown(unknown.to_string(), unknown.limit),
            other => Self::Usage(other.to_string()),
        }
    }
}

impl From<clap::Error> for Exit {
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
