//! Solves a one-pile game, proves its period and packs its answers.
//!
//! `build.rs` includes this folder to make the built-in tables. So the files here may import only
//! each other and `lookup`, and know nothing of budgets.

pub(crate) mod pack;
pub(crate) mod recurrence;
pub(crate) mod repeat;
