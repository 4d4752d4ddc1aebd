//! One graph as text.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::graph6;
use super::note::Doubt;
use super::read::{Options, Reading, read};
use crate::games::distance::Graph;
use crate::search::notation::{items, range};
use crate::search::{Refusal, invalid};

impl Graph {
    /// The vertices of a list such as `a,b`, `[0, 4]` or `1..3`, or the first label that names none.
    #[doc(hidden)]
    pub fn listed(&self, list: &str) -> Result<Vec<usize>, String> {
        // A label may itself hold a comma, a bracket or a hyphen.
        if let Some(vertex) = self.vertex(list) {
            return Ok([vertex].into());
        }
        let vertex = |label: &str| self.vertex(label.trim()).ok_or_else(|| String::from(label));
        let mut found = Vec::new();
        for item in items(list) {
            match (vertex(item), range(item, 0)) {
                (Err(_), Ok(numbers)) => {
                    for number in numbers {
                        found.push(vertex(&number.to_string())?);
                    }
                }
                (one, _) => found.push(one?),
            }
        }
        Ok(found)
    }
}

impl FromStr for Graph {
    type Err = Refusal;

    /// Parses one graph: an edge or adjacency list, DIMACS, Matrix Market, graph6 or sparse6.
    ///
    /// A first line that could be an edge or a heading is taken for an edge. A heading such as
    /// `source,target` leaves no such doubt. A doubt about the format is an error.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let Reading { mut graphs, notes, .. } =
            read(text.trim_start_matches('\u{FEFF}'), Options::default())?;
        if let Some(note) =
            notes.iter().find(|note| matches!(note.doubt, Doubt::Format | Doubt::Data))
        {
            invalid!(Malformed, "line {}: the text is in doubt; {}", note.line, note.text);
        }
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
        let cell = |vertex: usize| match &self.labels[vertex] {
            plain if plain.chars().all(char::is_alphanumeric) => plain.clone(),
            other => format!("\"{}\"", other.replace('"', "\"\"")),
        };
        let joined = BTreeSet::from_iter(self.edges().flat_map(<[usize; 2]>::from));
        let loops = (0..self.vertices)
            .filter(|vertex| !joined.contains(vertex))
            .map(|vertex| (vertex, vertex));
        f.write_str("source,target")?;
        self.edges().chain(loops).try_for_each(|(a, b)| write!(f, "\n{},{}", cell(a), cell(b)))
    }
}
