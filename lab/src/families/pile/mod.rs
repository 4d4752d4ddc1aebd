//! One-pile games with any set of takes.

mod blocks;
pub(crate) mod condition;
mod family;
mod formula;
mod game;
mod grundy;
mod legal;
mod notation;
mod position;
mod remoteness;
mod rows;
mod rules;
mod sieve;
mod solver;
pub(crate) mod states;
mod sum;
mod tape;
mod unlisted;

pub(super) use family::ENTRY;
pub(crate) use family::{named, what_is_left};
pub use position::Pile;
pub use rules::Rules;
pub use solver::Solver;
pub(crate) use tape::{Recurrence, Tape, least_period};

pub use crate::engine::{ExactPeriod, Sequence};
