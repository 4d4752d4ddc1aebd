//! Take-and-break games, in which a move may split a heap: the octal games, and Grundy's game.
//! Unstable: public only for the programs and the bindings.
#![allow(missing_docs)]

mod code;
mod proof;
mod rules;
mod solver;
mod unsplit;
mod values;

pub use rules::{Break, HeapRules};
pub use solver::{HeapSolver, MAX_LISTED_HEAP};
