//! Reads piles and stacks as people type and save them. Unstable: public only for the programs.
#![allow(missing_docs)]

mod digits;
mod doubts;
mod stacks;

pub use digits::Digits;
pub use doubts::Doubts;
pub use stacks::{COLUMN, Lines, read_any_stacks, read_stacks};
