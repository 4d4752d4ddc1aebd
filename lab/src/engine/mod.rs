//! What is written once for every game: its rules, the generic search, and the questions about it.

pub(crate) mod nim;

pub use crate::support::Basis;

mod any;
mod family;
mod genus;
mod loopy;
pub(crate) mod numbered;
pub(crate) mod quantity;
mod question;
mod recursion;
pub(crate) mod rule;
mod ruleset;
mod search;
mod sequence;
mod shapes;
mod solve;
mod splits;
mod sum;
pub mod values;

pub use any::{About, AnyGame, AnyPosition};
pub use family::{Family, Objection, Words};
pub use genus::Genus;
pub use loopy::{Loopy, LoopyOutcome};
pub use question::{Listing, Question, Solution, tabulate};
pub use ruleset::{Misere, Player, Ruleset};
pub use search::Search;
pub use sequence::{ExactPeriod, Sequence};
pub use shapes::{AnyMove, Break, History, MAX_LISTED_HEAP, PlayedOn, TypedMove, WrittenPosition};
pub use solve::{Found, Move, Position, Solve};
pub use splits::Splits;
pub use sum::{Sum, Verdict};
