//! Solves, proves and counts take-away games with any rules, at run time.
//!
//! | To | Use |
//! |---|---|
//! | solve a one-pile game | [`solve`] |
//! | solve a game on stacks, on a board, or of your own | [`games`] |
//! | find a game's rule, and prove it | [`claims`] |
//! | count compositions or plays | [`count`] |
//! | write a table as source code | [`emit`] |
//!
//! Every search keeps to a [`Budget`], and gives a [`Refusal`] in place of an answer that it does not know.
//!
//! The default feature `cli` builds the program `marbles-lab`. A library user can turn it off.

pub mod claims;
pub mod count;
pub mod emit;
pub mod games;

mod automata;
mod engine;
mod expression;
mod families;
mod input;
mod support;

// These serve the program and the Python module, and may change at any time.
#[doc(hidden)]
pub mod ask;
#[doc(hidden)]
pub mod contest;
#[doc(hidden)]
pub mod report;

pub use families::pile::Rules;
pub use marbles::{Game, Outcome, Period};
pub use support::{
    Budget, Invalid, Limit, Natural, Needs, Prediction, Progress, Refusal, RefusalKind, Set,
    Unknown,
};

/// Solves any one-pile game.
///
/// ```
/// use marbles_lab::solve::{Pile, Sequence, Solver};
/// use marbles_lab::{Budget, Period};
///
/// let mut solver = Solver::new("2,4,7".parse()?, Budget::default());
/// assert_eq!(solver.period(Sequence::Grundy)?, Period { start: 8, length: 3 });
/// let googol: Pile = format!("1{}", "0".repeat(100)).parse()?;
/// assert_eq!(solver.winning_takes(&googol)?, [4, 7]);
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
pub mod solve {
    pub use crate::engine::{ExactPeriod, Sequence};
    pub use crate::families::pile::{Pile, Solver};
}

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Examples;
