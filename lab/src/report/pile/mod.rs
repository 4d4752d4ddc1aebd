//! Answers about one-pile games.

mod explanation;
pub(super) mod lesson;
mod periods;
pub mod plot;
pub mod table;

pub use periods::PeriodsOfK;
