//! One file for each command.

mod building;
mod circular;
mod completions;
mod compositions;
mod distance;
mod emit;
mod explain;
mod grundy;
mod moves;
mod period;
mod play;
mod plays;
mod plot;
mod slow;
mod star;
mod sum;
mod sweep;
mod table;

use clap::{ArgMatches, Command};

use crate::failure::Result;
use crate::output::Output;

/// A command's arguments, and the code that runs it.
type Entry = (fn() -> Command, fn(&ArgMatches, &mut Output) -> Result);

/// In the order of the help.
pub const ALL: &[Entry] = &[
    (moves::command, moves::run),
    (grundy::command, grundy::run),
    (sum::command, sum::run),
    (period::command, period::run),
    (explain::command, explain::run),
    (play::command, play::run),
    (table::command, table::run),
    (plot::command, plot::run),
    (sweep::command, sweep::run),
    (emit::command, emit::run),
    (circular::command, circular::run),
    (slow::command, slow::run),
    (building::command, building::run),
    (star::command, star::run),
    (distance::command, distance::run),
    (compositions::command, compositions::run),
    (plays::command, plays::run),
    (completions::command, completions::run),
];
