//! What the commands for games on several stacks share.

mod boxes;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use marbles_lab::ask::{Answerer, AnyStacks, Listing, PlayedOn, Question};
use marbles_lab::report::stacks::{Formula, StackAnswer};
use marbles_lab::report::text::sheet::Format;
use marbles_lab::{Budget, Refusal};
use serde_json::json;

use crate::args::{number, one_of, whole};
use crate::batch::{Batch, KEEP_GOING};
use crate::exit::{Exit, Result};
use crate::keyboard::{self, Play};
use crate::output::{Output, with_progress};
use crate::positions::for_each_position;

fn flags(name: &'static str, members: &[&'static str]) -> ArgGroup {
    ArgGroup::new(name).args(members).multiple(true)
}

#[derive(Args)]
#[command(group = ArgGroup::new("whole").args(["height", "formula"]))]
// Clap drops a requirement that conflicts with another flag, so these conflicts are spelt out.
#[command(group = flags("single", &["all", "keep_going", "play", "second"]).conflicts_with("whole"))]
#[command(group = flags("values", &["grundy", "remoteness"]).conflicts_with_all(["formula", "of_box", "output"]))]
#[command(group = flags("of_box", &["list", "up_to_symmetry", "check"]).conflicts_with_all(["formula", "single"]))]
pub struct Stacks {
    /// The height of each stack, or - for one position a line from stdin
    #[arg(value_name = "STACK", required_unless_present_any = ["stacks", "whole"], value_parser = height)]
    heights: Vec<Height>,
    /// Give every winning move
    #[arg(long, conflicts_with_all = ["play", "second"])]
    all: bool,
    /// Give the Grundy value, by search; with --box, of every position
    #[arg(long, conflicts_with_all = ["play", "second", "misere"])]
    grundy: bool,
    /// Give the number of moves that are left in best play, by search
    #[arg(long, conflicts_with_all = ["play", "second"])]
    remoteness: bool,
    #[arg(long, help = KEEP_GOING, conflicts_with_all = ["play", "second"])]
    keep_going: bool,
    /// The player with no move wins
    #[arg(long, alias = "misère", conflicts_with_all = ["formula", "check"])]
    pub misere: bool,
    #[command(flatten)]
    play: Play,
    /// Print the rule for lost positions, with its basis and source
    #[arg(long, help_heading = "Research")]
    formula: bool,
    /// Count the lost positions whose stacks are all at most H; or give H1,H2,... for each stack
    #[arg(long = "box", value_name = "H", help_heading = "Research", value_parser = number(0, u64::MAX))]
    #[arg(value_delimiter = ',', action = clap::ArgAction::Set)]
    height: Vec<u64>,
    /// The number of stacks [default: as many as are given]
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
}

/// None stands for stdin.
#[derive(Clone, Copy)]
struct Height(Option<u64>);

fn height(text: &str) -> Result<Height, &'static str> {
    let expected =
        "expected a whole number from 0 to 2^64 - 1, written like 1000, 1_000, 1e3 or 10^3; or -";
    match whole(text) {
        None if text.contains(',') => Err("expected a whole number; put spaces between the stacks"),
        None if text != "-" => Err(expected),
        height => Ok(Height(height)),
    }
}

impl Stacks {
    pub fn count(&self) -> usize {
        self.stacks.map_or(self.heights.len(), |count| count as usize)
    }

    /// For a question about a whole game or box.
    pub fn choose_format(&self, out: &mut Output) -> Result {
        let objection = if self.heights.iter().any(|height| height.0.is_none()) {
            "- reads single positions; give --stacks N in its place"
        } else if self.count() == 0 && self.height.is_empty() {
            "give the number of stacks, as in --stacks 6"
        } else if self.format == Some(Format::Csv) && (self.check || self.formula) {
            "--format csv holds only lists, not --check or --formula"
        } else {
            return out.choose(self.format);
        };
        Err(Exit::Usage(objection.into()))
    }

    pub fn run(self, game: &dyn AnyStacks, budget: Budget, out: &mut Output) -> Result {
        if self.formula {
            self.choose_format(out)?;
            if budget.is_search_only {
                return Err(Exit::Usage("--formula conflicts with --search-only".into()));
            }
            let tip =
                |refusal| Exit::from(refusal).with_tip("--box H --list gives the lost positions");
            return out.answer(&Formula::of(game, self.count()).map_err(tip)?);
        }
        if !self.height.is_empty() {
            return self.run_box(game, budget, out);
        }
        let heights: Option<Vec<u64>> = self.heights.iter().map(|height| height.0).collect();
        let mut batch = Batch::new(self.keep_going);
        match (heights, self.play.is_person_first()) {
            (Some(stacks), None) => {
                let answer = with_progress(budget, |budget| {
                    self.answer(game, &mut game.answerer(budget), &stacks)
                });
                let result = answer.map_err(Exit::from).and_then(|answer| out.answer(&answer));
                batch.settle(result, out, || json!({}))?;
            }
            (Some(stacks), Some(is_first)) => {
                keyboard::play(game.game(budget), game.start(&stacks)?, is_first, out)?
            }
            (None, None) if self.heights.len() == 1 => {
                self.answer_stdin(game, budget, &mut batch, out)?
            }
            (None, _) => {
                return Err(Exit::Usage(
                    "- stands for all the stacks, and does not go with --play".into(),
                ));
            }
        }
        batch.finish()
    }

    fn answer(
        &self,
        game: &dyn AnyStacks,
        answerer: &mut Answerer,
        stacks: &[u64],
    ) -> Result<StackAnswer, Refusal> {
        let listing = if self.all { Listing::AllMoves } else { Listing::OneMove };
        let question = Question { listing, grundy: self.grundy, remoteness: self.remoteness };
        Ok(StackAnswer::new(game, stacks, listing, answerer(stacks, question)?))
    }

    fn answer_stdin(
        &self,
        game: &dyn AnyStacks,
        budget: Budget,
        batch: &mut Batch,
        out: &mut Output,
    ) -> Result {
        let mut answerer = game.answerer(budget);
        for_each_position(PlayedOn::Stacks, out, |subject, line, out| {
            let result = match self.answer(game, &mut answerer, &subject.heights()?) {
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
