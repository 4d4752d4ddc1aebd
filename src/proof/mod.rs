//! Solves a one-pile game, and proves its period.
//!
//! `build.rs` includes this folder to make the built-in tables. So the files here may import only
//! each other and `lookup`.

pub mod recurrence;
pub mod repeat;
