//! A game in progress, written once for every [`Ruleset`](crate::games::Ruleset).
//!
//! A [`Match`] needs only a solver. To be played with typed words, a game also needs a [`Narrator`].

mod dialogue;
mod expert;
mod narrator;
mod pile;
mod record;

pub use dialogue::{Dialogue, State};
pub use expert::Expert;
pub use narrator::{Narrator, Objection, Verb};
pub use record::{Match, Turn};
