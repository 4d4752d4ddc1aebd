//! The commands. Each is its typed arguments, a call into the library, and printing.

mod claims;
mod completions;
mod compositions;
mod contest;
mod distance;
mod emit;
mod explain;
mod page;
mod period;
mod play;
mod plays;
mod plot;
mod positions;
mod star;
mod sum;
mod sweep;
mod table;
mod value;

use clap::Subcommand;
use marbles_lab::Budget;
use marbles_lab::claims::Prover;
use marbles_lab::solve::Sequence;
use positions::Asked;

use crate::args::{Game, example};
use crate::exit::{Exit, Result};
use crate::output::Output;
use crate::stacks::{ABOUT_MOVES, NamedStacks, Stacks};

#[derive(Subcommand)]
pub enum Command {
    /// Say whether the player to move wins each position
    #[command(after_help = example("outcome wythoff 6,10 7,10"))]
    Outcome(positions::Positions),
    /// List the winning moves of each position, or 0 if there is none
    #[command(after_help = example("moves marbles:4 5 6 9"))]
    Moves(positions::Positions),
    /// Print the Grundy value of each position
    #[command(after_help = example("grundy 2,3,5 0 1 2 3 4 5 6"))]
    Grundy(positions::Positions),
    /// Print how many moves are left in best play: the winner hurries, and the loser delays
    #[command(after_help = example("remoteness marbles:4 5 6 9"))]
    Remoteness(positions::Positions),
    /// Print the genus of each position: its Grundy value, and its misere values with heaps of 2 added
    #[command(after_help = example("genus kayles 5 9"))]
    Genus(positions::Positions),
    Sum(sum::Sum),
    Value(value::Value),
    Period(period::Period),
    Explain(explain::Explain),
    Play(play::Play),
    Page(page::Page),
    Table(table::Tabulate),
    Plot(plot::Plot),
    Sweep(sweep::Sweep),
    Emit(emit::Emit),
    Contest(contest::Contest),
    /// Solve any game on stacks: a position, or a whole box with its lists, tables and pictures
    #[command(after_help = format!("{ABOUT_MOVES}\n\n{}", example("stacks wythoff --box 20 --list")))]
    Stacks {
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        stacks: Stacks,
    },
    /// Solve Circular Nim: lower any stacks within K consecutive places
    #[command(after_help = example("circular 2 3 5 4 2"))]
    Circular {
        /// The number of places in a window
        #[arg(value_name = "K")]
        window: String,
        #[command(flatten)]
        stacks: NamedStacks,
    },
    /// Solve Slow SetNim (Slow A-Nim): take one token from each of j stacks, for a j in A
    #[command(after_help = example("slow 2,3 3 4 4"))]
    Slow {
        /// How many stacks a move may take from, such as 2 or 1-3,5
        #[arg(value_name = "A")]
        sizes: String,
        #[command(flatten)]
        stacks: NamedStacks,
    },
    /// Solve Building Nim: place T tokens by turns, then play Nim
    #[command(after_help = example("building 14 4 2 1"))]
    Building {
        /// The number of tokens, those on the stacks included
        #[arg(value_name = "T")]
        tokens: String,
        #[command(flatten)]
        stacks: NamedStacks,
    },
    Prove(claims::Prove),
    Guess(claims::Guess),
    Star(star::Star),
    Distance(distance::Distance),
    Compositions(compositions::Compositions),
    Plays(plays::Plays),
    Completions(completions::Completions),
}

impl Command {
    pub fn default_steps(&self) -> u64 {
        match self {
            Self::Page(_) => marbles_lab::report::page::Page::STEPS,
            Self::Prove(_) => Prover::STEPS,
            Self::Guess(command) if command.has_stacks() => Prover::STEPS,
            _ => Budget::default().steps,
        }
    }

    /// `cli` describes the whole command line.
    pub fn run(self, cli: fn() -> clap::Command, budget: Budget, out: &mut Output) -> Result {
        match self {
            Self::Page(_)
            | Self::Emit(_)
            | Self::Compositions(_)
            | Self::Plays(_)
            | Self::Completions(_)
                if budget.is_search_only =>
            {
                Err(Exit::Usage("this command has no use for --search-only".into()))
            }
            Self::Outcome(command) => command.run(Asked::Term(Sequence::Outcome), budget, out),
            Self::Moves(command) => command.run(Asked::Term(Sequence::Moves), budget, out),
            Self::Grundy(command) => command.run(Asked::Term(Sequence::Grundy), budget, out),
            Self::Remoteness(command) => {
                command.run(Asked::Term(Sequence::Remoteness), budget, out)
            }
            Self::Genus(command) => command.run(Asked::Genus, budget, out),
            Self::Value(command) => command.run(budget, out),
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
            Self::Stacks { game, stacks } => stacks.run(&game.name(), budget, out),
            Self::Circular { window, stacks } => stacks.run("circular", &window, budget, out),
            Self::Slow { sizes, stacks } => stacks.run("slow", &sizes, budget, out),
            Self::Building { tokens, stacks } => stacks.run("building", &tokens, budget, out),
            Self::Prove(command) => command.run(budget, out),
            Self::Guess(command) => command.run(budget, out),
            Self::Star(command) => command.run(budget, out),
            Self::Distance(command) => command.run(budget, out),
            Self::Compositions(command) => command.run(budget, out),
            Self::Plays(command) => command.run(budget, out),
            Self::Completions(command) => command.run(cli(), out),
        }
    }
}
