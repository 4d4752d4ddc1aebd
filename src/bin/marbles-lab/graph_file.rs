//! The board of a distance game, by name or from a file.

use std::path::Path;

use marbles::games::distance::Graph;
use marbles::query::characters;

use crate::exit::{Exit, Result};
use crate::output::quoted;
use crate::streams::Source;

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
    let source = Source::open(path).map_err(|exit| {
        Exit::Data(format!("{exit}; GRAPH is path:N, cycle:N, grid:RxC or a file"))
    })?;
    let text = String::from_iter(characters(&source.read_up_to(MAX_FILE)?));
    text.parse().map_err(|refusal| Exit::Data(format!("{}, {refusal}", Source::name(path))))
}
