//! The board of a distance game, by name or from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use marbles::games::distance::Graph;
use marbles::query::characters;

use crate::exit::{Exit, Result};
use crate::output::quoted;
use crate::streams;

/// More than the edge list of any graph that could be searched. The file may be endless.
const MAX_FILE: u64 = 4 << 20;

pub fn board(name: &Path) -> Result<Graph> {
    let size = |text: &str| {
        text.parse().map_err(|_| {
            Exit::Usage(format!(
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
        Err(error) => Err(Exit::Data(format!(
            "cannot read {name}: {error}; GRAPH is path:N, cycle:N, grid:RxC or a file"
        ))),
        Ok(length) if length as u64 > MAX_FILE => {
            Err(Exit::Data(format!("{name} is too large; the limit is {} MiB", MAX_FILE >> 20)))
        }
        Ok(_) => String::from_iter(characters(&bytes))
            .parse()
            .map_err(|refusal| Exit::Data(format!("{name}, {refusal}"))),
    }
}
