//! Lists the likely readings of a file, and takes the graph on which they agree.

use std::cmp::Reverse;

use super::draft::Draft;
use super::opening::{self, Opening};
use super::reading::{Format, Reading, Remedy, Unread, malformed, not_read, quoted};
use super::rows::{File, Row};
use super::{adjacency, declared, edges, foreign, graph6, numbered};
use crate::families::distance::Graph;
use crate::support::Refusal;

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub format: Option<Format>,
    /// Whether the first line is no edge, but a heading or the counts.
    pub header: Option<bool>,
    /// The lines before the text, when it is a later part of a long file.
    pub lines_before: usize,
}

pub struct Graphs<'a> {
    pub format: Format,
    /// What was skipped, such as a title.
    pub notes: Vec<String>,
    /// Each graph with its line. They are made one at a time, since there may be millions.
    pub graphs: Box<dyn Iterator<Item = (usize, Result<Graph, Refusal>)> + 'a>,
}

/// # Errors
/// If the text is no graph in a format that is read, or could be two. The message names the line.
pub fn read(text: &str, options: Options) -> Result<Graphs<'_>, Refusal> {
    attempt(text, options).map_err(|unread| unread.refusal)
}

/// What the user could say of a text that `options` do not read.
pub fn remedies(text: &str, options: Options) -> Vec<Remedy> {
    let reads = |&remedy: &Remedy| {
        let options = match remedy {
            Remedy::Format(format) => Options { format: Some(format), ..options },
            Remedy::Header(header) => Options { header: Some(header), ..options },
        };
        read(text, options).is_ok_and(|mut file| file.graphs.all(|(_, graph)| graph.is_ok()))
    };
    match attempt(text, options) {
        Err(Unread { remedies: Some(remedies), .. }) => remedies,
        _ => Remedy::all().filter(reads).collect(),
    }
}

fn attempt(text: &str, options: Options) -> Result<Graphs<'_>, Unread> {
    let file = File::new(text, options.lines_before + 1)?;
    let line = file.lines[0].0;
    let readings = match options.format.or_else(|| declared::format(&file)) {
        Some(format @ Format::Graph6) => {
            let graphs = Box::new(graph6::read_all(file.lines));
            return Ok(Graphs { format, notes: Vec::new(), graphs });
        }
        Some(Format::Dimacs) => vec![declared::dimacs(&file).finish()],
        Some(Format::MatrixMarket) => vec![declared::matrix_market(&file).finish()],
        named => {
            if let (None, Some(name)) = (named, foreign::name(&file.lines)) {
                return Err(
                    not_read(line, &format!("this looks like {name}, which is not read")).into()
                );
            }
            file.tables()?.iter().flat_map(|rows| readings(rows, &file, options)).collect()
        }
    };
    let Reading { format, notes, graph, .. } = agreed(readings, &file, options.format.is_some())?;
    Ok(Graphs { format, notes, graphs: Box::new([(line, Ok(graph?))].into_iter()) })
}

/// Every grammar's reading of some rows.
fn readings(rows: &[Row], file: &File, Options { format, header, .. }: Options) -> Vec<Reading> {
    let is_allowed = |draft: &Draft| format.is_none_or(|format| format == draft.format);
    let lists = adjacency::with_colons(file);
    let mut drafts = Vec::new();
    // networkx writes nothing but its list.
    let is_bare = file.is_from_networkx() && header != Some(true)
        || (format, header) == (Some(Format::Adjacency), Some(false));
    if !file.is_from_networkx() {
        let titled = opening::titled(rows);
        drafts.extend(adjacency::read_colons(file, &lists));
        drafts.extend(numbered::matrix(titled.body).map(|draft| titled.complete(draft)));
        drafts.extend(numbered::metis(rows, file));
        drafts.retain(is_allowed);
    }
    if !drafts.iter().any(|draft| draft.is_evident) {
        let all = if is_bare { vec![Opening::plain(rows)] } else { opening::all(rows, header) };
        for opening in all {
            let list = adjacency::read(&opening, file, format.is_some()).filter(is_allowed);
            let may_be_edges = !list.as_ref().is_some_and(|list| list.is_evident);
            let edges = may_be_edges.then(|| edges::read(&opening, file)).filter(is_allowed);
            drafts.extend(edges.into_iter().chain(list).map(|draft| opening.complete(draft)));
        }
    }
    drafts.into_iter().map(Draft::finish).collect()
}

/// A format that `is_named` is taken at the user's word.
fn agreed(mut readings: Vec<Reading>, file: &File, is_named: bool) -> Result<Reading, Unread> {
    if readings.iter().any(|reading| reading.objection.is_none()) {
        readings.retain(|reading| reading.objection.is_none());
    } else if is_named && readings.iter().any(|reading| reading.graph.is_ok()) {
        readings.retain(|reading| reading.graph.is_ok());
    } else {
        // The reading that got furthest has the most to say.
        let objections = readings.into_iter().filter_map(|it| Some((it.objection?, it.graph)));
        let furthest = objections.min_by_key(|((line, _), _)| Reverse(*line));
        let other = || malformed(file.lines[0].0, "the file is not in the format that was named");
        let refusal =
            furthest.map(|((line, why), graph)| graph.err().unwrap_or(malformed(line, &why)));
        return Err(refusal.unwrap_or_else(other).into());
    }
    let first = &readings[0];
    if let Some(rival) =
        readings.iter().find(|it| it.graph.as_ref().ok() != first.graph.as_ref().ok())
    {
        return Err(dispute(first, rival, file));
    }
    let undoubted = readings.iter().position(|reading| is_named || reading.doubt.is_none());
    if let (None, Some((line, why)), Ok(_)) = (undoubted, &first.doubt, &first.graph) {
        let remedies = Some(vec![Remedy::Format(first.format)]);
        return Err(Unread { refusal: malformed(*line, why), remedies });
    }
    Ok(readings.swap_remove(undoubted.unwrap_or(0)))
}

/// Says how two readings differ, and what tells them apart.
fn dispute(one: &Reading, other: &Reading, file: &File) -> Unread {
    let start = one.start.min(other.start);
    let &(line, text) = file.lines.iter().find(|it| it.0 >= start).unwrap_or(&file.lines[0]);
    let (why, remedies) = if one.format != other.format {
        let why = format!("could begin {} or {}", one.format.noun(), other.format.noun());
        (why, vec![Remedy::Format(one.format), Remedy::Format(other.format)])
    } else if one.has_header != other.has_header {
        let why = "could be a heading or the counts, or a part of the graph";
        (why.into(), vec![Remedy::Header(true), Remedy::Header(false)])
    } else if one.start != other.start {
        ("could be a heading or an edge; put a # before each title and heading".into(), vec![])
    } else {
        ("could be parted into cells in two ways; put the labels in quotes".into(), vec![])
    };
    let refusal = malformed(line, &format!("{} {why}", quoted(text)));
    Unread { refusal, remedies: Some(remedies) }
}
