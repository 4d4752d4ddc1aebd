//! What the commands for games on several stacks share.

use std::io::{self, IsTerminal, Write};

use clap::{ArgGroup, Args, ValueEnum};
use marbles::games::{Misere, Search};
use marbles::report::stacks::{Described, Formula, Lines, Normal, Question, Solution, Survey};
use marbles::report::table::Layout;
use marbles::{Budget, RefusalKind};

use crate::args::{number, whole};
use crate::exit::{Exit, Result};
use crate::keyboard::{self, Play};
use crate::output::{Output, say, with_progress};
use crate::streams::Source;

/// More than the most stacks at their longest.
const MAX_LINE: u64 = 1 << 20;

fn flags(name: &'static str, members: &[&'static str]) -> ArgGroup {
    ArgGroup::new(name).args(members).multiple(true)
}

#[derive(Args)]
#[command(group = ArgGroup::new("whole").args(["height", "formula"]))]
// Clap drops a requirement that conflicts with another flag, so these conflicts are spelt out.
#[command(group = flags("single", &["all", "grundy", "play", "second"]).conflicts_with("whole"))]
#[command(group = flags("of_box", &["list", "up_to_symmetry", "check"]).conflicts_with_all(["formula", "single"]))]
pub struct Stacks {
    /// The height of each stack, or - for one position a line from stdin
    #[arg(value_name = "STACK", required_unless_present = "stacks", value_parser = height)]
    heights: Vec<Height>,
    /// Give every winning move
    #[arg(long, conflicts_with_all = ["play", "second"])]
    all: bool,
    /// Give the Grundy value, by search
    #[arg(long, conflicts_with_all = ["play", "second", "misere"])]
    grundy: bool,
    /// The player with no move wins; by search
    #[arg(long, alias = "misère", conflicts_with_all = ["formula", "check"])]
    misere: bool,
    #[command(flatten)]
    play: Play,
    /// Print the rule for lost positions, with its basis and source
    #[arg(long, help_heading = "Research")]
    formula: bool,
    /// Count the lost positions whose stacks are all at most H
    #[arg(long = "box", value_name = "H", help_heading = "Research", value_parser = number(0, u64::MAX))]
    height: Option<u64>,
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
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

/// None stands for stdin.
#[derive(Clone, Copy)]
struct Height(Option<u64>);

fn height(text: &str) -> Result<Height, &'static str> {
    let expected =
        "expected a whole number from 0 to 2^64 - 1, written like 1000, 1_000, 1e3 or 10^3; or -";
    if text == "-" { Ok(Height(None)) } else { whole(text).map(Some).map(Height).ok_or(expected) }
}

impl Stacks {
    pub fn count(&self) -> usize {
        self.stacks.map_or(self.heights.len(), |count| count as usize)
    }

    /// The layout of a list or a grid. It also turns JSON on, if that is the format.
    pub fn layout(&self, out: &mut Output) -> Result<Layout> {
        if self.heights.iter().any(|height| height.0.is_none()) {
            return Err(Exit::Usage(
                "- reads single positions; give --stacks N in its place".into(),
            ));
        }
        match self.format {
            Some(Format::Json) => out.is_json = true,
            Some(_) if out.is_json => {
                return Err(Exit::Usage("--json conflicts with --format; give one of them".into()));
            }
            Some(Format::Csv) if self.check || self.formula => {
                return Err(Exit::Usage(
                    "--format csv holds only lists, not --check or --formula".into(),
                ));
            }
            Some(Format::Csv) => return Ok(Layout::Csv),
            _ => {}
        }
        Ok(Layout::Text)
    }

    pub fn run(self, game: impl Described, budget: Budget, out: &mut Output) -> Result {
        if self.formula {
            self.layout(out)?;
            let formula = Formula::of(&game, self.count());
            return out.answer(&formula.map_err(|refusal| {
                Exit::from(refusal).with_tip("--box H --list gives the lost positions")
            })?);
        }
        if let Some(height) = self.height {
            return self.survey(&game, height, budget, out);
        }
        let question =
            Question { all_moves: self.all, grundy: self.grundy, is_misere: self.misere };
        let heights: Option<Vec<u64>> = self.heights.iter().map(|height| height.0).collect();
        match (heights, self.play.is_person_first()) {
            (Some(stacks), None) => out.answer(&with_progress(budget, |budget| {
                Solution::of(&game, &stacks, question, budget)
            })?),
            (Some(stacks), Some(is_first)) => {
                let start = game.start(&stacks)?;
                if self.misere {
                    return keyboard::play(Search::new(Misere(game), budget), start, is_first, out);
                }
                keyboard::play(Normal(game, budget), start, is_first, out)
            }
            (None, None) if self.heights.len() == 1 => answer_stdin(&game, question, budget, out),
            (None, _) => {
                Err(Exit::Usage("- stands for all the stacks, and does not go with --play".into()))
            }
        }
    }

    fn survey(
        &self,
        game: &impl Described,
        height: u64,
        budget: Budget,
        out: &mut Output,
    ) -> Result {
        let is_csv = self.layout(out)? == Layout::Csv;
        let survey = Survey {
            stacks: self.count(),
            height,
            lists: self.list || is_csv,
            checks: self.check,
            up_to_symmetry: self.up_to_symmetry,
            is_misere: self.misere,
        };
        let is_seen = survey.lists && io::stdout().is_terminal();
        // Scripts read the plain list as bare numbers.
        let names_families = !out.is_json && (is_seen || self.up_to_symmetry);
        // The heading waits until the search has been admitted.
        let mut heading = is_csv.then_some(|| survey.csv_heading(game) + "\n");
        let mut written = Ok(());
        let mut search = |budget| {
            survey.run(game, budget, |finding| {
                written = match &written {
                    Err(_) => return,
                    Ok(()) if is_csv => {
                        let heading = heading.take().map_or(String::new(), |heading| heading());
                        writeln!(out, "{heading}{}", finding.csv_row()).map_err(Exit::from)
                    }
                    Ok(()) if names_families => writeln!(out, "{finding:#}").map_err(Exit::from),
                    Ok(()) => out.answer(&finding),
                };
            })
        };
        // A bar would be torn by a list on the same screen.
        let totals = if is_seen { search(budget) } else { with_progress(budget, search) }?;
        written?;
        if is_csv {
            return Ok(write!(out, "{}", heading.map_or(String::new(), |heading| heading()))?);
        }
        out.answer(&totals)
    }
}

fn answer_stdin(
    game: &impl Described,
    question: Question,
    budget: Budget,
    out: &mut Output,
) -> Result {
    let (mut stdin, mut lines, mut has_positions) = (Source::stdin(), Lines::default(), false);
    if stdin.is_terminal {
        say(&"type positions, one a line, and then an end of file");
    }
    for number in 1.. {
        // Another program may be waiting for the answers before it writes more.
        if !stdin.reader.buffer().trim_ascii_start().contains(&b'\n') {
            out.flush()?;
        }
        let Some(line) = stdin.text_line(MAX_LINE)? else { break };
        let solve = |stacks: Vec<u64>| Solution::of(game, &stacks, question, budget);
        match lines.read(&line).and_then(|stacks| stacks.map(solve).transpose()) {
            Ok(None) => continue,
            Ok(Some(solution)) => out.answer(&solution.on_one_line())?,
            Err(refusal) if refusal.kind() == RefusalKind::Unknown => {
                return Err(Exit::from(refusal).at(format_args!("line {number}")));
            }
            Err(refusal) => return Err(Exit::Data(format!("line {number}: {refusal}"))),
        }
        has_positions = true;
    }
    if has_positions {
        Ok(())
    } else {
        Err(Exit::Data("stdin holds no position; expected stacks such as 3 5 4".into()))
    }
}
