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

pub use crate::engine::Basis;
pub use crate::families::stacks::Circular;
#[cfg(feature = "alloc")]
pub use crate::{
    engine::{Genus, Loopy, Misere, Player, Ruleset, Search, Splits, Standing, values},
    families::stacks::{Answer, Building, BuildingPosition, Census, Slow, StackGame, Statement},
    families::{distance, star},
};
// Unstable: public only for the programs and the bindings.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use crate::{
    engine::{Found, Move, Position, Solve},
    families::stacks::{OnStacks, StackSolver, boxes},
    support::Meter,
};
