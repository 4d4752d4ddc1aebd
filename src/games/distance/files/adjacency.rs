//! Reads adjacency lists: each line has a vertex, and then its neighbours.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::edge_list::has_unique_start;
use super::labels::{Builder, Label, is_numeric};
use super::rows::{Line, Row, is_separator};
use crate::games::distance::Graph;
use crate::search::Refusal;

/// The rows of lines like `a: b c` or `0: [1, 2],`, if all lines are like that.
pub(super) fn with_colons(lines: &[Line]) -> Option<Vec<Row>> {
    let split = |line: &'_ str| {
        let (head, rest) = line.split(" #").next()?.split_once(':')?;
        // Without a gap after it, a colon may be part of a name or a time.
        let is_list = !rest.starts_with(|next: char| !next.is_whitespace())
            || is_numeric(head.trim()) && !rest.contains(':');
        (is_list && !head.trim().contains([',', ';', '\t', '{']))
            .then(|| [head, rest].map(String::from))
    };
    let halves: Vec<_> =
        lines.iter().map(|&(number, line)| Some((number, split(line)?))).collect::<Option<_>>()?;
    let has_long_names = halves.iter().any(|(_, [head, _])| head.trim().contains(' '));
    let is_gap = |character: char| {
        if has_long_names { ",;\t".contains(character) } else { is_separator(character) }
    };
    let row = |(line, [head, rest]): &(usize, [String; 2])| {
        let cells = [&**head].into_iter().chain(rest.split(is_gap));
        let cells = cells
            .map(|cell| cell.trim().trim_matches(['[', ']', '{', '}', '(', ')', '"', '\'', ' ']));
        Row {
            line: *line,
            cells: cells.filter(|cell| !cell.is_empty()).map(String::from).collect(),
        }
    };
    Some(halves.iter().map(row).collect())
}

/// How likely rows without colons are to be an adjacency list, and not edges with further columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likelihood {
    None,
    Possible,
    Likely,
}

pub(super) fn likelihood(rows: &[Row]) -> Likelihood {
    let (widths, cells) =
        (rows.iter().map(|row| row.cells.len()), rows.iter().flat_map(Row::filled));
    let (least, most) = (widths.clone().min().unwrap_or(2), widths.max().unwrap_or(2));
    let are_alike =
        cells.clone().all(|cell| cell.parse::<u64>().is_ok()) || !cells.clone().any(is_numeric);
    if (least, most) == (2, 2) || !are_alike || !has_unique_start(rows) {
        return Likelihood::None;
    }
    let heads = BTreeSet::from_iter(rows.iter().map(|row| row.cell(0)));
    let arcs = BTreeSet::from_iter(
        rows.iter().flat_map(|row| row.filled().skip(1).map(|to| (row.cell(0), to))),
    );
    let is_closed = cells.clone().all(|cell| heads.contains(cell));
    let is_symmetric = arcs.iter().all(|&(from, to)| arcs.contains(&(to, from)));
    let is_ragged = BTreeSet::from_iter(rows.iter().skip(1).map(|row| row.cells.len())).len() > 1;
    match () {
        () if is_closed && (least < most || is_symmetric) || is_ragged && most > 3 => {
            Likelihood::Likely
        }
        () if most > 2 => Likelihood::Possible,
        () => Likelihood::None,
    }
}

pub(super) fn read(rows: &[Row], vertices: Option<(usize, u64)>) -> Result<Graph, Refusal> {
    let mut builder = Builder::default();
    for row in rows {
        let mut labels = row.filled().map(Label::new).peekable();
        let Some(&head) = labels.peek() else { continue };
        labels.try_for_each(|neighbour| builder.add(row.line, [head, neighbour]))?;
    }
    vertices.map_or(Ok(()), |(line, count)| builder.declare(line, count))?;
    builder.finish()
}
