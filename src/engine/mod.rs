//! What is written once for every game: its rules, the generic search, and the questions about it.

mod basis;
pub(crate) mod nim;

pub use basis::Basis;

#[cfg(feature = "alloc")]
pub(crate) mod quantity;
#[cfg(feature = "alloc")]
mod question;
#[cfg(feature = "alloc")]
mod ruleset;
#[cfg(feature = "alloc")]
mod search;
#[cfg(feature = "alloc")]
mod sequence;
#[cfg(feature = "alloc")]
mod solve;
#[cfg(feature = "alloc")]
pub mod values;

#[cfg(feature = "alloc")]
pub use {
    question::{Listing, Question, Solution, tabulate},
    ruleset::{Misere, Player, Ruleset},
    search::Search,
    sequence::{ExactPeriod, Sequence},
    solve::{Found, Move, Position, Solve},
};
