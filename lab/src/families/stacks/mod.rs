//! Games on several stacks: any whose moves are stated, and those that have names.

pub(crate) mod automaton;
pub mod boxes;
mod census;
mod family;
mod game;
mod move_list;
pub(crate) mod moves;
mod named;
mod notation;
mod options;
pub(crate) mod order;
mod position;
mod pupil;
mod rules;
mod search;
mod solver;
mod symmetry;
mod tables;
mod tabulate;

pub use automaton::Automaton;
pub use census::{Census, Wanted};
pub(super) use family::ENTRY;
pub use game::{Answer, StackGame, Statement};
pub use named::{Building, BuildingPosition, Circular, Slow, Starts};
pub(crate) use notation::{LETTERS, parse_claim};
pub use position::StackPosition;
pub use rules::StackRules;
pub use solver::StackSolver;
pub(crate) use symmetry::Symmetry;
