//! The boards of a distance game, by name or from a file.

use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use marbles_lab::ask::Boards;
use marbles_lab::ask::graph_files::{self, Format, Options, Remedy};
use marbles_lab::games::distance::Graph;
use marbles_lab::report::distance::Origin;

use crate::exit::{Exit, Result};
use crate::output::say;
use crate::streams::{NOT_UTF8, Source, text};

/// More than the edge list of any graph that could be searched. A file of many graphs is read in
/// parts of this size.
const MAX_PART: u64 = 4 << 20;

#[derive(Args)]
#[command(next_help_heading = "Reading a file")]
pub struct GraphFile {
    /// The file's format [default: found from its content]
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    from: Option<Format>,
    /// The first line is no edge, but a heading or the counts `n m`
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first line is an edge
    #[arg(long)]
    no_header: bool,
}

/// Each format, and its names.
const FORMATS: [(Format, &[&str]); 7] = [
    (Format::Edges, &["edges", "edge-list", "edgelist", "csv", "tsv"]),
    (Format::Adjacency, &["adjacency", "adjacency-list", "adjlist"]),
    (Format::Matrix, &["matrix"]),
    (Format::Metis, &["metis"]),
    (Format::Dimacs, &["dimacs", "pace"]),
    (Format::MatrixMarket, &["matrix-market", "mtx", "matrixmarket"]),
    (Format::Graph6, &["graph6", "sparse6", "g6", "s6"]),
];

fn formats() -> impl TypedValueParser<Value = Format> {
    let values = FORMATS.map(|(.., names)| PossibleValue::new(names[0]).aliases(&names[1..]));
    let find = |name: String| {
        FORMATS.iter().find(|(.., names)| names.contains(&&*name)).map(|found| found.0).ok_or(name)
    };
    PossibleValuesParser::new(values).try_map(find)
}

impl GraphFile {
    /// Calls `answer` for each board. If there may be several, it also gets which one it is.
    pub fn for_each(
        &self,
        name: &Path,
        mut answer: impl FnMut(&Graph, Option<Origin>) -> Result,
    ) -> Result {
        if let Some(family) = name.to_str().and_then(Boards::parse) {
            if self.from.is_some() || self.header || self.no_header {
                let why = "--from, --header and --no-header are for files; put ./ before a file that is named like a board";
                return Err(Exit::Usage(why.into()));
            }
            let Boards { is_range, mut boards } = family?;
            return boards.try_for_each(|board| {
                let (name, graph) = board?;
                answer(&graph, is_range.then_some(Origin::Board(name)))
            });
        }
        let mut source = Source::open(name)
            .map_err(|exit| Exit::Data(format!("{exit}; GRAPH is a file, or {}", Boards::NAMES)))?;
        if source.is_terminal {
            say(&"type one edge a line, such as '0 1', and then an end of file");
        }
        let name = Source::name(name);
        let header = (self.header || self.no_header).then_some(self.header);
        let mut options = Options { format: self.from, header, lines_before: 0 };
        loop {
            let (text, is_last) = next_part(&mut source, &name)?;
            let reading = graph_files::read(&text, options);
            if !is_last && !reading.as_ref().is_ok_and(|reading| reading.format == Format::Graph6) {
                let fault = reading.err().map_or(String::new(), |refusal| format!(" ({refusal})"));
                return Err(Exit::Data(format!(
                    "{name} is too large; the limit for one graph is {} MiB{fault}",
                    MAX_PART >> 20
                )));
            }
            let faulty = |refusal| {
                let flags =
                    Vec::from_iter(graph_files::remedies(&text, options).into_iter().map(flag));
                let way = if flags.is_empty() {
                    ""
                } else {
                    &format!("; {} would read it", flags.join(" or "))
                };
                Exit::Data(format!("{name}, {refusal}{way}"))
            };
            let reading = reading.map_err(faulty)?;
            reading.notes.iter().for_each(|note| say(&format_args!("note: {name}, {note}")));
            let has_several = options.lines_before > 0 || reading.graphs.size_hint().0 > 1;
            for (line, graph) in reading.graphs {
                answer(&graph.map_err(faulty)?, has_several.then_some(Origin::Line(line)))?;
            }
            if is_last {
                return Ok(());
            }
            options.format = Some(Format::Graph6);
            options.lines_before += text.lines().count();
        }
    }
}

/// The next whole lines, and whether they are the last.
fn next_part(source: &mut Source, name: &str) -> Result<(String, bool)> {
    let mut bytes = source.part(MAX_PART)?;
    if bytes.len() as u64 == MAX_PART {
        bytes.extend(source.rest_of_line(MAX_PART)?);
        if bytes.ends_with(b"\r") && source.fill()?.starts_with(b"\n") {
            bytes.extend(source.part(1)?);
        }
    }
    let text = text(&bytes);
    // Names that differ only in such bytes would become one vertex.
    if text.contains(char::REPLACEMENT_CHARACTER) && !text.contains('\0') {
        return Err(Exit::Data(format!("{name}: {NOT_UTF8}")));
    }
    Ok((text.into(), (bytes.len() as u64) < MAX_PART || source.fill()?.is_empty()))
}

fn flag(remedy: Remedy) -> String {
    match remedy {
        Remedy::Format(format) => format!("--from {}", FORMATS[format as usize].1[0]),
        Remedy::Header(true) => "--header".into(),
        Remedy::Header(false) => "--no-header".into(),
    }
}
