//! The questions, each written once. Unstable: public only for the programs and the bindings.
#![allow(missing_docs)]

mod advice;
mod board;
mod game;
mod periods;
mod piles;
mod positions;
mod slices;
mod stacks;
mod starts;
mod strategy;
mod sum;
mod survey;
mod sweep;

pub use advice::{Advice, Explanation, Strategy};
pub use board::{BoardSolution, Extras};
pub use game::{Match, Turn};
pub use periods::Periods;
pub use piles::{PileTable, takes};
pub use positions::{Positions, Subject, position};
pub use slices::Slices;
pub use stacks::{Answerer, AnyStacks};
pub use starts::Starts;
pub use strategy::Target;
pub use sum::Terms;
pub use survey::{Finding, Survey, Totals};
pub use sweep::{Record, Sets, Shard};

pub use crate::engine::{
    About, AnyGame, Break, Family, Form, Given, History, Listing, Made, Objection, Opaque,
    Question, Solution, Sum, Verdict, Words, tabulate,
};
pub use crate::families::{Entry, FAMILIES, game, game_among};
