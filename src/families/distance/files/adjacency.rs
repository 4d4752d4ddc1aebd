//! The grammars of adjacency lists, which give each vertex and then its neighbours.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::cells::{DELIMITERS, is_separator};
use super::draft::Draft;
use super::opening::Opening;
use super::reading::{Doubt, Fit, Format};
use super::rows::{File, Row};
use crate::families::distance::labels::{Label, is_numeric};

const STRAY: &str = "does not belong to the adjacency list";

fn arcs(rows: &[Row]) -> impl Iterator<Item = (&str, &str)> {
    rows.iter().flat_map(|row| row.filled().skip(1).map(|to| (row.cell(0), to)))
}

fn is_symmetric(rows: &[Row]) -> bool {
    let all = HashSet::<_>::from_iter(arcs(rows));
    !all.is_empty() && all.iter().all(|&(from, to)| all.contains(&(to, from)))
}

/// A vertex has only one row, unless it `may_repeat`.
fn draft(rows: &[Row], fit: Fit, may_repeat: bool) -> Draft<'_> {
    let (mut draft, mut heads) = (Draft::new(Format::Adjacency, fit), HashSet::new());
    for row in rows {
        let head = row.filled().next().unwrap_or_default();
        if row.has_data || !heads.insert(Label::new(head)) && !may_repeat {
            draft.object(row.line, &row.cells.join(" "), STRAY);
        }
        row.filled().for_each(|neighbour| draft.add(row, [head, neighbour]));
    }
    draft
}

/// Rows like `a b c`.
pub(super) fn read<'a>(&Opening { heading, body, .. }: &Opening<'a>, file: &File) -> Draft<'a> {
    let heads = HashSet::<_>::from_iter(body.iter().map(|row| row.cell(0)));
    let is_closed = arcs(body).all(|(_, to)| heads.contains(to));
    let cells = || body.iter().flat_map(Row::filled);
    let are_alike = cells().all(|cell| cell.parse::<u64>().is_ok()) || !cells().any(is_numeric);
    let widths = |skip| HashSet::<_>::from_iter(body.iter().skip(skip).map(|row| row.cells.len()));
    let widest = widths(0).into_iter().max().unwrap_or(0);
    let fit = match (is_closed, widest) {
        // Its multi-line list of a graph with no edge gives each vertex and the count 0.
        _ if file.is_from_networkx() => {
            let is_count = |row: &Row| row.cells.len() == 2 && row.cell(1) == "0";
            (is_closed && (body.len() == 1 || !body.iter().all(is_count))).then_some(Fit::Sure)
        }
        _ if heading.is_some() || !are_alike => None,
        (true, 2..) if widths(0).len() > 1 || widest > 2 && is_symmetric(body) => Some(Fit::Strong),
        (_, 4..) if widths(1).len() > 1 => Some(Fit::Strong),
        _ => (widest > 2).then_some(Fit::Possible),
    };
    let mut draft = draft(body, fit.unwrap_or(Fit::Possible), false);
    if fit.is_none() {
        draft.object(file.lines[0].0, file.lines[0].1, "begins no adjacency list");
    }
    draft
}

/// The rows of the lines that are like `a: b c` or `0: [1, 2],`.
pub(super) fn with_colons(file: &File) -> Vec<Row> {
    let halves = file.lines.iter().filter_map(|&(line, text)| {
        let (head, rest) = text.split(" #").next()?.trim_start().split_once(':')?;
        // Without a gap after it, a colon may be part of a name or a time.
        let is_list = !rest.starts_with(|next: char| !next.is_whitespace())
            || is_numeric(head.trim()) && !rest.contains(':');
        (is_list && !head.contains(DELIMITERS) && !head.contains('{')).then_some((
            line,
            head.trim(),
            rest,
        ))
    });
    let has_long_names = halves.clone().any(|(_, head, _)| head.contains(' '));
    let is_gap = |c: char| if has_long_names { DELIMITERS.contains(&c) } else { is_separator(c) };
    let row = |(line, head, rest): (usize, &str, &str)| {
        let rest = rest.trim().trim_end_matches([',', ';']);
        let bare =
            rest.strip_prefix(['[', '{', '(']).and_then(|it| it.strip_suffix([']', '}', ')']));
        let cells = [head].into_iter().chain(bare.unwrap_or(rest).split(is_gap));
        let cells = cells.map(|cell| cell.trim().trim_matches(['"', '\'']).into());
        Row { line, cells: cells.collect(), ..Row::default() }
    };
    halves.map(row).collect()
}

/// Only the first line may lack a colon. It is then the number of vertices, or a title.
pub(super) fn read_colons<'a>(file: &File, rows: &'a [Row]) -> Option<Draft<'a>> {
    let (line, top) = file.lines[0];
    let has_top = rows.first()?.line != line;
    (rows.len() + usize::from(has_top) == file.lines.len()).then_some(())?;
    // After an empty line there may be another graph, or the properties of this one.
    let gap = rows.windows(2).rposition(|pair| pair[1].line > pair[0].line + 1).map(|at| at + 1);
    let is_edges = gap.is_none() && rows.iter().all(|row| row.filled().count() == 2);
    let mut draft = draft(rows, Fit::Sure, is_edges);
    let appendix = gap.filter(|&gap| is_symmetric(&rows[..gap]) && !is_symmetric(rows));
    let other = rows.iter().position(|row| is_numeric(row.cell(0)) != is_numeric(rows[0].cell(0)));
    if let Some(at) = other.or(appendix) {
        draft.object(rows[at].line, &rows[at].cells.join(" "), STRAY);
    }
    match top.split_whitespace().next()?.parse() {
        Ok(count) if has_top => draft.declared = Some((line, count)),
        Err(_) if has_top => draft.note(Doubt::Dropped, line, &[top], "was read as a title"),
        _ => {}
    }
    Some(draft)
}
