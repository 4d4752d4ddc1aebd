//! Why a command stops early: one line, and an exit status.

use std::{fmt, io};

use clap::error::{ContextKind, ContextValue};
use marbles::query::Escaped;
use marbles_lab::report::text::advice::advice;
use marbles_lab::{Limit, Prediction, Refusal};

pub type Result<T = (), E = Exit> = std::result::Result<T, E>;

pub enum Exit {
    /// Bad input data, or a file that cannot be read or written.
    Data(String),
    /// A failed write to stdout.
    Write(io::Error),
    Usage(String),
    /// What is not known, how to raise the budget, and what an unproven rule predicts.
    Unknown {
        what: String,
        advice: String,
        predicted: Option<Prediction>,
    },
    /// A test or its answer is wrong, so that a checker cannot judge.
    Jury(String),
}

impl Exit {
    /// For what no budget would settle.
    pub fn unknown(what: String) -> Self {
        Self::Unknown { what, advice: String::new(), predicted: None }
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::Data(_) | Self::Write(_) => 1,
            Self::Usage(_) => 2,
            Self::Unknown { .. } | Self::Jury(_) => 3,
        }
    }

    /// Says which line or board it is whose answer is unknown, or whose question is wrong.
    pub fn at(self, place: impl fmt::Display) -> Self {
        match self {
            Self::Unknown { what, advice, predicted } => {
                Self::Unknown { what: format!("{place} is {what}"), advice, predicted }
            }
            Self::Usage(what) => Self::Usage(format!("{place}: {what}")),
            other => other,
        }
    }

    /// Adds a way to get an unknown answer, other than a larger budget.
    pub fn with_tip(self, tip: &str) -> Self {
        match self {
            Self::Unknown { what, advice, predicted } => {
                Self::Unknown { what: format!("{what}; {tip}"), advice, predicted }
            }
            other => other,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Data(reason) | Self::Usage(reason) | Self::Jury(reason) => f.write_str(reason),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::Unknown { what, advice, .. } => write!(f, "{what}{advice}"),
        }
    }
}

fn flag(limit: Limit, amount: Option<u64>) -> String {
    let (flag, unit) =
        if limit == Limit::Steps { ("--max-steps", 1000) } else { ("--max-memory", 1024) };
    amount.map_or(flag.into(), |amount| format!("{flag} {}", rounded_up(amount, unit)))
}

/// With the largest of K, M, G and T that leaves two digits or more.
fn rounded_up(amount: u64, unit: u64) -> String {
    let power = (amount / 10).checked_ilog(unit).unwrap_or(0).min(4);
    format!("{}{}", amount.div_ceil(unit.pow(power)), ["", "K", "M", "G", "T"][power as usize])
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<Refusal> for Exit {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unknown(unknown) => Self::Unknown {
                what: unknown.to_string(),
                advice: advice(&unknown, " ", flag),
                predicted: unknown.predicted,
            },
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
        // Its tip to pass an unknown flag as a value would help nobody here.
        if let Some(ContextValue::StyledStrs(mut tips)) = error.remove(ContextKind::Suggested) {
            tips.retain(|tip| !tip.to_string().starts_with("to pass"));
            if !tips.is_empty() {
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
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
