//! The questions, each written once. Unstable: public only for the programs and the bindings.
#![allow(missing_docs)]

mod game;
mod periods;
mod piles;
mod positions;
mod slices;
mod stacks;
mod sum;
mod survey;

pub use game::{Match, Turn};
pub use periods::Periods;
pub use piles::PileTable;
pub use positions::{Positions, Subject, position};
pub use slices::Slices;
pub use stacks::{Answerer, AnyStacks};
pub use sum::Terms;
pub use survey::{Finding, Survey, Totals};

pub use crate::engine::{
    About, AnyGame, AnyMove, AnyPosition, Break, Family, History, Listing, Objection, PlayedOn,
    Question, Solution, Sum, Verdict, Words, WrittenPosition, tabulate,
};
pub use crate::families::distance::{BoardSolution, Extras};
pub use crate::families::pile::{Advice, Explanation, Record, Sets, Shard, Strategy, Target};
pub use crate::families::stacks::Starts;
pub use crate::families::{Entry, FAMILIES, game, game_among};
