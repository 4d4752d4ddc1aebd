//! The families of games. Each has its rules, their notation, and its methods that beat the generic search.

#[cfg(feature = "alloc")]
pub mod distance;
#[cfg(feature = "alloc")]
pub(crate) mod heaps;
#[cfg(feature = "alloc")]
mod list;
#[cfg(feature = "alloc")]
pub(crate) mod pile;
pub(crate) mod stacks;
#[cfg(feature = "alloc")]
pub mod star;
#[cfg(feature = "alloc")]
mod wythoff;

#[cfg(feature = "alloc")]
pub use list::{Entry, FAMILIES, game, game_among};
