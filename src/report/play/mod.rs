//! A game against the program, in typed words. It is written once, for any [`Narrator`].

mod dialogue;
mod narrator;

pub use dialogue::{Dialogue, State};
pub(super) use narrator::no_legal;
pub use narrator::{Narrator, Objection, Verb};
