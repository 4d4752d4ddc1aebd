//! The grammars of tables of numbers that check themselves, by their counts or by symmetry.

use hashbrown::HashSet;

use super::draft::Draft;
use super::reading::{Format, not_read};
use super::rows::{File, Row};
use crate::families::distance::labels::is_numeric;

/// A square of 0 and 1, perhaps under its size or with labels above it and beside it.
pub(super) fn matrix(rows: &[Row]) -> Option<Draft<'_>> {
    let (top, rest) = rows.split_first()?;
    let names = &top.cells[top.cells.len().saturating_sub(rest.len())..];
    let are_names = rest.len() > 1 && HashSet::<_>::from_iter(names).len() == rest.len();
    let has_corner = top.cells.len() > rest.len();
    let is_labelled = |(row, name): (&Row, _)| row.cells.len() > rest.len() && row.cell(0) == name;
    let has_margin = are_names && !(has_corner && is_numeric(top.cell(0)));
    let margin = usize::from(has_margin && rest.iter().zip(names).all(is_labelled));
    let is_named = margin == 1 || are_names && !has_corner && rest.len() > 2;
    let has_header = is_named || top.numbers() == Some(vec![rest.len()]);
    let number = |cell: &str| cell.parse().unwrap_or(f64::NAN);
    let entries = |row: &Row| match &row.cells[margin..] {
        [digits] => Vec::from_iter(digits.split_inclusive(|_| true).map(number)),
        cells => cells.iter().map(|cell| number(cell)).collect(),
    };
    let square = Vec::from_iter(rows[has_header.into()..].iter().map(entries));
    let size = square.len();
    let width = square.first()?.len();
    let strays = Vec::from_iter(square.iter().flatten().filter(|&&it| it != 0.0 && it != 1.0));
    let is_square = square.iter().all(|row| row.len() == size);
    let is_hollow = is_square && (0..size).all(|at| square[at][at] == 0.0);
    let mut draft = Draft::new(Format::Matrix);
    draft.is_evident = width > 2 || has_header && size > 1;
    if !draft.is_evident && (!is_hollow || size < 2) {
        draft.object(top, "is no edge, such as '0 1'");
    }
    if !strays.is_empty() || !is_square {
        draft.refusal = Some(not_read(top.line, "only a square matrix of 0 and 1 is read"));
        let is_weighted = is_hollow && size > 2 && !strays.iter().any(|entry| entry.is_nan());
        let is_wide = width > 3 && size > 1 || width > 2 && size > 4;
        return (is_weighted || strays.len() < 2 && is_wide).then_some(draft);
    }
    for (from, to) in (0..size).flat_map(|from| (0..size).map(move |to| (from, to))) {
        if square[from][to] != square[to][from] {
            draft
                .doubt(top, "begins a matrix that is not symmetric, where each 1 would be an edge");
        }
        match (from == to || square[from][to] == 1.0, is_named) {
            (true, true) => draft.add(top, [&names[from], &names[to]]),
            (true, false) => draft.add_numbers([from, to]),
            (false, _) => {}
        }
    }
    Some(draft)
}

/// The counts and a code for the weights, and then a line of neighbours for each vertex from 1.
pub(super) fn metis<'a>(rows: &[Row], file: &File) -> Option<Draft<'a>> {
    let top = rows.first()?.line;
    let counts = rows[0].numbers()?;
    let (&[n, m], rest) = counts.split_first_chunk()?;
    let code =
        rest.first().map_or(Some(0), |code| usize::from_str_radix(&format!("{code}"), 2).ok())?;
    let skipped = ((code >> 1 & 1) * rest.get(1).unwrap_or(&1)).checked_add(code >> 2)?;
    let comments_above = |line: usize| file.comments.partition_point(|&(other, _)| other < line);
    let mut arcs = Vec::new();
    for row in &rows[1..] {
        // An empty line is a vertex with no neighbour.
        let vertex = row.line - top - (comments_above(row.line) - comments_above(top));
        arcs.extend(row.numbers()?.get(skipped..)?.chunks(1 + code % 2).map(|to| [vertex, to[0]]));
    }
    arcs.sort_unstable();
    let is_edge =
        |&[from, to]: &[usize; 2]| from != to && to <= n && arcs.binary_search(&[to, from]).is_ok();
    (m > 0 && m.checked_mul(2) == Some(arcs.len()) && arcs.iter().all(is_edge)).then_some(())?;
    let mut draft = Draft::new(Format::Metis);
    draft.is_evident = rows.iter().any(|row| row.cells.len() != 2);
    draft.declared = Some((top, n));
    arcs.into_iter().for_each(|arc| draft.add_numbers(arc));
    Some(draft)
}

/// Where the second graph begins, if the rows are several graphs, each `n m` and then m edges.
pub(super) fn second_graph(rows: &[Row]) -> Option<&Row> {
    let mut rest = rows;
    let mut starts = Vec::new();
    while let Some((counts, below)) = rest.split_first() {
        let [n, m] = counts.numbers()?.try_into().ok()?;
        let edges;
        (edges, rest) = below.split_at_checked(m)?;
        let ends = edges.iter().map(Row::numbers).collect::<Option<Vec<_>>>()?.concat();
        let is_from_zero = ends.contains(&0);
        ends.iter().all(|&end| end < n || end == n && !is_from_zero).then_some(())?;
        starts.push(counts);
    }
    if starts.len() < rows.len() { starts.get(1).copied() } else { None }
}
