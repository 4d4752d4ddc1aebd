//! Related games from the literature.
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
#[cfg(feature = "alloc")]
mod building;
mod circular;
#[cfg(feature = "alloc")]
pub mod distance;
#[cfg(feature = "alloc")]
mod slow;
#[cfg(feature = "alloc")]
mod stacks;
#[cfg(feature = "alloc")]
pub mod star;

pub use basis::Basis;
pub use circular::Circular;
#[cfg(feature = "alloc")]
pub use {
    building::Building,
    slow::Slow,
    stacks::{Answer, Census, StackGame},
};

fn nim_sum(stacks: &[u64]) -> u64 {
    stacks.iter().fold(0, |sum, stack| sum ^ stack)
}
