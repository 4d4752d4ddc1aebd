//! The main game as a programming-contest problem: answers, solutions, test cases and a judge.
#![allow(missing_docs)]

mod answers;
mod cases;
mod judge;
mod mistakes;
mod solution;

pub use answers::Answers;
pub use cases::{Case, cases};
pub use judge::{Test, Verdict};
pub use solution::{Language, solution};
