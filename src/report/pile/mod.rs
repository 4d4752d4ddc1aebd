//! Answers about one-pile games.

mod answers;
mod breaking;
mod explanation;
pub(super) mod lesson;
mod periods;
mod play;
pub mod plot;
pub mod table;

pub use answers::{PileAnswer, SumOfPiles, Term, partial_in_words};
pub use periods::PeriodsOfK;
