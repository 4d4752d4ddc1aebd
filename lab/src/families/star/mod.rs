//! The star operator on vector subtraction games.
//!
//! A game is a set of move vectors, and its star is the game whose moves are its lost positions.
//! Whether a position is lost depends only on the moves below it, so inside a box every iterate is
//! exact. What holds outside the box is not known.
//!
//! ```
//! use marbles_lab::Budget;
//! use marbles_lab::games::star::{Convention, Orbit};
//!
//! let orbit = Orbit::new(&"4,9".parse()?, 20, Convention::Misere, Budget::default())?;
//! let lost: Vec<_> = orbit.iterate(1)?.members().flatten().collect();
//! assert_eq!(lost, [4, 5, 6, 7, 12, 17, 18, 19]);
//! # Ok::<(), marbles_lab::Refusal>(())
//! ```

mod iterate;
mod orbit;
mod vectors;

pub use iterate::{Convention, Iterate};
pub use orbit::{Orbit, Stable};
pub use vectors::Vectors;
