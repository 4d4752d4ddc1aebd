//! The families of games. Each has its rules, their notation, and its methods that beat the generic search.

#[cfg(feature = "alloc")]
pub mod distance;
#[cfg(feature = "alloc")]
pub mod heaps;
#[cfg(feature = "alloc")]
pub(crate) mod pile;
pub(crate) mod stacks;
#[cfg(feature = "alloc")]
pub mod star;
