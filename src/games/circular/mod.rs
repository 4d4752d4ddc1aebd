//! Circular Nim.

#[cfg(feature = "alloc")]
mod columns;
mod formulas;
mod game;
#[cfg(feature = "alloc")]
mod solve;
#[cfg(feature = "alloc")]
mod statement;
#[cfg(feature = "alloc")]
mod sweep;

pub use game::Circular;
