//! Reads positions as people type and save them.
#![allow(missing_docs)]

mod cells;
mod count;
mod digits;
mod heading;
mod numbers;
mod rows;

pub use digits::Digits;
pub use heading::STACK_COLUMN;
pub use rows::{Cells, Rows, read_any_stacks};
