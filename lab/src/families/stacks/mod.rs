//! Circular, Slow and Building Nim, and what such games on several stacks share.

mod circular;

pub use circular::Circular;

pub mod boxes;
mod building;
mod census;
mod family;
pub(crate) mod game;
mod slow;
mod solver;
pub(super) mod wythoff;

pub use building::starts::Starts;
pub use building::{Building, BuildingPosition};
pub use census::Census;
pub(super) use family::ENTRY;
pub use game::{Answer, OnStacks, StackGame, Statement};
pub use slow::Slow;
pub use solver::StackSolver;
