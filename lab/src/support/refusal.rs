//! Why a solver gives no answer.

use std::fmt;

use marbles::Outcome;

use crate::support::Basis;

/// Why a solver gives no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The question makes no sense.
    Invalid(Invalid),
    /// The answer is not known within the budget.
    Unknown(Unknown),
}

/// The kinds of [`Refusal`], for a caller that treats them differently.
///
/// ```
/// use marbles_lab::{RefusalKind, Rules};
///
/// let kind = |text: &str| text.parse::<Rules>().unwrap_err().kind();
/// assert_eq!(kind("1-3/misery"), RefusalKind::Malformed);
/// assert_eq!(kind("marbles:2000000"), RefusalKind::OutOfRange);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RefusalKind {
    /// Text does not follow its notation.
    Malformed,
    /// A value is smaller or larger than is allowed.
    OutOfRange,
    /// A move or a position breaks the rules of its game.
    Illegal,
    /// The question has no meaning for this game, as Grundy values have none under misère.
    Inapplicable,
    /// The answer is not known within the budget.
    Unknown,
}

/// A question that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// What is wrong with it.
    pub kind: RefusalKind,
    /// It names the value and what is allowed, for people, and starts in lower case.
    pub reason: String,
}

impl Refusal {
    /// What kind of refusal this is.
    pub fn kind(&self) -> RefusalKind {
        match self {
            Self::Invalid(invalid) => invalid.kind,
            Self::Unknown(_) => RefusalKind::Unknown,
        }
    }

    /// Whether a search gave up by itself and was not cancelled, so that another way may be tried.
    pub fn is_spent(&self) -> bool {
        matches!(self, Self::Unknown(unknown) if unknown.limit != Limit::Cancelled)
    }

    /// Says what it is that is unknown.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        if let Self::Unknown(unknown) = &mut self {
            unknown.subject = Some(format!("{subject}"));
        }
        self
    }

    pub(crate) fn predicting(mut self, predicted: Option<Prediction>) -> Self {
        if let Self::Unknown(unknown) = &mut self {
            unknown.predicted = predicted;
        }
        self
    }

    /// Says where it is that a question is wrong.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if let Self::Invalid(Invalid { reason, .. }) = &mut self {
            *reason = format!("{place}: {reason}");
        }
        self
    }

    pub(crate) fn map_needs(mut self, change: impl FnOnce(Option<Needs>) -> Option<Needs>) -> Self {
        if let Self::Unknown(unknown) = &mut self {
            unknown.needs = change(unknown.needs);
        }
        self
    }

    /// For a search that is only a part of the work.
    pub(crate) fn into_lower_bound(self) -> Self {
        self.map_needs(|needs| Some(Needs { is_enough: false, ..needs? }))
    }

    /// The refusal of a question that makes no sense.
    pub fn invalid(kind: RefusalKind, reason: impl Into<String>) -> Self {
        Self::Invalid(Invalid { kind, reason: reason.into() })
    }
}

/// A search that ran out of budget.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// The part of the budget that ran out.
    pub limit: Limit,
    /// How many piles, positions or the like were solved by then. The reason says which.
    pub solved: u64,
    /// The budget that a search would need, if it was refused before it began.
    pub needs: Option<Needs>,
    /// Why the answer is not known, for people. It starts in lower case.
    pub reason: String,
    /// What an unproven rule says of the position, if there is such a rule.
    pub predicted: Option<Prediction>,
    subject: Option<String>,
}

/// The outcome that a fitted rule or a conjecture gives. It is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prediction {
    /// For the player to move.
    pub outcome: Outcome,
    /// [`Basis::Fitted`] or [`Basis::Conjecture`].
    pub basis: Basis,
}

impl fmt::Display for Prediction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = match self.basis {
            Basis::Conjecture => "an open conjecture",
            _ => "a fitted rule, which is not proven,",
        };
        write!(f, "{rule} predicts a {} for the player to move", self.outcome)
    }
}

/// What a search that knows its size would need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The steps.
    pub steps: u64,
    /// The bytes.
    pub memory: u64,
    /// Whether that much is enough. If not, it is only the least that could be.
    pub is_enough: bool,
    /// Whether the budget had fewer bytes.
    pub(crate) lacks_memory: bool,
}

impl Needs {
    pub(crate) fn exactly(steps: u64, memory: u64) -> Self {
        Self { steps, memory, is_enough: true, lacks_memory: false }
    }

    pub(crate) fn at_least(steps: u64, memory: u64) -> Self {
        Self { is_enough: false, ..Self::exactly(steps, memory) }
    }

    /// Fails unless these are within the `steps` and `memory` of a budget.
    pub(crate) fn check(self, steps: u64, memory: u64) -> Result<(), Refusal> {
        let limit = match self {
            _ if self.steps <= steps && self.memory <= memory => return Ok(()),
            // The sum has overflowed.
            Self { steps: u64::MAX, .. } | Self { memory: u64::MAX, .. } => {
                return Err(Limit::Size.into());
            }
            _ if self.steps > steps => Limit::Steps,
            _ => Limit::Memory,
        };
        Err(Refusal::from(limit)
            .map_needs(|_| Some(Self { lacks_memory: self.memory > memory, ..self })))
    }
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
    /// The budget's watcher asked it to stop.
    Cancelled,
    /// The system refused memory that the budget allows.
    Machine,
    /// The game has a cycle, so play can go on for ever.
    Cycle,
}

/// Returns [`Refusal::Invalid`] of a [`RefusalKind`], with a formatted message.
macro_rules! invalid {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::support::Refusal::invalid(
            $crate::support::RefusalKind::$kind,
            format!($($message)*),
        ))
    };
}
pub(crate) use invalid;

impl Limit {
    /// The refusal of a search that had solved so many of `unit`.
    pub(crate) fn after(self, solved: u64, unit: &str) -> Refusal {
        let budget = if self == Self::Steps { "steps" } else { "memory" };
        let why = match (self, solved) {
            (Self::Size, _) => "the search is too large for any budget".into(),
            (Self::Cancelled, _) => "the search was cancelled".into(),
            (Self::Machine, _) => "the system refused the memory that the search needs".into(),
            (Self::Cycle, _) => "the game has a cycle, so play can go on for ever".into(),
            (_, 0) => format!("the search would pass its budget of {budget}"),
            _ => format!("the search used up its budget of {budget} after solving {solved} {unit}"),
        };
        self.because(solved, &why)
    }

    /// The refusal of a one-pile search that had solved the piles below `piles`.
    pub(crate) fn before_period(self, piles: u64) -> Refusal {
        if matches!(self, Self::Cancelled | Self::Machine) || piles == 0 {
            return self.after(piles, "piles");
        }
        self.because(piles, &format!("no period is proven by the piles below {piles}"))
    }

    pub(crate) fn because(self, solved: u64, why: &str) -> Refusal {
        Refusal::Unknown(Unknown {
            limit: self,
            solved,
            needs: None,
            reason: why.into(),
            predicted: None,
            subject: None,
        })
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
            Self::Invalid(invalid) => f.write_str(&invalid.reason),
            Self::Unknown(unknown) => unknown.fmt(f),
        }
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(subject) = &self.subject {
            write!(f, "{subject} is ")?;
        }
        write!(f, "unknown: {}", self.reason)?;
        self.predicted.iter().try_for_each(|prediction| write!(f, "; {prediction}"))
    }
}

impl std::error::Error for Refusal {}
