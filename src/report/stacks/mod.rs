//! Answers about the games on several stacks.

mod described;
mod formula;
mod grid;
mod notation;
mod play;
mod solution;
mod survey;

pub use described::Described;
pub use formula::Formula;
pub use grid::{Grid, Start};
pub use notation::{Lines, read_stacks};
pub use play::Normal;
pub use solution::{Question, Solution};
pub use survey::{Finding, Survey, Totals};
