//! The grammar of edge lists: a row has the two ends of an edge, and perhaps data.

use hashbrown::HashSet;

use super::cells::{DELIMITERS, is_missing, words};
use super::columns::{self, is_common_heading, usual_columns};
use super::draft::Draft;
use super::numbered::second_graph;
use super::opening::Opening;
use super::reading::Format;
use super::rows::{File, Row};
use crate::families::distance::labels::{Label, is_numeric};

const NO_EDGE: &str = "is no edge, such as '0 1'";
const TOTALS: [&str; 8] =
    ["total", "totals", "subtotal", "sum", "count", "average", "mean", "summe"];

/// A row, and its two ends.
type Edge<'a> = (&'a Row, [&'a str; 2]);

pub(super) fn read<'a>(opening: &Opening<'a>, file: &File) -> Draft<'a> {
    let Opening { heading, declared, body, .. } = *opening;
    let mut draft = Draft::new(Format::Edges);
    // Such a heading shows the delimiter, so a label may hold any other marks.
    draft.takes_any_label = heading.is_some_and(|top| usual_columns(top.filled()).is_some());
    let columns = columns::ends(heading, body, &mut draft);
    let mut edges = Vec::new();
    let mut lone = Vec::new();
    for row in body {
        let [a, b] = columns.map(|column| row.cell(column));
        // Files that have been joined repeat their heading.
        if heading.is_some_and(|top| top.text == row.text) {
            draft.skip(row, "a copy of the heading");
        } else if !a.is_empty() && !b.is_empty() {
            let others = body.iter().filter(|other| other.line != row.line);
            if heading.is_some() && is_common_heading(row) && !row.recurs(others) {
                draft.doubt(row, "could be a second heading; delete it, unless it is an edge");
            }
            draft.add(row, [a, b]);
            edges.push((row, [a, b]));
        } else if row.has_data {
            draft.fail((row.line, a), "has data but one end; multi-line lists are not read");
        } else if row.filled().any(is_numeric)
            && (a == b && row.filled().all(is_numeric) || row.filled().any(is_total))
        {
            draft.skip(row, "a row of totals");
        } else if a == b {
            draft.fail(row, NO_EDGE);
        } else {
            lone.push((row, a.max(b), edges.is_empty()));
        }
    }
    for (row, end, is_at_top) in lone {
        // pandas leaves a number's missing neighbour empty. A name at the top is also read as a title.
        let is_vertex = match heading {
            Some(_) => is_numeric(end) && edges.first().is_some_and(|edge| is_numeric(edge.1[0])),
            None => is_at_top && !is_numeric(end),
        };
        // Two cells with no empty one after them may be an edge that lacks its index.
        let is_short = row.cells.len() > 1 && !row.text.ends_with(DELIMITERS);
        if !is_vertex || is_short || row.cells.len() > columns[0] + 1 {
            draft.object(row, "has one end; delete it, unless it is a lone vertex");
        }
        draft.add(row, [end, end]);
    }
    if edges.is_empty() && (declared.is_none() || !body.is_empty()) || file.is_from_networkx() {
        draft.object(file.lines[0], NO_EDGE);
    }
    // Whatever ends with a dictionary is an edge.
    if !edges.iter().all(|(row, _)| row.has_data) {
        check_ends(&edges, &mut draft);
        if heading.is_none() || !opening.is_sure {
            check_rows(body, &mut draft);
        }
    }
    check_comments(file, &edges, &mut draft);
    draft
}

fn is_total(cell: &str) -> bool {
    cell.to_lowercase().split(|mark: char| !mark.is_alphabetic()).any(|word| TOTALS.contains(&word))
}

/// A title, a footer or a gap in the data may also fill two cells.
fn check_ends(edges: &[Edge], draft: &mut Draft) {
    let kinds = |ends: [&str; 2]| ends.map(is_numeric);
    let named = Vec::from_iter(edges.iter().filter(|edge| kinds(edge.1) != [true; 2]));
    if let ([(row, _)], 2..) = (&named[..], edges.len()) {
        draft.object(*row, "has a name, where all other edges have numbers");
    }
    for &(row, ends) in edges.first().into_iter().chain(edges.last()) {
        let others = || edges.iter().filter(|other| other.0.line != row.line).map(|other| other.1);
        let is_apart = !others().flatten().any(|end| end == ends[0]);
        let is_odd = others().all(|other| kinds(other) != kinds(ends));
        let is_first = row.line == edges[0].0.line;
        let is_joined = others().flatten().any(|end| end == ends[1]);
        if is_apart && is_first && is_odd && !is_joined && edges.len() > 2 {
            draft.object(row, "is unlike the other edges");
        } else if is_apart && !is_first && (is_odd || is_total(ends[0])) {
            draft.doubt(row, "could be a footer or totals; delete it, unless it is an edge");
        }
    }
    for &(row, ends) in edges {
        if let Some(end) = ends.into_iter().find(|end| is_missing(end)) {
            draft.doubt((row.line, end), "could be a missing value, but would be a vertex");
        }
    }
}

/// Without a sure heading, the rows may be something else that starts like edges.
fn check_rows(body: &[Row], draft: &mut Draft) {
    let narrowest = body.iter().map(|row| row.cells.len()).min().unwrap_or(0).max(2);
    for row in body {
        let mut more = row.filled().skip(narrowest);
        let has_names = more.clone().any(|cell| !is_numeric(cell) && !is_numeric(row.cell(1)));
        let goes_on = more.any(|cell| draft.labels.contains_key(&Label::new(cell)));
        let are_numbers = |end: &str| end.contains(' ') && end.split(' ').all(is_numeric);
        if goes_on && (has_names || row.cells.len() > narrowest + 1) {
            draft.object(row, "has more than two vertices");
        } else if has_names {
            draft.doubt(row, "has more names than the two of an edge");
        } else if !row.has_quotes() && row.ends().any(are_numbers) {
            draft.object(row, "has several numbers in a cell; write one edge a line");
        } else if row.line > body[0].line && is_common_heading(row) {
            draft.doubt(row, "could be a heading; move it to the top, unless it is an edge");
        }
    }
    let is_edge = |end: &str| looks_like_an_edge(end, body.len() == 1);
    if let Some(row) = body.first()
        && body.iter().all(|row| !row.has_quotes() && row.ends().all(is_edge))
    {
        draft.doubt((row.line, row.cell(0)), "looks like an edge, but would be a vertex");
    }
    if let Some(row) = second_graph(body) {
        draft.doubt(row, "could begin another graph; split the file, unless it is an edge");
    }
}

/// Whether a label is like `0-1` or `a->b`. On a line that is the whole file, `(0, 1)` is too.
fn looks_like_an_edge(label: &str, is_one_line: bool) -> bool {
    let inside =
        label.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|_| is_one_line);
    let is_link = |mark: char| "-–—→↔<>~".contains(mark) || inside.is_some() && mark == ',';
    let halves = inside.unwrap_or(label).split(is_link).map(str::trim).filter(|it| !it.is_empty());
    matches!(Vec::from_iter(halves)[..], [a, b] if is_numeric(a) == is_numeric(b))
}

/// SNAP and KONECT describe the graph in comments, and a label may begin like one.
fn check_comments(file: &File, edges: &[Edge], draft: &mut Draft) {
    let firsts = HashSet::<_>::from_iter(edges.iter().map(|(_, ends)| ends[0]));
    let sides_overlap = edges.iter().any(|(_, ends)| firsts.contains(ends[1]));
    let width = words(file.lines[0].1).count();
    for &(line, comment) in &file.comments {
        let rest = comment.trim().trim_start_matches(['#', '%', '/']);
        let is_more = |count: &str| count.parse().is_ok_and(|n: usize| n > draft.labels.len());
        let is_label =
            |word: &str| word.starts_with('#') || draft.labels.contains_key(&Label::new(word));
        let is_among_rows = line > file.lines[0].0 && rest.contains(DELIMITERS);
        let text = match Vec::from_iter(words(rest))[..] {
            ["bip", ..] if sides_overlap => {
                "says bipartite, but a label in both columns would be one vertex"
            }
            ["Nodes:", n, ..] if is_more(n) => "counts more vertices than the edges name",
            [_, n, same] if n == same && is_more(n) => "counts more vertices than the edges name",
            ref all @ [_, second, ..]
                if rest.starts_with(char::is_alphanumeric)
                    && (is_among_rows || all.len() == width && is_label(second)) =>
            {
                "could be an edge; put its labels in quotes, unless it is a comment"
            }
            _ => continue,
        };
        draft.doubt((line, comment), text);
    }
}
