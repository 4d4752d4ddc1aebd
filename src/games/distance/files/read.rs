//! Finds a file's format, and reads it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::adjacency::{self, Likelihood};
use super::first_line::Sections;
use super::note::{Doubt, Note, Notes};
use super::rows::{Cells, Line, lines};
use super::{comments, declared, edge_list, foreign, graph6};
use crate::games::distance::Graph;
use crate::search::{Refusal, invalid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Edges,
    Adjacency,
    /// PACE too.
    Dimacs,
    MatrixMarket,
    /// And sparse6, with any number of graphs.
    Graph6,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub format: Option<Format>,
    /// Whether the first line is no edge, but a heading or the counts.
    pub header: Option<bool>,
    /// The lines before the text, when it is a later part of a long file.
    pub lines_before: usize,
}

pub struct Reading<'a> {
    pub format: Format,
    pub notes: Vec<Note>,
    /// Each graph with its line. They are made one at a time, since there may be millions.
    pub graphs: Box<dyn Iterator<Item = (usize, Result<Graph, Refusal>)> + 'a>,
}

/// # Errors
/// If the text is no graph in a format that is read. The message names the line.
pub fn read(text: &str, options: Options) -> Result<Reading<'_>, Refusal> {
    let lines = lines(text, options.lines_before + 1);
    let banner = text.trim_start().lines().next().unwrap_or("");
    let Some(&first) = lines.first() else {
        invalid!(
            Malformed,
            "line 1: there is no graph; expected one edge a line, such as '0 1', or graph6"
        );
    };
    let format = match options.format {
        Some(format) => Some(format),
        None if banner.starts_with('%') && banner.to_lowercase().contains("%matrixmarket") => {
            Some(Format::MatrixMarket)
        }
        None if declared::is_dimacs(&lines) => Some(Format::Dimacs),
        None if graph6::is_likely(&lines) && graph6::read(first).is_ok() => Some(Format::Graph6),
        None => {
            foreign::by_opening(&lines).map_or(Ok(()), |name| refuse(first.0, name))?;
            let has_bars = lines.iter().all(|(_, line)| line.contains('|'));
            (graph6::is_likely(&lines) && !has_bars).then_some(Format::Graph6)
        }
    };
    let mut notes = Notes::default();
    let (format, graph) = match format {
        Some(format @ Format::Graph6) => {
            let graphs = lines.into_iter().map(|line| (line.0, graph6::read(line)));
            return Ok(Reading { format, notes: notes.0, graphs: Box::new(graphs) });
        }
        Some(format @ Format::Dimacs) => (format, declared::dimacs(&lines, &mut notes)?),
        Some(format @ Format::MatrixMarket) => {
            (format, declared::matrix_market(banner, &lines, &mut notes)?)
        }
        _ => {
            let comments = comments::above(text, first);
            let heading = comments::heading(&comments, first).filter(|_| options.header.is_none());
            let lines = Vec::from_iter(heading.into_iter().chain(lines));
            let (format, graph) = read_table(&lines, options, &mut notes)?;
            comments::compare(&comments, graph.vertices(), &mut notes);
            (format, graph)
        }
    };
    Ok(Reading { format, notes: notes.0, graphs: Box::new([(first.0, Ok(graph))].into_iter()) })
}

fn refuse(line: usize, name: &str) -> Result<(), Refusal> {
    invalid!(
        Malformed,
        "line {line}: this looks like {name}, which is not read; the formats are edge and adjacency \
         lists, DIMACS, Matrix Market, graph6 and sparse6"
    );
}

/// Reads an edge list or an adjacency list.
fn read_table(
    lines: &[Line],
    options: Options,
    notes: &mut Notes,
) -> Result<(Format, Graph), Refusal> {
    let Options { format, header, .. } = options;
    let line = lines[0].0;
    // Above lines with colons there may be one without: a title, or the number of vertices.
    let with_colons = [0, 1]
        .into_iter()
        .find_map(|skipped| Some((skipped, adjacency::with_colons(&lines[skipped..])?)));
    if let Some((skipped, rows)) =
        with_colons.filter(|(_, rows)| !rows.is_empty() && format != Some(Format::Edges))
    {
        let count = lines[0]
            .1
            .split_whitespace()
            .next()
            .and_then(|word| word.parse().ok())
            .filter(|_| skipped > 0);
        if skipped > 0 && header.is_none() {
            let what = if count.is_some() { "the number of vertices" } else { "a title" };
            notes.add(
                line,
                format!("this line has no colon, and was read as {what}"),
                Doubt::Format,
            );
        }
        return Ok((Format::Adjacency, adjacency::read(&rows, count.map(|count| (line, count)))?));
    }

    let table = Cells::new(lines, notes)?;
    if format.is_none() && !table.is_plain {
        foreign::by_shape(&table.rows).map_or(Ok(()), |name| refuse(line, name))?;
    }
    // An adjacency list has no heading unless the user says so, so all its rows are tried first.
    let is_list = |rows| {
        format.map_or(adjacency::likelihood(rows) == Likelihood::Likely, |format| {
            format == Format::Adjacency
        })
    };
    let whole = Sections { heading: None, vertices: None, body: &table.rows };
    let mut first_notes = Notes::default();
    let parts = Sections::of(&table, header, &mut first_notes);
    let is_counted = parts.vertices.is_some() && parts.body.iter().all(|row| row.cells.len() == 2);
    let is_whole = header != Some(true)
        && (format.is_some() || parts.heading.is_none() && !is_counted)
        && is_list(whole.body);
    let parts = if is_whole { whole } else { parts };
    notes.0.extend(first_notes.0.into_iter().filter(|_| !is_whole));
    if parts.body.is_empty() && parts.vertices.is_none() {
        invalid!(Malformed, "line {line}: there is no edge; expected one a line, such as '0 1'");
    }

    let likelihood = if format.is_none() && parts.heading.is_none() {
        adjacency::likelihood(parts.body)
    } else {
        Likelihood::None
    };
    match likelihood {
        Likelihood::Likely => notes.add(
            line,
            "the file was read as an adjacency list, but could be edges with more columns",
            Doubt::Format,
        ),
        Likelihood::Possible => notes.add(
            line,
            "the file was read as edges with more columns, but could be an adjacency list",
            Doubt::Format,
        ),
        Likelihood::None => {}
    }
    if likelihood == Likelihood::Likely || format == Some(Format::Adjacency) {
        return Ok((Format::Adjacency, adjacency::read(parts.body, parts.vertices)?));
    }
    let mut last_notes = Notes::default();
    let graph = edge_list::read(parts, &mut last_notes)?;
    notes.0.extend(
        last_notes.0.into_iter().filter(|note| format.is_none() || note.doubt != Doubt::Format),
    );
    Ok((Format::Edges, graph))
}
