//! Recognises the formats that are not read, so that a refusal can name them.

use alloc::string::String;

use super::labels::is_numeric;
use super::rows::{Line, Row, with_quoted_tuples};

/// The format that the first lines show.
pub(super) fn by_opening(lines: &[Line]) -> Option<&'static str> {
    let opening = String::from_iter(
        lines.iter().take(6).flat_map(|(_, line)| line.trim().chars().take(300).chain(['\n'])),
    );
    let opening = opening.to_lowercase();
    let starts = |words: &[&str]| words.iter().any(|word| opening.starts_with(word));
    // What follows the keyword, and perhaps a name, tells DOT and GML from an edge of a vertex `graph`.
    let after_graph = opening
        .lines()
        .position(|line| ["graph", "digraph", "strict "].iter().any(|word| line.starts_with(word)));
    let bracket = after_graph.and_then(|at| {
        let mut lines = opening.lines().skip(at).take(2);
        lines.find_map(|line| {
            line.chars()
                .find(|next| "{[".contains(*next))
                .filter(|_| !line.contains("{}") && !line.contains("{'"))
        })
    });
    Some(match () {
        () if starts(&["pk\u{3}\u{4}"]) => "a zip file or a spreadsheet",
        () if starts(&["\u{1F}"]) => "a gzip file",
        () if starts(&["<"]) && opening.contains("<gexf") => "GEXF",
        () if starts(&["<"]) && opening.contains("<graphml") => "GraphML",
        () if starts(&["<?xml", "<!doctype", "<html"]) => "XML or HTML",
        () if bracket == Some('{') => "DOT",
        () if bracket == Some('[') => "GML",
        () if starts(&["*vertices", "*network"]) => "Pajek",
        () if starts(&["nodedef>"]) => "GDF",
        () if starts(&["leda.graph"]) => "LEDA",
        () if starts(&["dl n", "dl\nn"]) && opening.contains('=') => "UCINET DL",
        () if starts(&["&", ">>digraph6<<"]) && !opening.contains([' ', ',']) => "digraph6",
        () if starts(&["{", "[", "("]) && with_quoted_tuples(lines[0].1).is_none() => {
            "JSON or a list of a programming language"
        }
        () => return None,
    })
}

/// The format that the shape of a table shows.
pub(super) fn by_shape(rows: &[Row]) -> Option<&'static str> {
    // A square of numbers, with only 0 and 1 or with 0 on its diagonal, perhaps with labels.
    let is_matrix = |rows: &[Row], margin: usize| {
        let is_square = rows.len() + margin > 2
            && rows.iter().all(|row| row.cells.len() == rows.len() + margin);
        let cells = rows.iter().flat_map(|row| row.filled().skip(margin));
        let has_zero_diagonal =
            (margin..).zip(rows).all(|(at, row)| row.cell(at).parse() == Ok(0.0));
        is_square
            && cells.clone().all(is_numeric)
            && (has_zero_diagonal || cells.clone().all(|cell| cell == "0" || cell == "1"))
    };
    let (first, rest) = rows.split_first()?;
    let is_labelled = rest.iter().map(|row| row.cell(0)).eq(first
        .cells
        .iter()
        .rev()
        .take(rest.len())
        .rev()
        .map(|cell| &**cell));
    if is_matrix(rows, 0) || is_matrix(rest, 0) || is_labelled && is_matrix(rest, 1) {
        return Some("an adjacency matrix");
    }
    // The counts, and then each vertex's neighbours without the vertex itself.
    let [n, m] = [0, 1].map(|column| first.cell(column).parse::<usize>().ok());
    let is_metis = n >= Some(rest.len())
        && m.and_then(|m| m.checked_mul(2)) == Some(rest.iter().map(|row| row.cells.len()).sum());
    (is_metis && rest.iter().any(|row| row.cells.len() != 2)).then_some("METIS")
}
