//! The questions, each written once. Unstable: public only for the programs and the bindings.
#![allow(missing_docs)]

mod advice;
mod board;
mod game;
mod one_pile;
mod periods;
mod piles;
mod slices;
mod starts;
mod strategy;
mod survey;
mod sweep;

pub use crate::engine::{Listing, Question, Solution, tabulate};
pub use advice::{Advice, Explanation, Strategy};
pub use board::BoardSolution;
pub use game::{Match, Turn};
pub use one_pile::{AnyRules, AnySolver, PileSolution, SumSolution, Winning};
pub use periods::Periods;
pub use piles::{PileTable, equivalent_pile};
pub use slices::Slices;
pub use starts::Starts;
pub use strategy::Target;
pub use survey::{Finding, Survey, Totals};
pub use sweep::{Record, Sets, Shard};
