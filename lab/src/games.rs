//! Games on stacks and on boards, and the trait [`Ruleset`] for games of your own.
//!
//! ```
//! use marbles_lab::Outcome;
//! use marbles_lab::games::{Basis, Circular};
//!
//! let game = Circular { window: 2 };
//! assert_eq!(game.known_outcome(&[3, 5, 3, 5]), Some((Outcome::Loss, Basis::Formula)));
//! ```

pub use crate::engine::{
    Basis, Genus, Loopy, LoopyOutcome, Misere, Player, Ruleset, Search, Splits, values,
};
pub use crate::families::stacks::boxes::Measure;
pub use crate::families::stacks::{
    Answer, Building, BuildingPosition, Census, Circular, Slow, StackGame, StackPosition,
    StackRules, StackSolver, Statement, Wanted,
};
pub use crate::families::{distance, star};
