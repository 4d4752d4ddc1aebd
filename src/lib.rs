//! Winning moves of take-away games, solved at build time and looked up in O(1).
//!
//! In the main game two players take turns to remove 1 to k marbles from a pile of n. Nobody may
//! take the amount that the opponent has just taken, and a player with no legal take loses.
//!
//! ```
//! let moves = marbles::winning_moves(4, 6)?;
//! assert_eq!(moves.bits(), 0b101);
//! assert_eq!(moves.to_string(), "1 3");
//! # Ok::<(), marbles::Error>(())
//! ```
//!
//! A [`Table`] answers in mid-game too, and for each of the four [`Game`]s. Look-ups need neither
//! std nor a heap, and never panic.
//!
//! The default features build the two programs. A library user should turn them off, and then add
//! what is needed:
//!
//! | Feature | Adds |
//! |---|---|
//! | `full-tables` (default) | Tables up to k = 32, and unfolded rows for k ≤ 10 and n ≤ 9000 |
//! | `alloc` | The modules `solve`, `emit` and `count`, and the rest of [`games`] |
//! | `claims` | The module `claims`, which needs std, and `alloc` |
//! | `cli` (default) | The program `marbles-lab`, and `claims` |

#![no_std]

#[cfg(feature = "alloc")]
#[macro_use]
extern crate alloc;
#[cfg(feature = "claims")]
extern crate std;

// The core. The program `marbles` includes these two folders, and nothing else.
mod lookup;
// Unstable: public only for the programs and the tests.
#[doc(hidden)]
pub mod query;

// Not in `lookup`, since the program `marbles` and `build.rs` have no use for it.
mod bulk;
// Declared here, so that the program `marbles` links no other crate.
#[path = "lookup/keys.rs"]
mod keys;

// The lab.
mod basis;
#[cfg(feature = "claims")]
pub mod claims;
#[cfg(feature = "alloc")]
pub mod count;
#[cfg(feature = "alloc")]
pub mod emit;
mod engine;
#[cfg(feature = "alloc")]
mod expression;
mod families;
pub mod games;
// `build.rs` solves the core's games with this.
#[cfg(feature = "alloc")]
mod proof;
#[cfg(feature = "alloc")]
mod support;

// Unstable: public only for the programs and the bindings.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod ask;
#[cfg(feature = "report")]
#[doc(hidden)]
pub mod contest;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod input;
#[cfg(feature = "report")]
#[doc(hidden)]
pub mod report;

#[doc(hidden)]
pub use bulk::Lanes;
pub use bulk::PileSize;
pub use lookup::{Error, Game, MAX_K, Moves, MovesIter, Outcome, Period, Table, winning_moves};
#[cfg(feature = "alloc")]
pub use {
    families::pile::Rules,
    support::{
        Budget, Limit, Natural, Needs, Prediction, Progress, Refusal, RefusalKind, Set, Unknown,
    },
};

/// Solves any one-pile game at run time.
///
/// ```
/// use marbles::solve::{Pile, Sequence, Solver};
/// use marbles::{Budget, Period};
///
/// let mut solver = Solver::new("2,4,7".parse()?, Budget::default());
/// assert_eq!(solver.period(Sequence::Grundy)?, Period { start: 8, length: 3 });
/// let googol: Pile = format!("1{}", "0".repeat(100)).parse()?;
/// assert_eq!(solver.winning_takes(&googol)?, [4, 7]);
/// # Ok::<(), marbles::Refusal>(())
/// ```
#[cfg(feature = "alloc")]
pub mod solve {
    pub use crate::families::pile::{ExactPeriod, Pile, Sequence, Solver, Sum, SumMove};
    #[doc(hidden)]
    pub use crate::families::pile::{PileWithHistory, RulesWithHistory};
}

/// Runs the Rust examples of the README and the docs.
#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/library.md")]
struct Examples;
