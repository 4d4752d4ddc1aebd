//! Why a solver gives no answer.

use alloc::string::String;
use core::fmt;

/// Why a solver gives no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The question makes no sense. The text names the value and what is allowed.
    Invalid(String),
    /// The answer is not known within the budget.
    Unknown(Unknown),
}

/// A search that ran out of budget.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// The part of the budget that ran out.
    pub limit: Limit,
    /// How many piles, positions or the like were solved by then. The message says which.
    pub solved: u64,
    unit: &'static str,
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The number of steps.
    Steps,
    /// The number of bytes.
    Memory,
    /// No budget would be enough.
    Size,
}

/// Returns [`Refusal::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => {
        return Err($crate::refusal::Refusal::Invalid(alloc::format!($($message)*)))
    };
}
pub(crate) use invalid;

impl Limit {
    pub(crate) fn after(self, solved: u64, unit: &'static str) -> Refusal {
        Refusal::Unknown(Unknown { limit: self, solved, unit })
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        limit.after(0, "positions")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(reason) => f.write_str(reason),
            Self::Unknown(unknown) => unknown.fmt(f),
        }
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = match self.limit {
            Limit::Steps => "steps",
            Limit::Memory => "memory",
            Limit::Size => return f.write_str("unknown: the search is too large for any budget"),
        };
        match self.solved {
            0 => write!(f, "unknown: the search would pass its budget of {limit}"),
            solved => write!(
                f,
                "unknown: the search used up its budget of {limit} after solving {solved} {}",
                self.unit
            ),
        }
    }
}

impl core::error::Error for Refusal {}
