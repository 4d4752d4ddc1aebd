//! Reads a graph from an edge list or from graph6.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::str::FromStr;

use super::{Graph, MAX_VERTICES};
use crate::Refusal;
use crate::refusal::invalid;

const GRAPH6_HEADER: &str = ">>graph6<<";

impl FromStr for Graph {
    type Err = Refusal;

    /// Parses one graph in graph6, or a list with one edge a line.
    ///
    /// An edge is two labels, with spaces, a comma or a semicolon between. Labels are all numbers
    /// or all names. `#` starts a comment.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lines = text
            .trim_start_matches('\u{FEFF}')
            .lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let lines = lines.map(|line| line.split('#').next().unwrap_or("").trim());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
        match lines.peek() {
            None => invalid!(
                "line 1: there is no graph; expected one edge a line, such as '0 1', or graph6"
            ),
            Some(&(number, line))
                if !line.contains(is_separator)
                    && !line.starts_with(|first: char| first.is_ascii_digit()) =>
            {
                let graph = graph6(number, line)?;
                if let Some((number, _)) = lines.nth(1) {
                    invalid!(
                        "line {number}: more follows the graph6 line; the file must hold one graph"
                    );
                }
                Ok(graph)
            }
            Some(_) => edge_list(lines),
        }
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

fn edge_list<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Graph, Refusal> {
    let (mut edges, mut labels) = (BTreeSet::new(), BTreeSet::new());
    let label = |word: &'a str| word.parse().map_or(Label::Name(word), Label::Number);
    let is_number = |label: &Label| matches!(label, Label::Number(_));
    for (number, line) in lines {
        let shown = || {
            line.chars().take(40).flat_map(char::escape_debug).collect::<alloc::string::String>()
        };
        let mut words = line.split(is_separator).filter(|word| !word.is_empty());
        // NetworkX writes an edge's empty attributes as `{}`.
        let (Some(a), Some(b), None | Some("{}"), None) =
            (words.next().map(label), words.next().map(label), words.next(), words.next())
        else {
            invalid!(
                "line {number}: found '{}'; an edge is exactly two labels, such as '0 1'",
                shown()
            );
        };
        if a == b {
            invalid!(
                "line {number}: '{}' is a loop; an edge must join two different vertices",
                shown()
            );
        }
        let is_name = |label: &Label| matches!(label, Label::Name(name) if name.starts_with(char::is_alphanumeric) && !name.contains(char::is_control));
        let is_allowed: &dyn Fn(&Label) -> bool =
            if is_number(labels.first().unwrap_or(&a)) { &is_number } else { &is_name };
        if !is_allowed(&a) || !is_allowed(&b) {
            invalid!(
                "line {number}: found '{}'; labels must be all whole numbers or all names (a heading needs a # before it)",
                shown()
            );
        }
        labels.extend([a, b]);
        edges.insert((a.min(b), a.max(b)));
        if labels.len() > MAX_VERTICES {
            invalid!("line {number}: '{}' passes the limit of {MAX_VERTICES} vertices", shown());
        }
    }
    let vertices: BTreeMap<_, _> = labels.iter().zip(0..).collect();
    let mut graph =
        Graph::from_edges(labels.len(), edges.iter().map(|(a, b)| (vertices[a], vertices[b])))?;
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
            "line {number}, column {}: found '{}'; expected graph6, which uses '?' to '~', or an edge such as '0 1'",
            line.len() - body.len() + at + 1,
            stray.escape_debug()
        );
    }
    let (size, bits) = match body.as_bytes() {
        [b'~', rest @ ..] if rest.len() >= 3 => rest.split_at(3),
        [] => invalid!("line {number}: no graph follows '{GRAPH6_HEADER}'"),
        all => all.split_at(1),
    };
    let vertices = size.iter().fold(0, |sum, byte| sum << 6 | usize::from(byte - b'?'));
    if vertices > MAX_VERTICES {
        invalid!(
            "line {number}: the graph6 has {vertices} vertices or more; the limit is {MAX_VERTICES}"
        );
    }
    let needed = (vertices * vertices.saturating_sub(1) / 2).div_ceil(6);
    if bits.len() != needed {
        invalid!(
            "line {number}: graph6 for {vertices} vertices needs {needed} characters after the size, but has {}",
            bits.len()
        );
    }
    let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
    let edges: Vec<_> =
        pairs.enumerate().filter(|(i, _)| (bits[i / 6] - b'?') >> (5 - i % 6) & 1 == 1).collect();
    Graph::from_edges(vertices, edges.into_iter().map(|(_, edge)| edge))
}
