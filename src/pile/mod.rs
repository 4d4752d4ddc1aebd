//! One-pile games with any set of takes.

mod blocks;
pub(crate) mod condition;
mod formula;
mod game;
mod general;
mod grundy;
mod notation;
mod position;
pub(crate) mod proof;
mod remoteness;
mod rows;
mod rules;
mod sequence;
mod sieve;
mod solver;
mod standing;
pub(crate) mod states;
mod sum;
mod tape;

pub use position::Pile;
pub use rules::Rules;
pub use sequence::{ExactPeriod, Sequence};
pub use solver::Solver;
pub use standing::{Remembering, Standing};
pub use sum::{Sum, SumMove};
pub(crate) use tape::{Recurrence, Tape, least_period};
