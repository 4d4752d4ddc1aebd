//! Circular, Slow and Building Nim, and what such games on several stacks share.

#[path = "named/circular/mod.rs"]
mod circular;

pub use circular::Circular;

pub mod boxes;
#[path = "named/building/mod.rs"]
mod building;
mod census;
mod family;
pub(crate) mod game;
#[path = "named/slow/mod.rs"]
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
