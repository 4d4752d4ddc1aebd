//! Take-and-break games, in which a move may split a heap: the octal games, and Grundy's game.

mod code;
mod family;
mod proof;
mod rules;
mod solver;
mod unsplit;
mod values;

pub(crate) use code::Code;
pub(super) use family::ENTRY;
pub(super) use rules::HeapRules;
use solver::HeapSolver;
