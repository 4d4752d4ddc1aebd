//! A game in progress, written once for every [`Ruleset`](crate::games::Ruleset).

mod dialogue;
mod expert;
mod pile;
mod record;

pub use dialogue::{Dialogue, Narrator, State};
pub use expert::Expert;
pub use record::{Match, Turn};
