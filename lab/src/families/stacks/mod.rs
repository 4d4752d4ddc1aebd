//! Circular, Slow and Building Nim, and what such games on several stacks share.

mod circular;

pub use circular::Circular;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod boxes;
#[cfg(feature = "alloc")]
mod building;
#[cfg(feature = "alloc")]
mod census;
#[cfg(feature = "alloc")]
mod family;
#[cfg(feature = "alloc")]
pub(crate) mod game;
#[cfg(feature = "alloc")]
mod slow;
#[cfg(feature = "alloc")]
mod solver;

#[cfg(feature = "alloc")]
pub(super) use family::ENTRY;
#[cfg(feature = "alloc")]
pub use {
    building::{Building, BuildingPosition},
    census::Census,
    game::{Answer, OnStacks, StackGame, Statement},
    slow::Slow,
    solver::StackSolver,
};
