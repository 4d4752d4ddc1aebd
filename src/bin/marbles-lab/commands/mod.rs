//! One file for each command: its typed arguments, a call into the library, and printing.

mod building;
mod circular;
mod completions;
mod compositions;
mod contest;
mod distance;
mod emit;
mod explain;
mod grundy;
mod moves;
mod page;
mod period;
mod play;
mod plays;
mod plot;
mod slow;
mod star;
mod sum;
mod sweep;
mod table;

use clap::Subcommand;
use marbles::Budget;

use crate::exit::Result;
use crate::output::Output;

#[derive(Subcommand)]
pub enum Command {
    Moves(moves::Moves),
    Grundy(grundy::Grundy),
    Sum(sum::Sum),
    Period(period::Period),
    Explain(explain::Explain),
    Play(play::Play),
    Page(page::Page),
    Table(table::Table),
    Plot(plot::Plot),
    Sweep(sweep::Sweep),
    Emit(emit::Emit),
    Contest(contest::Contest),
    Circular(circular::Circular),
    Slow(slow::Slow),
    Building(building::Building),
    Star(star::Star),
    Distance(distance::Distance),
    Compositions(compositions::Compositions),
    Plays(plays::Plays),
    Completions(completions::Completions),
}

impl Command {
    /// `cli` describes the whole command line.
    pub fn run(self, cli: fn() -> clap::Command, budget: Budget, out: &mut Output) -> Result {
        match self {
            Self::Moves(command) => command.run(budget, out),
            Self::Grundy(command) => command.run(budget, out),
            Self::Sum(command) => command.run(budget, out),
            Self::Period(command) => command.run(budget, out),
            Self::Explain(command) => command.run(budget, out),
            Self::Play(command) => command.run(budget, out),
            Self::Page(command) => command.run(budget, out),
            Self::Table(command) => command.run(budget, out),
            Self::Plot(command) => command.run(budget, out),
            Self::Sweep(command) => command.run(budget, out),
            Self::Emit(command) => command.run(budget, out),
            Self::Contest(command) => command.run(budget, out),
            Self::Circular(command) => command.run(budget, out),
            Self::Slow(command) => command.run(budget, out),
            Self::Building(command) => command.run(budget, out),
            Self::Star(command) => command.run(budget, out),
            Self::Distance(command) => command.run(budget, out),
            Self::Compositions(command) => command.run(budget, out),
            Self::Plays(command) => command.run(budget, out),
            Self::Completions(command) => command.run(cli(), out),
        }
    }
}
