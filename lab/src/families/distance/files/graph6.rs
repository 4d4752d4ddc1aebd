//! The formats of nauty, with one graph a line. Each character holds six bits.

use std::fmt::{self, Write};

use hashbrown::HashSet;

use super::cells::is_separator;
use super::rows::Line;
use crate::families::distance::graph::{Graph, MAX_VERTICES};
use crate::support::{Refusal, invalid};

/// Whether the lines are single words, of which the first is no number.
pub(super) fn is_likely(lines: &[Line]) -> bool {
    // A bar is one of the letters of graph6.
    let is_gap = |mark: char| is_separator(mark) && mark != '|';
    lines
        .first()
        .is_some_and(|(_, line)| !line.trim().starts_with(|first: char| first.is_ascii_digit()))
        && lines
            .iter()
            .take(12)
            .all(|&line| !without_comment(line).trim_start_matches(';').contains(is_gap))
}

fn without_comment((_, line): Line<'_>) -> &str {
    line.split('#').next().unwrap_or(line).trim()
}

/// Each line's graph, and its number.
pub(super) fn read_all<'a>(
    lines: Vec<Line<'a>>,
) -> impl Iterator<Item = (usize, Result<Graph, Refusal>)> + 'a {
    let mut last = None;
    lines.into_iter().map(move |line| {
        let graph = read(line, last.as_ref());
        last = graph.as_ref().ok().cloned();
        (line.0, graph)
    })
}

/// Reads graph6, or sparse6 after a colon, or after a semicolon the edges that differ from `last`.
pub(super) fn read(line: Line, last: Option<&Graph>) -> Result<Graph, Refusal> {
    let number = line.0;
    let line = without_comment(line);
    let body = line.strip_prefix(">>graph6<<").or(line.strip_prefix(">>sparse6<<")).unwrap_or(line);
    let (mark, body) = body.split_at(body.starts_with([':', ';']).into());
    if let Some((at, stray)) =
        body.char_indices().find(|(_, character)| !('?'..='~').contains(character))
    {
        invalid!(
            Malformed,
            "line {number}, column {}: found '{}'; expected graph6, which uses '?' to '~', or an \
             edge such as '0 1'",
            line.len() - body.len() + at + 1,
            stray.escape_debug()
        );
    }
    if mark == ";" {
        let Some(last) = last else {
            invalid!(
                Malformed,
                "line {number}: incremental sparse6 lacks the graph before it; convert the file with nauty's copyg -s"
            );
        };
        let changes = HashSet::<_>::from_iter(sparse_edges(last.vertices(), bits(body.as_bytes())));
        return Graph::from_edges(
            last.vertices(),
            changes.symmetric_difference(&last.edges().collect()).copied(),
        );
    }
    let (size, data) = match body.as_bytes() {
        [b'~', rest @ ..] if rest.len() >= 3 => rest.split_at(3),
        [] => invalid!(Malformed, "line {number}: no graph follows '{line}'"),
        all => all.split_at(1),
    };
    let vertices = size.iter().fold(0, |sum, byte| sum << 6 | usize::from(byte - b'?'));
    if vertices > MAX_VERTICES {
        invalid!(
            OutOfRange,
            "line {number}: the graph has {vertices} vertices or more; the limit is {MAX_VERTICES}"
        );
    }
    if mark == ":" {
        return Graph::from_edges(vertices, sparse_edges(vertices, bits(data)));
    }
    let needed = (vertices * vertices.saturating_sub(1) / 2).div_ceil(6);
    if data.len() != needed {
        invalid!(
            Malformed,
            "line {number}: graph6 for {vertices} vertices needs {needed} characters after the \
             size, but has {}; an edge needs two labels",
            data.len()
        );
    }
    Graph::from_edges(
        vertices,
        pairs(vertices).zip(bits(data)).filter(|&(_, bit)| bit == 1).map(|(edge, _)| edge),
    )
}

fn bits(data: &[u8]) -> impl Iterator<Item = usize> {
    data.iter().flat_map(|byte| (0..6).rev().map(move |bit| usize::from((byte - b'?') >> bit & 1)))
}

/// The upper triangle of the adjacency matrix, by columns.
fn pairs(vertices: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// Each item is a bit that moves on to the next vertex, and a number. A number above that vertex
/// jumps there, and any other is a neighbour of it.
fn sparse_edges(vertices: usize, mut bits: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
    let width = vertices.next_power_of_two().ilog2().max(1);
    let mut edges = Vec::new();
    let mut vertex = 0;
    while let Some(step) = bits.next()
        && let Some(other) = (0..width).try_fold(0, |number, _| Some(number << 1 | bits.next()?))
    {
        vertex += step;
        if other < vertex && vertex < vertices {
            edges.push((other, vertex));
        }
        vertex = vertex.max(other);
    }
    edges
}

pub(super) fn write(graph: &Graph, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let vertices = graph.vertices() as u64;
    let (marks, digits) = match vertices {
        ..63 => (0, 1),
        63..258_048 => (1, 3),
        _ => (2, 6),
    };
    let size = (0..digits).rev().map(|digit| (vertices >> (6 * digit) & 63) as u8);
    let mut write = |six_bits: u8| f.write_char((b'?' + six_bits).into());
    std::iter::repeat_n(63, marks).chain(size).try_for_each(&mut write)?;
    let edges: HashSet<_> = graph.edges().collect();
    let mut bits = pairs(graph.vertices()).map(|pair| u8::from(edges.contains(&pair))).peekable();
    while bits.peek().is_some() {
        write((0..6).fold(0, |six_bits, _| six_bits << 1 | bits.next().unwrap_or(0)))?;
    }
    Ok(())
}
