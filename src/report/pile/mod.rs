//! Answers about one-pile games.

mod answers;
mod periods;
mod play;
pub mod plot;
pub mod strategy;
pub mod table;

pub use answers::{PileAnswer, SumOfPiles, Term};
pub use periods::PeriodsOfK;
