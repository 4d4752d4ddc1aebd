//! One-pile games with any set of takes.

mod blocks;
mod formula;
mod game;
mod grundy;
mod notation;
mod position;
pub(crate) mod proof;
mod remoteness;
mod rules;
mod sequence;
mod solver;
pub(crate) mod states;
mod sum;
mod tape;

pub use position::Pile;
pub use rules::Rules;
pub use sequence::{ExactPeriod, Sequence};
pub use solver::Solver;
pub use sum::{Sum, SumMove};
