//! Several games side by side, of which a turn changes one.
#![allow(missing_docs)]

mod misere;
mod parts;
mod solver;

pub use solver::{Sum, Verdict};
