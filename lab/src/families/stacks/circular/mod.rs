//! Circular Nim.

#[cfg(feature = "alloc")]
mod bit_search;
#[cfg(feature = "alloc")]
mod columns;
#[cfg(feature = "alloc")]
mod count;
mod formulas;
mod game;
#[cfg(feature = "alloc")]
mod reach;
#[cfg(feature = "alloc")]
mod shape;
#[cfg(feature = "alloc")]
mod solve;
#[cfg(feature = "alloc")]
mod statement;

pub use game::Circular;
