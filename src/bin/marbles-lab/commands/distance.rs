use std::path::PathBuf;

use clap::{Args, ValueEnum};
use marbles::games::distance::{DistanceGame, Graph};
use marbles::query::Escaped;
use marbles::report::distance::Placements;
use marbles::{Budget, Set};

use crate::args::example;
use crate::exit::{Exit, Result};
use crate::graph_file::GraphFile;
use crate::output::Output;

/// Solve a game of placing stones on a graph, such as Col or Snort
#[derive(Args)]
#[command(after_help = example("distance grid:3x3 --game snort --blue 0"))]
pub struct Distance {
    /// path:N, cycle:N, grid:RxC (vertices count from 0), or a file, - for stdin
    graph: PathBuf,
    /// Banned distances between stones of different colours, such as 1,2
    #[arg(long, value_name = "D")]
    different: Option<Set>,
    /// Banned distances between stones of the same colour
    #[arg(long, value_name = "S")]
    same: Option<Set>,
    /// Col is --same 1, Snort is --different 1, and Node-Kayles is both
    #[arg(long, value_name = "NAME", conflicts_with_all = ["different", "same"])]
    game: Option<Named>,
    /// Where Left's stones already lie, such as 0,4
    #[arg(long, value_name = "VERTICES")]
    blue: Vec<String>,
    /// Where Right's stones already lie
    #[arg(long, value_name = "VERTICES")]
    red: Vec<String>,
    #[command(flatten)]
    file: GraphFile,
}

impl Distance {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let game = match self.game {
            Some(Named::Col) => DistanceGame::col(),
            Some(Named::Snort) => DistanceGame::snort(),
            Some(Named::NodeKayles) => DistanceGame::node_kayles(),
            None => DistanceGame {
                different: self.different.unwrap_or_default(),
                same: self.same.unwrap_or_default(),
            },
        };
        self.file.for_each(&self.graph, |graph, line| {
            let analysis = stones(graph, "blue", &self.blue).and_then(|blue| {
                Ok(game.analyse(graph, &blue, &stones(graph, "red", &self.red)?, budget)?)
            });
            out.answer(&Placements::new(
                &game,
                graph,
                line,
                &analysis.map_err(|exit| exit.at_line(line))?,
            ))
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Named {
    Col,
    Snort,
    NodeKayles,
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
