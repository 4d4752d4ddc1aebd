//! Reads a graph from an edge list or from graph6.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use core::fmt::{self, Write};
use core::str::FromStr;

use super::graph::{Graph, MAX_VERTICES};
use crate::search::{Refusal, invalid};

const GRAPH6_HEADER: &str = ">>graph6<<";

impl FromStr for Graph {
    type Err = Refusal;

    /// Parses one graph in graph6, or a list with one edge a line.
    ///
    /// An edge is two labels, with spaces, a comma or a semicolon between. Labels are all numbers
    /// or all names. `#` starts a comment, and a heading such as `source,target` is skipped.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lines = text
            .trim_start_matches('\u{FEFF}')
            .lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let lines = lines.map(|line| line.split('#').next().unwrap_or("").trim());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
        lines.next_if(|(_, line)| is_heading(line));
        match lines.peek() {
            None => invalid!(
                Malformed,
                "line 1: there is no graph; expected one edge a line, such as '0 1', or graph6"
            ),
            Some(&(number, line))
                if !line.contains(is_separator)
                    && !line.starts_with(|first: char| first.is_ascii_digit()) =>
            {
                let graph = graph6(number, line)?;
                if let Some((number, _)) = lines.nth(1) {
                    invalid!(
                        Malformed,
                        "line {number}: more follows the graph6 line; the file must hold one graph"
                    );
                }
                Ok(graph)
            }
            Some(_) => edge_list(lines),
        }
    }
}

impl fmt::Display for Graph {
    /// Writes an edge list if the vertices have labels, and otherwise graph6.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.labels.is_empty() {
            // Without a heading, a first edge such as `from,to` would be skipped as one.
            f.write_str("source,target")?;
            let label = |vertex: usize| &self.labels[vertex];
            return self.edges().try_for_each(|(a, b)| write!(f, "\n{},{}", label(a), label(b)));
        }
        let vertices = self.vertices as u64;
        let (marks, digits) =
            [(0, 1), (1, 3), (2, 6)][usize::from(vertices > 62) + usize::from(vertices > 258_047)];
        let size = (0..digits).rev().map(|digit| (vertices >> (6 * digit) & 63) as u8);
        let mut write = |six_bits: u8| f.write_char((b'?' + six_bits).into());
        core::iter::repeat_n(63, marks).chain(size).try_for_each(&mut write)?;
        let edges: BTreeSet<_> = self.edges().collect();
        let pairs = (0..self.vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut bits = pairs.map(|pair| u8::from(edges.contains(&pair))).peekable();
        while bits.peek().is_some() {
            write((0..6).fold(0, |six_bits, _| six_bits << 1 | bits.next().unwrap_or(0)))?;
        }
        Ok(())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Numbers sort by value, and `07` is `7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label<'a> {
    Number(u64),
    Name(&'a str),
}

impl<'a> Label<'a> {
    fn new(word: &'a str) -> Self {
        word.parse().map_or(Self::Name(word), Self::Number)
    }

    /// Whether this is a sound label of the same kind as `first`.
    fn is_like(self, first: Self) -> bool {
        // Names that were not decoded could not be told apart.
        let is_unreadable =
            |character: char| character.is_control() || character == char::REPLACEMENT_CHARACTER;
        match (self, first) {
            (Self::Number(_), Self::Number(_)) => true,
            (Self::Name(name), Self::Name(_)) => {
                name.starts_with(char::is_alphanumeric) && !name.contains(is_unreadable)
            }
            _ => false,
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn is_heading(line: &str) -> bool {
    let headings = [["source", "target"], ["from", "to"], ["src", "dst"]];
    headings.iter().any(|heading| words(line).map(str::to_lowercase).eq(*heading))
}

fn quoted(line: &str) -> String {
    line.chars().take(40).flat_map(char::escape_debug).collect()
}

fn edge(number: usize, line: &str) -> Result<[Label<'_>; 2], Refusal> {
    let mut words = words(line);
    match [(); 4].map(|()| words.next()) {
        // NetworkX writes an edge's empty attributes as `{}`.
        [Some(a), Some(b), None | Some("{}"), None] => Ok([a, b].map(Label::new)),
        _ => invalid!(
            Malformed,
            "line {number}: found '{}'; an edge is exactly two labels, such as '0 1'",
            quoted(line)
        ),
    }
}

/// Reads the lines twice, for the labels and then for the edges, so that no list of edges is kept.
fn edge_list<'a>(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<Graph, Refusal> {
    let mut labels = BTreeSet::new();
    for (number, line) in lines.clone() {
        let [a, b] = edge(number, line)?;
        let first = *labels.first().unwrap_or(&a);
        labels.extend([a, b]);
        let fault = if a == b {
            "an edge must join two different vertices".into()
        } else if !a.is_like(first) || !b.is_like(first) {
            "labels must be all whole numbers or all names in UTF-8, and a heading needs a #".into()
        } else if labels.len() > MAX_VERTICES {
            alloc::format!("that passes the limit of {MAX_VERTICES} vertices")
        } else {
            continue;
        };
        invalid!(Malformed, "line {number}: found '{}'; {fault}", quoted(line));
    }
    let vertices: BTreeMap<_, _> = labels.iter().zip(0..).collect();
    let edges = lines.flat_map(|(number, line)| edge(number, line));
    let mut graph =
        Graph::from_edges(labels.len(), edges.map(|[a, b]| (vertices[&a], vertices[&b])))?;
    let text = |label: &Label| match label {
        Label::Number(number) => number.to_string(),
        Label::Name(name) => name.to_string(),
    };
    graph.labels = labels.iter().map(text).collect();
    Ok(graph)
}

/// Each character holds six bits: first the number of vertices, then the upper triangle by columns.
fn graph6(number: usize, line: &str) -> Result<Graph, Refusal> {
    let body = line.strip_prefix(GRAPH6_HEADER).unwrap_or(line);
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
    let (size, bits) = match body.as_bytes() {
        [b'~', rest @ ..] if rest.len() >= 3 => rest.split_at(3),
        [] => invalid!(Malformed, "line {number}: no graph follows '{GRAPH6_HEADER}'"),
        all => all.split_at(1),
    };
    let vertices = size.iter().fold(0, |sum, byte| sum << 6 | usize::from(byte - b'?'));
    if vertices > MAX_VERTICES {
        invalid!(
            OutOfRange,
            "line {number}: the graph6 has {vertices} vertices or more; the limit is \
             {MAX_VERTICES}"
        );
    }
    let needed = (vertices * vertices.saturating_sub(1) / 2).div_ceil(6);
    if bits.len() != needed {
        invalid!(
            Malformed,
            "line {number}: graph6 for {vertices} vertices needs {needed} characters after the \
             size, but has {}; an edge needs two labels",
            bits.len()
        );
    }
    let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
    let edges = pairs.enumerate().filter(|(i, _)| (bits[i / 6] - b'?') >> (5 - i % 6) & 1 == 1);
    Graph::from_edges(vertices, edges.map(|(_, edge)| edge))
}
