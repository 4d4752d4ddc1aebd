//! What all of the lab shares: budgets, refusals, a memo, sets, big numbers and small pieces of text.

mod basis;
mod budget;
pub(crate) mod memo;
mod meter;
mod named;
mod natural;
pub(crate) mod notation;
mod numbers;
mod refusal;
mod set;
pub mod words;

pub use basis::Basis;
pub use budget::{Budget, Progress};
pub(crate) use meter::Countdown;
pub use meter::Meter;
pub(crate) use named::Named;
pub use natural::Natural;
pub(crate) use numbers::Numbers;
pub(crate) use refusal::invalid;
pub use refusal::{Invalid, Limit, Needs, Prediction, Refusal, RefusalKind, Unknown};
pub use set::Set;
