//! Circular Nim.

mod columns;
mod count;
mod formulas;
mod game;
mod solve;

pub use game::Circular;
