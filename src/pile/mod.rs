//! One-pile games with any set of takes.

mod blocks;
mod formula;
mod grundy;
mod notation;
mod position;
pub(crate) mod proof;
mod rules;
mod solver;
pub(crate) mod states;
mod sum;
mod tape;

pub use position::Pile;
#[cfg(feature = "report")]
pub(crate) use rules::MAX_TAKE;
pub use rules::Rules;
pub use solver::{ExactPeriod, Sequence, Solver};
pub use sum::{Sum, SumMove};
