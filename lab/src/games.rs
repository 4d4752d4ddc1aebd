//! Related games from the literature, and the trait `Ruleset` for games of your own.
//!
//! ```
//! use marbles_lab::Outcome;
//! use marbles_lab::games::{Basis, Circular};
//!
//! let game = Circular { window: 2 };
//! assert_eq!(game.known_outcome(&[3, 5, 3, 5]), Some((Outcome::Loss, Basis::Formula)));
//! ```
//!
//! That much needs no heap. Moves, searches and the other games need the feature `alloc`.

pub use crate::engine::{
    Basis, Genus, Loopy, LoopyOutcome, Misere, Player, Ruleset, Search, Splits, values,
};
pub use crate::families::stacks::{
    Answer, Building, BuildingPosition, Census, Circular, Slow, StackGame, Statement,
};
pub use crate::families::{distance, star};
// Unstable: public only for the programs and the bindings.
#[doc(hidden)]
pub use crate::{
    engine::{Found, Move, Position, Solve},
    families::stacks::{OnStacks, StackSolver, boxes},
    support::Meter,
};
