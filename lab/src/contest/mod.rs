//! The main game as a programming-contest problem: answers, solutions, tests, a judge and a package.
#![allow(missing_docs)]

mod answers;
mod cases;
mod evidence;
mod judge;
mod misreading;
mod mistakes;
mod package;
mod solution;

pub use answers::Answers;
pub use cases::{Case, cases};
pub use judge::{Comparison, Test, Verdict};
pub use package::package;
pub use solution::{Language, MAX_SOURCE};
