//! What a grammar makes of a file.

use alloc::string::String;
use alloc::vec::Vec;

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
    pub(super) const ALL: [Self; 7] = [
        Self::Edges,
        Self::Adjacency,
        Self::Matrix,
        Self::Metis,
        Self::Dimacs,
        Self::MatrixMarket,
        Self::Graph6,
    ];
}

/// How a part of a file was read, where it could have been read otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: usize,
    pub text: String,
    pub doubt: Doubt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The first line was kept, as an edge or as the counts, but may be meant otherwise.
    FirstLine,
    /// A line at the top was left out.
    Dropped,
    /// This format fits too.
    Format(Format),
    /// The edges are not as the format has them.
    Data,
    /// The edges are well formed, but a comment or a label may mean more than was read.
    Meaning,
}

/// How much speaks for a reading.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Possible,
    #[default]
    Plain,
    /// The file bears it out, as when each edge is listed from both ends.
    Strong,
    /// The file says so itself. No other reading is worth a note.
    Sure,
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) format: Format,
    /// Of the format, and then of the way that the first lines were read.
    pub(super) fit: [Fit; 2],
    /// Whether the first line is no edge.
    pub(super) has_header: bool,
    pub(super) notes: Vec<Note>,
    /// The line that rules the reading out, unless the user names its format, and why.
    pub(super) misfit: Option<(usize, String)>,
}

pub(super) type Outcome = (Reading, Result<Graph, Refusal>);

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
