//! Counts and generating functions.

pub mod counts;
pub mod function;
