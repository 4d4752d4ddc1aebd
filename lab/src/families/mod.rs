//! The families of games. Each has its rules, their notation, and its methods that beat the generic search.

pub mod distance;
pub(crate) mod heaps;
mod list;
pub(crate) mod pile;
pub(crate) mod stacks;
pub mod star;
mod views;

pub use list::{Entry, FAMILIES, game, game_among};
