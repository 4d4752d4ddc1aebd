//! Related games from the literature, and the trait `Ruleset` for games of your own.
//!
//! ```
//! use marbles::Outcome;
//! use marbles::games::{Basis, Circular};
//!
//! let game = Circular { window: 2 };
//! assert_eq!(game.known_outcome(&[3, 5, 3, 5]), Some((Outcome::Loss, Basis::Formula)));
//! ```
//!
//! That much needs no heap. Moves, searches and the other games need the feature `alloc`.

mod basis;
mod circular;
mod nim;

pub use basis::Basis;
pub use circular::Circular;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod boxes;
#[cfg(feature = "alloc")]
mod building;
#[cfg(feature = "alloc")]
pub(crate) mod census;
#[cfg(feature = "alloc")]
pub mod distance;
#[cfg(feature = "alloc")]
pub(crate) mod quantity;
#[cfg(feature = "alloc")]
mod ruleset;
#[cfg(feature = "alloc")]
mod search;
#[cfg(feature = "alloc")]
mod slow;
#[cfg(feature = "alloc")]
mod solve;
#[cfg(feature = "alloc")]
mod stack_solver;
#[cfg(feature = "alloc")]
pub(crate) mod stacks;
#[cfg(feature = "alloc")]
pub mod star;
#[cfg(feature = "alloc")]
pub mod values;

#[cfg(feature = "alloc")]
pub use {
    building::{Building, BuildingPosition},
    census::Census,
    ruleset::{Misere, Player, Ruleset},
    search::Search,
    slow::Slow,
    stacks::{Answer, StackGame, Statement},
};
// Unstable: public only for the programs and the bindings.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use {
    crate::search::Meter,
    solve::{Found, Move, Position, Solve},
    stack_solver::StackSolver,
    stacks::OnStacks,
};
