//! How far an answer can be trusted.

use std::fmt;

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Exhaustive search.
    Search,
    /// A theorem: one that is in print, or one that a solver has proven.
    Formula,
    /// A formula that agrees with search as far as it was checked. No proof of it has been seen.
    Fitted,
    /// An open conjecture.
    Conjecture,
    /// An automaton over the digits of the stacks, which has been proven to hold at every height.
    Automaton,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Search => "search",
            Self::Formula => "formula",
            Self::Fitted => "fitted",
            Self::Conjecture => "conjecture",
            Self::Automaton => "automaton",
        })
    }
}
