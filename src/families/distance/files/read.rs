//! Lists the readings that fit a file, and chooses one.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::cells::Parting;
use super::draft::Draft;
use super::opening::Opening;
use super::reading::{Doubt, Fit, Format, Note, Outcome, Reading, malformed, not_read, quoted};
use super::rows::{File, Row};
use super::{adjacency, declared, edges, foreign, graph6, numbered, opening};
use crate::families::distance::Graph;
use crate::families::distance::labels::is_numeric;
use crate::support::{Refusal, sort_by_key};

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
    pub notes: Vec<Note>,
    /// Each graph with its line. They are made one at a time, since there may be millions.
    pub graphs: Box<dyn Iterator<Item = (usize, Result<Graph, Refusal>)> + 'a>,
}

/// # Errors
/// If the text is no graph in a format that is read. The message names the line.
pub fn read(text: &str, options: Options) -> Result<Graphs<'_>, Refusal> {
    let file = File::new(text, options.lines_before + 1)?;
    let (reading, graph) = match options.format.or_else(|| declared::format(&file)) {
        Some(format @ Format::Graph6) => {
            let graphs = Box::new(graph6::read_all(file.lines));
            return Ok(Graphs { format, notes: Vec::new(), graphs });
        }
        Some(Format::Dimacs) => declared::dimacs(&file).finish(),
        Some(Format::MatrixMarket) => declared::matrix_market(&file).finish(),
        _ => choose(&file, options)?,
    };
    let graphs = Box::new([(file.lines[0].0, Ok(graph?))].into_iter());
    Ok(Graphs { format: reading.format, notes: reading.notes, graphs })
}

/// The formats that would read a text which `options` do not.
pub fn other_formats(text: &str, options: Options) -> Vec<Format> {
    let reads = |&format: &Format| {
        let file = read(text, Options { format: Some(format), ..options });
        Some(format) != options.format && file.is_ok_and(|mut it| it.graphs.all(|it| it.1.is_ok()))
    };
    Format::ALL.into_iter().filter(reads).collect()
}

/// A reading that can be chosen comes before a mere possibility, and that before a misfit.
fn rank((reading, graph): &Outcome) -> (bool, bool) {
    (reading.misfit.is_some() || graph.is_err(), reading.fit.contains(&Fit::Possible))
}

fn choose(file: &File, options: Options) -> Result<Outcome, Refusal> {
    let (line, first) = file.lines[0];
    if let (None, Some(name)) = (options.format, foreign::name(&file.lines)) {
        return Err(not_read(line, &format!("this looks like {name}, which is not read")));
    }
    let mut readings = Vec::new();
    for (parting, rows) in file.tables()? {
        // Blanks part the cells only if nothing else could: a comma may then stand only in a number.
        let mut below_title = rows.iter().skip_while(|row| row.line == line && rows.len() > 1);
        let is_parted = |row: &Row| !row.loose.iter().all(|cell| is_numeric(cell));
        if parting != Parting::Blanks || readings.is_empty() || !below_title.any(is_parted) {
            readings.extend(choose_for(&rows, file, options));
        }
    }
    let best = (0..readings.len()).min_by_key(|&at| rank(&readings[at]));
    let best =
        best.ok_or_else(|| malformed(line, "the file is not in the format that was named"))?;
    let has_rival = readings[..best].iter().any(|it| !rank(it).0 && it.1 != readings[best].1);
    let (mut chosen, graph) = readings.swap_remove(best);
    if let (None, Some((line, why))) = (options.format, &chosen.misfit) {
        return Err(not_read(*line, why));
    }
    if has_rival {
        let text = format!("{} begins a file whose cells could be parted otherwise", quoted(first));
        chosen.notes.push(Note { line, text, doubt: Doubt::Meaning });
    }
    Ok((chosen, graph))
}

/// Every grammar's reading of some rows.
fn readings(rows: &[Row], file: &File, header: Option<bool>) -> Vec<Outcome> {
    // networkx writes nothing above the first vertex.
    let header = header.or(file.is_from_networkx().then_some(false));
    let lists = adjacency::with_colons(file);
    let mut drafts = Vec::new();
    if !file.is_from_networkx() {
        let titled = opening::titled(rows);
        drafts.extend(adjacency::read_colons(file, &lists));
        drafts.extend(numbered::matrix(titled.body).map(|draft| titled.complete(draft)));
        drafts.extend(numbered::metis(rows, file));
    }
    // A line that is a row of a whole list is no title.
    let Reading { fit, misfit, .. } = adjacency::read(&Opening::plain(rows), file).finish().0;
    let is_whole = misfit.is_none() && fit[0] >= Fit::Strong && header != Some(true);
    for opening in opening::openings(rows, header).iter().filter(|it| !is_whole || !it.has_titles())
    {
        let both = [edges::read(opening, file), adjacency::read(opening, file)];
        drafts.extend(both.map(|draft| opening.complete(draft)));
    }
    drafts.into_iter().map(Draft::finish).collect()
}

/// The likeliest reading of some rows, with a note for each rival.
fn choose_for(
    rows: &[Row],
    file: &File,
    Options { format, header, .. }: Options,
) -> Option<Outcome> {
    let (line, first) = file.lines[0];
    let mut readings = readings(rows, file, header);
    readings.retain(|(reading, _)| {
        let suits_header = reading.fit[0] == Fit::Sure || header != Some(!reading.has_header);
        suits_header && format.is_none_or(|format| format == reading.format)
    });
    // A mere possibility is named but not chosen, and if nothing fits an edge list was likely meant.
    sort_by_key(&mut readings, |(reading, _)| {
        let least = if reading.misfit.is_some() { Fit::Sure } else { Fit::Plain };
        let is_aside = reading.format != Format::Edges && reading.fit[0] < least;
        let is_aside = is_aside || reading.fit[1] == Fit::Possible;
        (is_aside, reading.misfit.is_some(), Reverse(reading.fit))
    });
    let mut readings = readings.into_iter();
    let (mut chosen, graph) = readings.next()?;
    chosen
        .notes
        .retain(|note| header.is_none() || note.doubt != Doubt::Dropped || note.line != line);
    let is_rival = |(other, its): &Outcome| {
        other.misfit.is_none() && other.fit != [Fit::Possible; 2] && *its != graph
    };
    for (other, _) in readings.filter(is_rival).take_while(|_| chosen.fit[0] < Fit::Sure) {
        let (doubt, what) = match (other.format, chosen.has_header) {
            (other, _) if other != chosen.format => {
                let both = format!("was read as {:?}, but also fits {other:?}", chosen.format);
                (Doubt::Format(other), &*format!("begins a file that {}", both.to_lowercase()))
            }
            (_, true) => (Doubt::FirstLine, "was read as no edge, but could be one"),
            (_, false) => (Doubt::FirstLine, "was read as an edge, but could be a header"),
        };
        let covers = |note: &Note| {
            note.doubt == doubt || (note.doubt, doubt) == (Doubt::Dropped, Doubt::FirstLine)
        };
        if !chosen.notes.iter().any(covers) {
            chosen.notes.push(Note { line, text: format!("{} {what}", quoted(first)), doubt });
        }
    }
    Some((chosen, graph))
}
