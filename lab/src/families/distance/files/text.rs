//! One graph as text.

use std::fmt;
use std::str::FromStr;

use hashbrown::HashSet;

use super::graph6;
use super::read::{Options, read};
use crate::families::distance::Graph;
use crate::support::{Refusal, invalid};

impl FromStr for Graph {
    type Err = Refusal;

    /// Parses one graph: an edge or adjacency list, a matrix, METIS, DIMACS, Matrix Market, graph6
    /// or sparse6.
    ///
    /// A title, or a heading such as `source,target`, is skipped. It is an error if the text has two
    /// likely readings that give different graphs.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut graphs = read(text.trim_start_matches('\u{FEFF}'), Options::default())?.graphs;
        let graph = graphs.next().map_or(Ok(Self::path(0)), |(_, graph)| graph)?;
        if let Some((line, _)) = graphs.next() {
            invalid!(Malformed, "line {line}: more follows the graph; the text must hold just one");
        }
        Ok(graph)
    }
}

impl fmt::Display for Graph {
    /// Writes CSV if the vertices have labels, with a loop for each lone one. Otherwise writes graph6.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.labels.is_empty() {
            return graph6::write(self, f);
        }
        // Without quotes, these would make the heading look like an edge.
        let is_plain = |label: &str| {
            label.chars().all(char::is_alphanumeric)
                && !label.starts_with("source")
                && !label.starts_with("target")
        };
        let cell = |vertex: usize| match &self.labels[vertex] {
            plain if is_plain(plain) => plain.clone(),
            other => format!("\"{}\"", other.replace('"', "\"\"")),
        };
        let joined = HashSet::<_>::from_iter(self.edges().flat_map(<[usize; 2]>::from));
        let loops = (0..self.vertices)
            .filter(|vertex| !joined.contains(vertex))
            .map(|vertex| (vertex, vertex));
        f.write_str("source,target")?;
        self.edges().chain(loops).try_for_each(|(a, b)| write!(f, "\n{},{}", cell(a), cell(b)))
    }
}
