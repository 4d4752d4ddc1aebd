//! Counts compositions and plays exactly, and gives their generating functions.
//!
//! ```
//! use marbles_lab::Budget;
//! use marbles_lab::count::{Compositions, plays};
//!
//! let carlitz = Compositions::default().carlitz();
//! assert_eq!(carlitz.count(38, Budget::default())?.to_u64(), Some(788_918_212));
//! assert_eq!(plays(&"marbles:3".parse()?, 4, Budget::default())?.total.to_u64(), Some(4));
//! # Ok::<(), marbles_lab::Refusal>(())
//! ```

mod adjacent;
mod automaton;
mod classical;
mod family;
mod generating;
mod job;
mod ledger;
mod listing;
mod method;
mod partial;
mod pattern;
mod plays;
mod repeats;
mod shuffle;
mod totals;

pub use family::{Compositions, Statistic};
pub(crate) use generating::fit::recurrence;
pub use generating::{GeneratingFunction, Polynomial, plays_function};
pub use listing::Listing;
pub use method::Joint;
pub use pattern::Pattern;
pub use plays::{Plays, plays};
