//! Reads a table that has one edge a row.

use alloc::collections::BTreeSet;

use super::columns::{is_index, other_columns, usual_columns};
use super::first_line::Sections;
use super::labels::{Builder, Label, is_numeric};
use super::note::{Doubt, Notes, excerpt};
use super::rows::Row;
use crate::games::distance::Graph;
use crate::search::{Refusal, invalid};

pub(super) fn read(
    Sections { heading, vertices, body }: Sections,
    notes: &mut Notes,
) -> Result<Graph, Refusal> {
    let columns = columns(heading, body, notes);
    let mut builder = Builder::default();
    let (mut first_lone, mut first_of_kind) = (None, [None; 2]);
    // Files that have been joined repeat their heading.
    for row in body.iter().filter(|row| heading.is_none_or(|heading| heading.cells != row.cells)) {
        let ends = match columns.map(|column| row.cell(column)) {
            ["", ""] => invalid!(
                Malformed,
                "line {}: found '{}'; expected the two ends of an edge, such as '0 1'",
                row.line,
                row.text()
            ),
            [lone, ""] | ["", lone] => {
                first_lone.get_or_insert((row.line, lone));
                [lone, lone]
            }
            ends => ends,
        };
        for end in ends {
            first_of_kind[usize::from(is_numeric(end))].get_or_insert((row.line, end));
        }
        builder.add(row.line, ends.map(Label::new))?;
    }
    if let Some((line, label)) = first_lone {
        notes.add(
            line,
            format!(
                "'{}' has no other end, and was read as a vertex without an edge",
                excerpt(label)
            ),
            Doubt::Data,
        );
    }
    if let [Some(name), Some(number)] = first_of_kind {
        let (line, label) = name.max(number);
        notes.add(
            line,
            format!(
                "'{}' was read as a vertex, though the labels then mix names and numbers",
                excerpt(label)
            ),
            Doubt::Data,
        );
    }
    let is_missing =
        |cell: &str| ["NA", "NaN", "nan", "NULL", "null", "N/A", "#N/A"].contains(&cell);
    let mut ends = body.iter().flat_map(|row| columns.map(|column| (row.line, row.cell(column))));
    if let Some((line, label)) = ends.find(|(_, cell)| is_missing(cell)) {
        let text = format!("'{label}' was read as a vertex, but could be a missing value");
        notes.add(line, text, Doubt::Meaning);
    }
    vertices.map_or(Ok(()), |(line, count)| builder.declare(line, count))?;
    builder.finish()
}

/// The two columns that hold the ends.
fn columns(heading: Option<&Row>, body: &[Row], notes: &mut Notes) -> [usize; 2] {
    let Some(first) = body.first() else { return [0, 1] };
    let width = body.iter().map(|row| row.cells.len()).min().unwrap_or(0);
    let counts_from =
        |start: u64| (start..).zip(body).all(|(index, row)| row.cell(0).parse() == Ok(index));
    let is_counted = width > 2 && (counts_from(0) || counts_from(1));
    if let Some(heading) = heading {
        // R gives its row names no heading.
        let shift = usize::from(
            width == heading.cells.len() + 1
                && (is_counted
                    || heading.cells.len() == 2
                        && has_unique_start(body)
                        && !is_numeric(first.cell(2))),
        );
        if let Some(columns) = usual_columns(heading.cells.iter().map(|cell| &**cell)) {
            if shift == 1 && (!is_counted || body.len() < 3) {
                notes.add(
                    first.line,
                    "the first column has no heading, and was read as row names",
                    Doubt::Data,
                );
            }
            return columns.map(|column| column + shift);
        }
        if let Some(columns) =
            other_columns(&heading.cells).filter(|_| width > 2 && width == heading.cells.len())
        {
            return columns;
        }
        if shift == 1 || width > 2 && is_index(heading.cell(0)) {
            return [1, 2];
        }
    }
    let all = |column: usize, test: fn(&str) -> bool| body.iter().all(|row| test(row.cell(column)));
    let is_name = |cell: &str| !is_numeric(cell);
    let is_whole = |cell: &str| cell.parse::<u64>().is_ok();
    let names = BTreeSet::from_iter(body.iter().flat_map(|row| [row.cell(0), row.cell(1)]));
    let (columns, doubt) = match () {
        () if is_counted && all(1, is_name) && all(2, is_name) => {
            ([1, 2], "the first column was read as an index")
        }
        () if is_counted && all(1, is_whole) && all(2, is_whole) => {
            ([0, 1], "the first column was read as an end, but could be an index")
        }
        () if body.iter().any(|row| {
            is_name(row.cell(2)) && !row.cell(2).is_empty() && names.contains(row.cell(2))
        }) =>
        {
            ([0, 1], "the third column was left out, though it names vertices")
        }
        () if width > 2
            && heading.is_some_and(|heading| heading.cells.len() > 2 || !all(2, is_numeric)) =>
        {
            ([0, 1], "the first two columns were read as the ends")
        }
        () => return [0, 1],
    };
    notes.add(
        first.line,
        format!("{doubt}; a heading with 'source' and 'target' says which are the ends"),
        Doubt::Format,
    );
    columns
}

pub(super) fn has_unique_start(rows: &[Row]) -> bool {
    BTreeSet::from_iter(rows.iter().map(|row| Label::new(row.cell(0)))).len() == rows.len()
}
