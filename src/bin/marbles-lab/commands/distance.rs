use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command, value_parser};
use marbles::Set;
use marbles::games::distance::{Analysis, Class, DistanceGame, Graph};
use marbles::query::{Escaped, characters};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::output::{Output, quoted};
use crate::{args, streams, words};

/// More than the edge list of any graph that could be searched. The file may be endless.
const MAX_FILE: u64 = 4 << 20;

pub fn command() -> Command {
    let distances =
        |name, value, help: &str| args::option(name, value, help).value_parser(str::parse::<Set>);
    let stones = |name, help: &str| args::option(name, "VERTICES", help).value_delimiter(',');
    args::command(
        "distance",
        "Solve a game of placing stones on a graph, such as Col or Snort",
        "grid:3x3 --game snort --blue 0",
    )
    .args([
        args::required(
            "GRAPH",
            "path:N, cycle:N, grid:RxC (vertices count from 0), or a file: an edge list or \
             graph6, - for stdin",
        )
        .value_parser(value_parser!(PathBuf)),
        distances(
            "different",
            "D",
            "Banned distances between stones of different colours, such as 1,2",
        ),
        distances("same", "S", "Banned distances between stones of the same colour"),
        args::option(
            "game",
            "NAME",
            "Col is --same 1, Snort is --different 1, and Node-Kayles is both",
        )
        .value_parser(["col", "snort", "node-kayles"])
        .conflicts_with_all(["different", "same"]),
        stones("blue", "Where Left's stones already lie, such as 0,4"),
        stones("red", "Where Right's stones already lie"),
    ])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let game = match args::optional::<String>(matches, "game").as_deref() {
        Some("col") => DistanceGame::col(),
        Some("snort") => DistanceGame::snort(),
        Some(_) => DistanceGame::node_kayles(),
        None => DistanceGame {
            different: args::optional(matches, "different").unwrap_or_default(),
            same: args::optional(matches, "same").unwrap_or_default(),
        },
    };
    let graph = board(&args::get::<PathBuf>(matches, "GRAPH"))?;
    let stones = |colour: &str| -> Result<Vec<_>> {
        let missing = |label: &str| {
            Failure::Usage(format!(
                "--{colour} names '{}', which is no vertex of the graph; built-in boards and \
                 graph6 count from 0",
                Escaped(label.as_bytes())
            ))
        };
        args::all::<String>(matches, colour)
            .iter()
            .map(|label| graph.vertex(label).ok_or_else(|| missing(label)))
            .collect()
    };
    let Analysis { class, left, right, grundy, .. } =
        game.analyse(&graph, &stones("blue")?, &stones("red")?, args::budget(matches))?;
    let [left, right] = [left, right]
        .map(|vertices| Vec::from_iter(vertices.into_iter().map(|vertex| graph.label(vertex))));

    let text = || {
        let winner = match class {
            Class::Next => "whoever starts wins",
            Class::Previous => "whoever starts loses",
            Class::Left => "Left wins, whoever starts",
            Class::Right => "Right wins, whoever starts",
        };
        let mut text = format!(
            "Vertices: {}. Banned distances: {{{}}} between different colours, {{{}}} within a \
             colour.\nClass {class}: {winner}.",
            graph.vertices(),
            game.different,
            game.same
        );
        text.extend(grundy.map(|value| format!("\nGrundy value: {value}.")));
        for (player, labels) in [("Left (blue)", &left), ("Right (red)", &right)] {
            let placements =
                if labels.is_empty() { "none".into() } else { words::joined(labels, " ") };
            text += &format!("\nWinning placements for {player}: {placements}");
        }
        text
    };
    let values = |labels: &[String]| -> Value {
        labels.iter().map(|label| label.parse::<u64>().map_or(json!(label), Value::from)).collect()
    };
    let json = || {
        let (left, right) = (values(&left), values(&right));
        json!({"class": class.to_string(), "grundy": grundy, "left": left, "right": right})
    };
    out.answer(text, json)
}

fn board(name: &Path) -> Result<Graph> {
    let size = |text: &str| {
        text.parse().map_err(|_| {
            Failure::Usage(format!(
                "the graph {} has a bad size; write path:N, cycle:N or grid:RxC",
                quoted(name)
            ))
        })
    };
    match name.to_str().and_then(|name| name.split_once(':')) {
        Some(("path", vertices)) => Ok(Graph::path(size(vertices)?)),
        Some(("cycle", vertices)) => Ok(Graph::cycle(size(vertices)?)?),
        Some(("grid", sides)) => {
            let (rows, columns) = sides.split_once('x').unwrap_or_default();
            Ok(Graph::grid(size(rows)?, size(columns)?))
        }
        _ => read(name),
    }
}

fn read(path: &Path) -> Result<Graph> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(MAX_FILE + 1).read_to_end(&mut bytes);
    let length = if path == Path::new("-") {
        read(&mut streams::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    let name = quoted(path);
    match length {
        Err(error) => Err(Failure::Data(format!(
            "cannot read {name}: {error}; GRAPH is path:N, cycle:N, grid:RxC or a file"
        ))),
        Ok(length) if length as u64 > MAX_FILE => {
            Err(Failure::Data(format!("{name} is too large; the limit is {} MiB", MAX_FILE >> 20)))
        }
        Ok(_) => String::from_iter(characters(&bytes))
            .parse()
            .map_err(|refusal| Failure::Data(format!("{name}, {refusal}"))),
    }
}
