//! Builds a graph from the labels of its vertices.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::note::excerpt;
use crate::games::distance::graph::{Graph, MAX_VERTICES};
use crate::search::{Refusal, invalid};

/// Numbers sort by value, and before names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label<'a> {
    Number(u64),
    Name(&'a str),
}

impl<'a> Label<'a> {
    /// `07` is 7. So is `7.0`, which is how pandas saves a column that has a gap.
    pub(super) fn new(word: &'a str) -> Self {
        word.strip_suffix(".0").unwrap_or(word).parse().map_or(Self::Name(word), Self::Number)
    }

    pub(super) fn number(self) -> Option<u64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// Whether a cell is a number of any kind, such as a weight.
pub(super) fn is_numeric(cell: &str) -> bool {
    cell.contains(|character: char| character.is_ascii_digit())
        && cell.replace(',', ".").parse::<f64>().is_ok()
}

#[derive(Default)]
pub(super) struct Builder<'a> {
    labels: BTreeSet<Label<'a>>,
    edges: Vec<[Label<'a>; 2]>,
}

impl<'a> Builder<'a> {
    /// Adds an edge. A loop adds only its vertex.
    pub(super) fn add(&mut self, line: usize, ends: [Label<'a>; 2]) -> Result<(), Refusal> {
        // Names that were not decoded could not be told apart.
        let is_unreadable = |character: char| {
            character.is_control() && !character.is_whitespace()
                || character == char::REPLACEMENT_CHARACTER
        };
        for end in ends {
            if let Label::Name(name) = end
                && name.contains(is_unreadable)
            {
                invalid!(Malformed, "line {line}: the label '{}' is not text", excerpt(name));
            }
            self.labels.insert(end);
        }
        if self.labels.len() > MAX_VERTICES {
            invalid!(OutOfRange, "line {line}: that passes the limit of {MAX_VERTICES} vertices");
        }
        self.edges.extend((ends[0] != ends[1]).then_some(ends));
        Ok(())
    }

    /// Adds lone vertices until there are `count`. They get the smallest numbers that are free.
    pub(super) fn declare(&mut self, line: usize, count: u64) -> Result<(), Refusal> {
        let found = self.labels.len();
        if count > MAX_VERTICES as u64 {
            invalid!(OutOfRange, "line {line}: {count} vertices pass the limit of {MAX_VERTICES}");
        }
        if count < found as u64 {
            invalid!(
                Malformed,
                "line {line}: {count} vertices are declared, but the edges have {found}"
            );
        }
        let mut number = u64::from(!self.labels.contains(&Label::Number(0)));
        while self.labels.len() < count as usize {
            self.labels.insert(Label::Number(number));
            number += 1;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Graph, Refusal> {
        let vertices: BTreeMap<_, _> = self.labels.iter().zip(0..).collect();
        let edges = self.edges.iter().map(|[a, b]| (vertices[a], vertices[b]));
        let mut graph = Graph::from_edges(vertices.len(), edges)?;
        let text = |label: &Label| match label {
            Label::Number(number) => number.to_string(),
            Label::Name(name) => String::from(*name),
        };
        graph.labels = self.labels.iter().map(text).collect();
        Ok(graph)
    }
}
