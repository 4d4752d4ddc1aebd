//! The questions, each written once.
#![allow(missing_docs)]

mod game;
mod periods;
mod piles;
mod positions;
mod slices;
mod sum;
mod survey;

pub use game::{Match, Turn};
pub use periods::Periods;
pub use piles::PileTable;
pub use positions::{Positions, Subject, position, positions, stacks};
pub use slices::Slices;
pub use sum::Terms;
pub use survey::{Finding, Survey, Totals};

pub use crate::engine::{
    About, AnyGame, AnyMove, AnyPosition, Break, Family, Found, History, Listing, Move, Objection,
    PlayedOn, Position, Question, Solution, Solve, Sum, Verdict, Words, WrittenPosition, tabulate,
};
pub use crate::families::distance::boards::Boards;
pub use crate::families::distance::setting::BoardSolver;
pub use crate::families::distance::solution::{BoardSolution, Extras};
pub use crate::support::Meter;

/// Graphs in the files that other programs save.
pub mod graph_files {
    pub use crate::families::distance::files::*;
}
pub use crate::families::pile::{Advice, Explanation, Record, Sets, Shard, Strategy, Target};
pub use crate::families::stacks::{Starts, boxes};
pub use crate::families::{Entry, FAMILIES, game, game_among};
