//! The command `stacks`. `circular`, `slow` and `building` only give it its game.

mod boxes;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use marbles_lab::ask::{self, AnyGame, Listing, PlayedOn, Question, Solve, WrittenPosition};
use marbles_lab::games::{Player, StackRules, StackSolver};
use marbles_lab::report::stacks::{Formula, StackAnswer};
use marbles_lab::report::text::sheet::Format;
use marbles_lab::{Budget, Natural, Refusal};
use serde_json::json;

use crate::args::{Ending, count_of_stacks, number, one_of};
use crate::batch::{Batch, KEEP_GOING};
use crate::exit::{Exit, Result};
use crate::keyboard::{self, Play};
use crate::output::{Output, with_progress};
use crate::positions::for_each_position;

pub const ABOUT_MOVES: &str = "\
A GAME may state its moves: MOVE[; MOVE]...[/circle | /any-order][/misere][/where:CONDITION].
A MOVE is CHANGE[, CHANGE]... [if CONDITION], and a CHANGE is like a-=x, a+=1 or a=b-1.
The stacks are a to l. The amounts u to z are whole numbers from 0, which the player chooses.";

fn flags(name: &'static str, members: &[&'static str]) -> ArgGroup {
    ArgGroup::new(name).args(members).multiple(true)
}

#[derive(Args)]
#[command(group = ArgGroup::new("whole").args(["height", "formula", "grid"]))]
// Clap drops a requirement that conflicts with another flag, so these conflicts are spelt out.
#[command(group = flags("single", &["all", "keep_going", "play", "second"]).conflicts_with("whole"))]
#[command(group = flags("values", &["grundy", "remoteness"]).conflicts_with_all(["formula", "of_box", "output"]))]
#[command(group = flags("of_box", &["list", "up_to_symmetry", "check"]).conflicts_with_all(["formula", "single"]))]
// The command `stacks` has a group by this name already.
#[group(skip)]
pub struct Stacks {
    /// The height of each stack, with spaces or commas between; or - for one position a line from stdin
    #[arg(value_name = "STACK", required_unless_present_any = ["stacks", "whole"])]
    heights: Vec<String>,
    /// Give every winning move
    #[arg(long, conflicts_with_all = ["play", "second"])]
    all: bool,
    /// Give the Grundy value, by search; with --box, of every position
    #[arg(long, conflicts_with_all = ["play", "second"])]
    grundy: bool,
    /// Give the number of moves that are left in best play, by search
    #[arg(long, conflicts_with_all = ["play", "second"])]
    remoteness: bool,
    #[arg(long, help = KEEP_GOING, conflicts_with_all = ["play", "second"])]
    keep_going: bool,
    #[command(flatten)]
    play: Play,
    /// Print the rule for lost positions, with its basis and source
    #[arg(long, help_heading = "Research")]
    formula: bool,
    /// Count the lost positions whose stacks are all at most H; or give H1,H2,... for each stack
    #[arg(long = "box", value_name = "H", help_heading = "Research", value_parser = number(0, u64::MAX))]
    #[arg(value_delimiter = ',', action = clap::ArgAction::Set)]
    height: Vec<u64>,
    /// The number of stacks [default: as many as are given, or as the game names]
    #[arg(long, value_name = "N", help_heading = "Research", value_parser = number(1, u32::MAX.into()))]
    #[arg(requires = "whole", conflicts_with = "heights")]
    stacks: Option<u64>,
    /// Also list the lost positions of the box
    #[arg(long, help_heading = "Research", requires = "height")]
    list: bool,
    /// Count and list one position for each class under the game's symmetries
    #[arg(long, help_heading = "Research", requires = "height")]
    up_to_symmetry: bool,
    /// Also check the formula against search, and print each counterexample
    #[arg(long, help_heading = "Research", requires = "height")]
    check: bool,
    /// csv prints a heading and then the list, and nothing else [default: text]
    #[arg(long, help_heading = "Research", requires = "whole")]
    #[arg(value_parser = one_of(&[Format::Text, Format::Csv, Format::Json]))]
    format: Option<Format>,
    /// Draw the lost positions of the box as SVG, two stacks at a time; - is stdout
    #[arg(long, short, value_name = "FILE", help_heading = "Research", requires = "height")]
    #[arg(conflicts_with_all = ["of_box", "format", "formula", "single"])]
    output: Option<PathBuf>,
    /// The two stacks that vary in the picture, counted from 1 [default: the tallest]
    #[arg(long, value_name = "I,J", help_heading = "Research", requires = "output")]
    #[arg(value_delimiter = ',', value_parser = number(1, u32::MAX.into()))]
    vary: Vec<u64>,
    /// In Building Nim, print who wins the empty start, for each token count to T and each number of stacks to N
    #[arg(long, help_heading = "Research", conflicts_with_all = ["of_box", "values", "output"])]
    grid: bool,
}

/// The arguments after the number that completes a game's name.
#[derive(Args)]
pub struct NamedStacks {
    #[command(flatten)]
    stacks: Stacks,
    #[command(flatten)]
    ending: Ending,
}

impl NamedStacks {
    pub fn run(self, name: &str, parameter: &str, budget: Budget, out: &mut Output) -> Result {
        self.stacks.run(&self.ending.applied_to(&format!("{name}:{parameter}")), budget, out)
    }
}

impl Stacks {
    /// The stacks that were typed, or none for those on stdin.
    fn typed(&self, game: &dyn AnyGame) -> Result<Option<Vec<Natural>>> {
        if self.heights.iter().any(|word| word == "-") {
            let is_alone = self.heights.len() == 1 && self.play.is_person_first().is_none();
            let misuse =
                || Exit::Usage("- stands for all the stacks, and does not go with --play".into());
            return is_alone.then_some(None).ok_or_else(misuse);
        }
        Ok(Some(ask::stacks(game, &self.heights)?))
    }

    /// Chooses the format for a question about a whole game or box, and gives the stacks that were counted.
    fn begin_whole(&self, typed: Option<&[Natural]>, out: &mut Output) -> Result<Option<u64>> {
        let Some(typed) = typed else {
            return Err(Exit::Usage(
                "- reads single positions; give --stacks N in its place".into(),
            ));
        };
        if self.format == Some(Format::Csv) && (self.check || self.formula) {
            return Err(Exit::Usage(
                "--format csv holds only lists, not --check or --formula".into(),
            ));
        }
        if !self.height.is_empty() && typed.iter().any(|height| *height != 0.into()) {
            return Err(Exit::Usage(
                "--box does not go with a position; write --box 3,3,5 for a height each, or --box H --stacks N".into(),
            ));
        }
        out.choose(self.format)?;
        Ok(self.stacks.or((!typed.is_empty()).then_some(typed.len() as u64)))
    }

    pub fn run(self, name: &str, budget: Budget, out: &mut Output) -> Result {
        let place = format!("the game '{}'", marbles::query::Escaped(name.as_bytes()));
        let mut game = ask::game(name, budget).map_err(|refusal| Exit::from(refusal).at(place))?;
        let rules = &game.stacks()?;
        if self.grundy {
            game.about().require_grundy_values()?;
        }
        let typed = self.typed(&*game)?;
        if self.formula || self.grid || !self.height.is_empty() {
            let count = self.begin_whole(typed.as_deref(), out)?;
            return match (self.formula, self.grid) {
                (true, _) => formula(rules, count_of_stacks(rules, count)?, budget, out),
                (_, true) => boxes::grid(rules, count_of_stacks(rules, count)?, budget, out),
                _ => self.run_box(rules, count, budget, out),
            };
        }
        let mut batch = Batch::new(self.keep_going);
        match (typed, self.play.is_person_first()) {
            (Some(stacks), None) => {
                let answer = with_progress(budget, |budget| {
                    self.answer(&mut StackSolver::new(rules.clone(), budget), &stacks)
                });
                let result = answer.map_err(Exit::from).and_then(|answer| out.answer(&answer));
                batch.settle(result, out, || json!({}))?;
            }
            (Some(stacks), Some(is_first)) => {
                let start = game.position(&WrittenPosition::Stacks(stacks))?;
                keyboard::play(game, start, is_first, out)?;
            }
            (None, _) => {
                self.answer_stdin(&mut StackSolver::new(rules.clone(), budget), &mut batch, out)?
            }
        }
        batch.finish()
    }

    fn answer(&self, solver: &mut StackSolver, stacks: &[Natural]) -> Result<StackAnswer, Refusal> {
        let listing = if self.all { Listing::AllMoves } else { Listing::OneMove };
        let question = Question { listing, grundy: self.grundy, remoteness: self.remoteness };
        let solution = question.put(solver, &solver.rules().start(stacks)?, Player::Left)?;
        Ok(StackAnswer::new(solver.rules(), stacks, listing, solution))
    }

    fn answer_stdin(
        &self,
        solver: &mut StackSolver,
        batch: &mut Batch,
        out: &mut Output,
    ) -> Result {
        for_each_position(PlayedOn::Stacks, out, |subject, line, out| {
            let result = match self.answer(solver, subject.into_given()?.stacks()?) {
                Ok(answer) => out.answer(&answer.on_one_line()),
                Err(unknown @ Refusal::Unknown(_)) => {
                    Err(Exit::from(unknown).at(format_args!("line {line}")))
                }
                Err(refusal) => Err(refusal.into()),
            };
            batch.settle(result, out, || json!({ "line": line }))
        })
    }
}

fn formula(rules: &StackRules, count: usize, budget: Budget, out: &mut Output) -> Result {
    if budget.is_search_only {
        return Err(Exit::Usage("--formula conflicts with --search-only".into()));
    }
    let tip = |refusal| {
        Exit::from(refusal)
            .with_tip("--box H --list gives the lost positions, and 'guess' looks for a rule")
    };
    out.answer(&Formula::of(rules, count).map_err(tip)?)
}
