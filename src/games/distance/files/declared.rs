//! Reads the formats that declare their size, and number their vertices from 1.

use alloc::vec::Vec;

use super::labels::{Builder, Label};
use super::note::{Doubt, Notes, excerpt};
use super::rows::Line;
use crate::games::distance::Graph;
use crate::search::{Refusal, invalid};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// The numbers of vertices and edges on a line such as `p edge 4 2`.
fn problem(line: &str) -> Option<(u64, u64)> {
    match words(line)[..] {
        ["p", kind, n, m, ..] if kind.starts_with(char::is_alphabetic) => {
            n.parse().ok().zip(m.parse().ok())
        }
        _ => None,
    }
}

fn is_remark(line: &str) -> bool {
    line.split_whitespace().next() == Some("c")
}

pub(super) fn is_dimacs(lines: &[Line]) -> bool {
    lines.iter().find(|(_, line)| !is_remark(line)).is_some_and(|(_, line)| problem(line).is_some())
}

/// DIMACS, and PACE, which leaves out the `e` before each edge.
pub(super) fn dimacs(lines: &[Line], notes: &mut Notes) -> Result<Graph, Refusal> {
    let mut lines = lines.iter().filter(|(_, line)| !is_remark(line));
    let &(number, first) = lines.next().unwrap_or(&(1, ""));
    let is_graph = |_: &_| !matches!(words(first)[1], "cnf" | "wcnf" | "hs" | "ocr");
    let Some((n, m)) = problem(first).filter(is_graph) else {
        invalid!(
            Malformed,
            "line {number}: found '{}'; expected the problem line of a graph, such as 'p edge 4 2'",
            excerpt(first)
        );
    };
    let (mut builder, mut found) = (declare(number, n)?, 0_u64);
    for &(number, line) in lines {
        match words(line)[..] {
            // Weights and other data of vertices.
            ["n" | "v" | "d" | "x", ..] => continue,
            ["e" | "a", ref ends @ ..] | ref ends => {
                builder.add(number, edge(number, line, ends, n)?)?
            }
        }
        found += 1;
    }
    // Some writers count each edge in both directions, or list it so.
    if ![m, m / 2, m.saturating_mul(2)].contains(&found) {
        notes.add(number, format!("{m} edges are declared, but the file has {found}"), Doubt::Data);
    }
    builder.finish()
}

/// `banner` is the first line, and the others hold no comments.
pub(super) fn matrix_market(
    banner: &str,
    lines: &[Line],
    notes: &mut Notes,
) -> Result<Graph, Refusal> {
    if banner.to_lowercase().contains(" array") {
        invalid!(
            Malformed,
            "line 1: a Matrix Market array is not read; save it in the coordinate form"
        );
    }
    let &(number, size) = lines.first().unwrap_or(&(1, ""));
    let sizes: Option<Vec<u64>> = words(size).iter().map(|word| word.parse().ok()).collect();
    let (n, entries) = match sizes.as_deref() {
        Some(&[rows, columns, entries]) if rows == columns => (rows, entries),
        _ => invalid!(
            Malformed,
            "line {number}: found '{}'; expected the size of a square matrix, such as '3 3 2'",
            excerpt(size)
        ),
    };
    if entries != lines.len() as u64 - 1 {
        invalid!(
            Malformed,
            "line {number}: {entries} entries are declared, but the file has {}",
            lines.len() - 1
        );
    }
    let (mut builder, mut first_zero) = (declare(number, n)?, None);
    for &(number, line) in &lines[1..] {
        let words = words(line);
        let ends = edge(number, line, &words, n)?;
        if words.len() > 2 && words[2..].iter().all(|value| value.parse() == Ok(0.0)) {
            first_zero.get_or_insert(number);
        } else {
            builder.add(number, ends)?;
        }
    }
    first_zero.inspect(|&line| notes.add(line, "an entry of 0 was read as no edge", Doubt::Data));
    builder.finish()
}

fn declare<'a>(line: usize, vertices: u64) -> Result<Builder<'a>, Refusal> {
    let mut builder = Builder::default();
    builder.declare(line, vertices).map(|()| builder)
}

fn edge<'a>(
    number: usize,
    line: &str,
    words: &[&str],
    vertices: u64,
) -> Result<[Label<'a>; 2], Refusal> {
    let end = |at: usize| words.get(at)?.parse().ok().filter(|end| (1..=vertices).contains(end));
    match end(0).zip(end(1)) {
        Some((a, b)) => Ok([a, b].map(Label::Number)),
        None => invalid!(
            Malformed,
            "line {number}: found '{}'; an edge needs two vertices from 1 to {vertices}",
            excerpt(line)
        ),
    }
}
