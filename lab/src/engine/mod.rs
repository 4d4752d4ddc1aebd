//! What is written once for every game: its rules, the generic search, and the questions about it.

pub(crate) mod nim;

pub use crate::basis::Basis;

#[cfg(feature = "alloc")]
mod any;
#[cfg(feature = "alloc")]
mod family;
#[cfg(feature = "alloc")]
mod fold;
#[cfg(feature = "alloc")]
mod genus;
#[cfg(feature = "alloc")]
mod loopy;
#[cfg(feature = "alloc")]
pub(crate) mod numbered;
#[cfg(feature = "alloc")]
mod opaque;
#[cfg(feature = "alloc")]
pub(crate) mod quantity;
#[cfg(feature = "alloc")]
mod question;
#[cfg(feature = "alloc")]
pub(crate) mod rule;
#[cfg(feature = "alloc")]
mod ruleset;
#[cfg(feature = "alloc")]
mod search;
#[cfg(feature = "alloc")]
mod sequence;
#[cfg(feature = "alloc")]
mod shapes;
#[cfg(feature = "alloc")]
mod solve;
#[cfg(feature = "alloc")]
mod splits;
#[cfg(feature = "alloc")]
mod sum;
#[cfg(feature = "alloc")]
pub mod values;

#[cfg(feature = "alloc")]
pub use {
    any::{About, AnyGame},
    family::{Family, Objection, Words},
    genus::Genus,
    loopy::{Loopy, Standing},
    opaque::Opaque,
    question::{Listing, Question, Solution, tabulate},
    ruleset::{Misere, Player, Ruleset},
    search::Search,
    sequence::{ExactPeriod, Sequence},
    shapes::{Break, Form, Given, History, MAX_LISTED_HEAP, Made, Shaped},
    solve::{Found, Move, Position, Solve},
    splits::Splits,
    sum::{Sum, Verdict},
};
