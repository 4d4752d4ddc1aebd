//! One-pile games with any set of takes.

mod advice;
mod blocks;
pub(crate) mod condition;
mod family;
mod formula;
mod game;
mod grundy;
mod legal;
mod listed;
mod monotone;
mod notation;
mod on_stacks;
mod position;
mod remoteness;
mod rows;
mod rules;
mod sieve;
mod solver;
pub(crate) mod states;
mod strategy;
mod sum;
mod sweep;
mod tape;
mod unlisted;

pub use advice::{Advice, Explanation, Strategy};
pub(super) use family::ENTRY;
pub(crate) use family::{named, what_is_left};
pub use position::Pile;
pub use rules::Rules;
pub use solver::Solver;
pub use strategy::Target;
pub use sweep::{Record, Sets, Shard};
pub(crate) use tape::{Recurrence, Tape, least_period};

use crate::engine::{ExactPeriod, Sequence};
