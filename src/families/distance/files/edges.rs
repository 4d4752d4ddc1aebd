//! The grammar of edge lists: a row has the two ends of an edge, and perhaps data.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::cells::words;
use super::draft::Draft;
use super::heading::{is_index, other_columns, usual_columns};
use super::numbered::second_graph;
use super::opening::Opening;
use super::reading::{Doubt, Fit, Format, Note};
use super::rows::{File, Row};
use crate::families::distance::labels::{Label, is_numeric};

const NO_EDGE: &str = "is no edge, such as '0 1'";

pub(super) fn read<'a>(opening: &Opening<'a>, file: &File) -> Draft<'a> {
    let Opening { heading, declared, body, .. } = *opening;
    let mut draft = Draft::new(Format::Edges, Fit::Plain);
    let (columns, mut has_edge) = (columns(heading, body, &mut draft), false);
    let is_numbered = body.first().is_some_and(|row| is_numeric(row.cell(columns[0])));
    for row in body {
        let [a, b] = columns.map(|column| row.cell(column));
        // Files that have been joined repeat their heading.
        if heading.is_some_and(|top| (&top.cells, top.has_quotes) == (&row.cells, row.has_quotes)) {
            draft.remark(Doubt::Meaning, row, "repeats the heading, and each copy was left out");
            continue;
        } else if b.is_empty() && row.has_data {
            draft.fail(
                row.line,
                a,
                "has data but one end, as in a multi-line list, which is not read",
            );
        } else if a.is_empty() && b.is_empty() {
            draft.fail(row.line, &row.cells.join(" "), NO_EDGE);
        } else if a.is_empty() || b.is_empty() {
            draft.remark(Doubt::Data, row, "has only one end, and was read as a lone vertex");
            draft.reading.fit[0] = Fit::Possible;
        } else {
            has_edge = true;
        }
        let ends = [if a.is_empty() { b } else { a }, if b.is_empty() { a } else { b }];
        if ends.iter().any(|end| is_numeric(end) != is_numbered) {
            draft.remark(Doubt::Data, row, "makes the labels a mix of names and numbers");
        }
        if ends.iter().any(|end| ["NA", "NaN", "nan", "NULL", "null", "N/A", "#N/A"].contains(end))
        {
            draft.remark(Doubt::Meaning, row, "has a vertex that could be a missing value");
        }
        draft.add(row, ends);
    }
    if heading.is_none() {
        check_rows(body, &mut draft);
    } else if heading.is_some_and(|top| usual_columns(top.filled()).is_some()) {
        // Such a heading shows the delimiter, so a label may hold any other marks.
        draft.loose = None;
        let note = |(line, text)| Note { line, text, doubt: Doubt::Meaning };
        draft.reading.notes.extend(draft.reading.misfit.take().map(note));
    }
    if !has_edge && (declared.is_none() || !body.is_empty()) || file.is_from_networkx() {
        draft.object(file.lines[0].0, file.lines[0].1, NO_EDGE);
    }
    check_comments(file, &mut draft);
    draft
}

/// The two columns that hold the ends.
fn columns(heading: Option<&Row>, body: &[Row], draft: &mut Draft) -> [usize; 2] {
    let Some(first) = body.first() else { return [0, 1] };
    let width = body.iter().map(|row| row.cells.len()).min().unwrap_or(0);
    let column = |at: usize| body.iter().map(move |row| row.cell(at));
    let [firsts, seconds, thirds] = [0, 1, 2].map(|at| HashSet::<_>::from_iter(column(at)));
    let counts_from = |from: u64| (from..).zip(column(0)).all(|(at, cell)| cell.parse() == Ok(at));
    let is_counted = width > 2 && (counts_from(0) || counts_from(1));
    let are_names = width > 2 && !column(1).chain(column(2)).any(is_numeric);
    if let Some(top) = heading {
        // R gives its row names no heading.
        let has_row_names = is_counted || are_names && width == 3 && firsts.len() == body.len();
        let shift = usize::from(width == top.cells.len() + 1 && has_row_names);
        if shift == 1 && (!is_counted || body.len() < 3) {
            draft.remark(Doubt::Data, first, "was read with a row name in its first column");
        }
        match (usual_columns(top.cells.iter().map(|cell| &**cell)), other_columns(&top.cells)) {
            (Some((columns, _)), _) => return columns.map(|column| column + shift),
            (_, Some(columns)) if width > 2 && width == top.cells.len() => return columns,
            _ if shift == 1 || width > 2 && is_index(top.cell(0)) => return [1, 2],
            _ => {}
        }
    }
    if is_counted && are_names {
        draft.remark(Doubt::Data, first, "was read with an index in its first column");
        return [1, 2];
    }
    let is_vertex =
        |cell: &&str| !is_numeric(cell) && (firsts.contains(cell) || seconds.contains(cell));
    let may_be_ends = is_counted && column(2).all(|cell| cell.parse::<u64>().is_ok())
        || thirds.iter().filter(|cell| !cell.is_empty()).any(is_vertex)
        || width > 2 && heading.is_some_and(|top| top.cells.len() > 2);
    if may_be_ends || are_names && seconds.is_disjoint(&firsts) || width > 4 {
        let doubt =
            if may_be_ends || seconds.len() < thirds.len() { Doubt::Data } else { Doubt::Meaning };
        let text =
            "has its ends in the first two columns, unless a heading has 'source' and 'target'";
        draft.remark(doubt, first, text);
    }
    [0, 1]
}

/// Without a heading, the rows may be something else that starts like edges.
fn check_rows(body: &[Row], draft: &mut Draft) {
    let narrowest = body.iter().map(|row| row.cells.len()).min().unwrap_or(0);
    for row in body {
        let goes_on = row.filled().skip(2).any(|cell| draft.labels.contains_key(&Label::new(cell)));
        if goes_on && row.cells.len() > narrowest + usize::from(narrowest < 3) {
            draft.object(row.line, &row.cells.join(" "), "has more than two vertices");
        } else if goes_on && row.cells.len() > narrowest {
            draft.remark(Doubt::Meaning, row, "has a third vertex, whose column was left out");
        } else if row.line > body[0].line
            && row.filled().any(|cell| cell.eq_ignore_ascii_case("source"))
        {
            draft.remark(Doubt::Meaning, row, "was read as an edge; titles need a # before them");
        }
    }
    let ends = || {
        body.iter()
            .filter(|row| !row.has_quotes)
            .flat_map(|row| row.filled().take(2).map(move |end| (row, end)))
    };
    let is_edge = |end: &str| looks_like_an_edge(end, body.len() == 1);
    if let Some((row, end)) = ends().next().filter(|_| ends().all(|(_, end)| is_edge(end))) {
        let text =
            "was read as one vertex, but looks like an edge; write one edge a line, as '0 1'";
        draft.note(Doubt::Data, row.line, &[end], text);
    }
    if let Some(row) = second_graph(body) {
        draft.remark(Doubt::Data, row, "was read as an edge, but could begin another graph");
    }
}

/// Whether a label is like `0-1`, `a->b` or `0 1`. On a line that is the whole file, `(0, 1)` is too.
fn looks_like_an_edge(label: &str, is_one_line: bool) -> bool {
    let inside =
        label.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|_| is_one_line);
    let is_link = |mark: char| "-–—→↔<>~".contains(mark) || inside.is_some() && mark == ',';
    let halves = inside.unwrap_or(label).split(is_link).map(str::trim).filter(|it| !it.is_empty());
    match Vec::from_iter(halves)[..] {
        [a, b] => is_numeric(a) == is_numeric(b),
        [whole] => whole.split_once(' ').is_some_and(|(a, b)| is_numeric(a) && is_numeric(b)),
        _ => false,
    }
}

/// SNAP and KONECT describe the graph in comments. These are often kept above a mere excerpt, so
/// they do not change the graph.
fn check_comments(file: &File, draft: &mut Draft) {
    for &(line, comment) in &file.comments {
        let rest = comment.trim().trim_start_matches(['#', '%', '/']);
        let is_more = |count: &str| count.parse().is_ok_and(|n: usize| n > draft.labels.len());
        let is_tight =
            rest.starts_with(char::is_alphanumeric) && usual_columns(words(rest)).is_none();
        let text = match Vec::from_iter(words(rest))[..] {
            ["bip", ..] => "says bipartite, but a label in both columns was read as one vertex",
            ["Nodes:", n, ..] if is_more(n) => "counts more vertices than the edges name",
            [_, n, same] if n == same && is_more(n) => "counts more vertices than the edges name",
            ref all if is_tight && all.len() == words(file.lines[0].1).count() => {
                "was read as a comment"
            }
            _ => continue,
        };
        draft.note(Doubt::Meaning, line, &[comment], text);
    }
}
