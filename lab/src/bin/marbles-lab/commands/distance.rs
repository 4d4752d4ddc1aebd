use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use marbles::query::Escaped;
use marbles_lab::ask::{BoardSolution, BoardSolver, Extras, Solve};
use marbles_lab::games::distance::{DistanceGame, Graph};
use marbles_lab::report::distance::{Origin, Placements};
use marbles_lab::report::values::draw;
use marbles_lab::{Budget, Set};
use serde_json::json;

use crate::args::example;
use crate::batch::{Batch, KEEP_GOING};
use crate::exit::{Exit, Result};
use crate::graph_file::GraphFile;
use crate::keyboard::{self, Play};
use crate::output::Output;
use crate::save::Destination;

/// Solve a game of placing stones on a graph, such as Col or Snort
#[derive(Args)]
#[command(after_help = example("distance grid:3x3 --game snort --blue 0"))]
pub struct Distance {
    /// path:N, cycle:N, grid:RxC, complete:N, star:N or queens:N, where a size may be a range such
    /// as 1-20 and vertices count from 0; or a file, - for stdin
    graph: PathBuf,
    /// Banned distances between stones of different colours, such as 1,2
    #[arg(long, value_name = "D")]
    different: Option<Set>,
    /// Banned distances between stones of the same colour
    #[arg(long, value_name = "S")]
    same: Option<Set>,
    /// Col is --same 1, Snort is --different 1, and Node-Kayles is both
    #[arg(long, value_name = "NAME", conflicts_with_all = ["different", "same"])]
    #[arg(required_unless_present_any = ["different", "same"])]
    #[arg(value_parser = PossibleValuesParser::new(["col", "snort", "node-kayles"]).try_map(|name| name.parse::<DistanceGame>()))]
    game: Option<DistanceGame>,
    /// Where Left's stones already lie, such as 0,4
    #[arg(long, value_name = "VERTICES")]
    blue: Vec<String>,
    /// Where Right's stones already lie
    #[arg(long, value_name = "VERTICES")]
    red: Vec<String>,
    /// Also give the value, as a canonical form
    #[arg(long, conflicts_with_all = ["play", "second"])]
    value: bool,
    /// Also give the mean, the temperature and the stops
    #[arg(long, conflicts_with_all = ["play", "second"])]
    temperature: bool,
    /// Also give the number of placements that are left in best play
    #[arg(long, conflicts_with_all = ["play", "second"])]
    remoteness: bool,
    #[arg(long, help = KEEP_GOING, conflicts_with_all = ["play", "second", "output"])]
    keep_going: bool,
    /// Also draw the board as SVG, or with --temperature the thermograph; - prints only that
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["play", "second"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    file: GraphFile,
}

impl Distance {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let different = self.different.unwrap_or_default();
        let same = self.same.unwrap_or_default();
        let game = self.game.unwrap_or(DistanceGame { different, same });
        let picture = Destination::for_picture(self.output, out)?;
        let extras = Extras {
            value: self.value,
            temperature: self.temperature,
            remoteness: self.remoteness,
        };
        let is_person_first = self.play.is_person_first();
        if is_person_first.is_some() && self.graph == Path::new("-") {
            return Err(Exit::Usage(
                "--play reads your moves from stdin, so the graph must be in a file".into(),
            ));
        }
        let mut batch = Batch::new(self.keep_going);
        // It gives the status of the value, which may be unknown beside a class that is known.
        let answer = |graph: &Graph, origin: Option<Origin>, out: &mut Output| {
            if origin.is_some() && (picture.is_some() || is_person_first.is_some()) {
                return Err(Exit::Usage("--output and --play need a single board".into()));
            }
            let stones = [stones(graph, "blue", &self.blue)?, stones(graph, "red", &self.red)?];
            let mut solver = BoardSolver::new(&game, graph, &stones, budget)?;
            if let Some(is_first) = is_person_first {
                let (game, start) = solver.into_game();
                return keyboard::play(game, start, is_first, out).map(Ok);
            }
            let solution = BoardSolution::of(&mut solver, extras)?;
            let placements = Placements::new(solver.rules(), origin, &solution);
            if let Some(picture) = &picture {
                let thermograph = solution.thermograph.clone().transpose()?;
                picture.save(
                    &thermograph.map_or_else(|| placements.draw(), |it| Ok(draw(&it)))?,
                    out,
                )?;
            }
            if !picture.as_ref().is_some_and(Destination::is_stdout) {
                out.answer(&placements)?;
            }
            Ok(solution.status().map_err(Exit::from))
        };
        self.file.for_each(&self.graph, |graph, origin| {
            let result = answer(graph, origin.clone(), out).map(|value| batch.note(value));
            let result = result.map_err(|exit| match &origin {
                Some(Origin::Line(line)) => exit.at(format_args!("line {line}")),
                Some(Origin::Board(name)) => exit.at(name),
                None => exit,
            });
            batch.settle(result, out, || json!(origin))?;
            // The next board of a range may take seconds.
            if matches!(origin, Some(Origin::Board(_))) {
                out.flush()?;
            }
            Ok(())
        })?;
        batch.finish()
    }
}

fn stones(graph: &Graph, colour: &str, labels: &[String]) -> Result<Vec<usize>> {
    let missing = |label: &str| {
        Exit::Usage(format!(
            "--{colour} names '{}', which is no vertex of the graph; built-in boards and graph6 \
             count from 0",
            Escaped(label.as_bytes())
        ))
    };
    let lists = labels.iter().map(|list| graph.listed(list).map_err(|label| missing(&label)));
    Ok(lists.collect::<Result<Vec<_>>>()?.concat())
}
