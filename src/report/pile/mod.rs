//! Answers about one-pile games.

mod answers;
mod explanation;
pub(super) mod lesson;
mod periods;
mod play;
pub mod plot;
pub mod table;

pub use answers::{PileAnswer, SumOfPiles, Term};
pub use periods::PeriodsOfK;
