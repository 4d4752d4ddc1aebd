//! Circular Nim.

mod bit_search;
mod columns;
mod count;
mod formulas;
mod game;
mod reach;
mod shape;
mod solve;
mod statement;

pub use game::Circular;
