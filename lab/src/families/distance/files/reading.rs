//! What a grammar makes of a file.

use crate::families::distance::Graph;
use crate::support::{Refusal, RefusalKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Edges,
    Adjacency,
    Matrix,
    Metis,
    /// PACE too.
    Dimacs,
    MatrixMarket,
    /// And sparse6, with any number of graphs.
    Graph6,
}

impl Format {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Edges => "an edge list",
            Self::Adjacency => "an adjacency list",
            Self::Matrix | Self::MatrixMarket => "a matrix",
            Self::Metis => "METIS",
            Self::Dimacs => "DIMACS",
            Self::Graph6 => "graph6",
        }
    }
}

/// What the user can say to have a file read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Format(Format),
    Header(bool),
}

impl Remedy {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Format::{Adjacency, Dimacs, Edges, Graph6, Matrix, MatrixMarket, Metis};
        let formats = [Edges, Adjacency, Matrix, Metis, Dimacs, MatrixMarket, Graph6];
        [true, false].map(Self::Header).into_iter().chain(formats.map(Self::Format))
    }
}

/// A line, and what is wrong with it.
pub(super) type Fault = (usize, String);

pub(super) struct Reading {
    pub(super) format: Format,
    /// Whether the first row that could be an edge is none.
    pub(super) has_header: bool,
    /// The first line after the titles and the heading.
    pub(super) start: usize,
    pub(super) notes: Vec<String>,
    /// Why the reading is not a likely one.
    pub(super) objection: Option<Fault>,
    /// Why it may be wrong, even if no other is likely.
    pub(super) doubt: Option<Fault>,
    pub(super) graph: Result<Graph, Refusal>,
}

pub(super) struct Unread {
    pub(super) refusal: Refusal,
    /// What settles the doubt, if the refusal is for one.
    pub(super) remedies: Option<Vec<Remedy>>,
}

impl From<Refusal> for Unread {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, remedies: None }
    }
}

pub(super) fn malformed(line: usize, text: &str) -> Refusal {
    Refusal::invalid(RefusalKind::Malformed, format!("line {line}: {text}"))
}

pub(super) fn not_read(line: usize, why: &str) -> Refusal {
    let advice = "convert the file to graph6 with nauty, or to an edge list with networkx";
    malformed(line, &format!("{why}; {advice}"))
}

/// The start of some text from a file, in quotes and safe to print.
pub(super) fn quoted(text: &str) -> String {
    let start = String::from_iter(text.trim().chars().take(40));
    format!("'{}'", format!("{}", start.escape_debug()).replace("\\\"", "\""))
}
