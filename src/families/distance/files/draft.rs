//! Collects a graph by the labels of its vertices, and checks those labels.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;

use hashbrown::{HashMap, HashSet};

use super::cells::is_separator;
use super::reading::{Doubt, Fit, Format, Note, Outcome, Reading, malformed, quoted};
use super::rows::Row;
use crate::families::distance::graph::{Graph, MAX_VERTICES};
use crate::families::distance::labels::{Label, look};
use crate::support::{Refusal, invalid};

const LOOSE: &str = "holds a tab, comma, semicolon or bar, which a label may only in quotes";

#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) reading: Reading,
    /// The line that declares the number of vertices, and that number.
    pub(super) declared: Option<(usize, usize)>,
    /// Each label, with the line and the spelling that it first had.
    pub(super) labels: BTreeMap<Label<'a>, (usize, &'a str)>,
    edges: Vec<[Label<'a>; 2]>,
    noted: HashSet<&'static str>,
    /// The first label that holds a delimiter, and its line.
    pub(super) loose: Option<(usize, &'a str)>,
    /// Why there is no graph, whether or not the file fits.
    pub(super) refusal: Option<Refusal>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(format: Format, fit: Fit) -> Self {
        let reading = Reading { format, fit: [fit, Fit::Plain], ..Reading::default() };
        Self { reading, ..Self::default() }
    }

    /// Adds an edge. A loop adds only its vertex.
    pub(super) fn add(&mut self, row: &Row, ends: [&'a str; 2]) {
        let labels = ends.map(Label::new);
        for (label, end) in labels.into_iter().zip(ends) {
            let (_, first) = *self.labels.entry(label).or_insert((row.line, end));
            if first != end {
                // Nobody joins a vertex to itself under another name.
                let doubt = if labels[0] == labels[1] { Doubt::Data } else { Doubt::Meaning };
                self.note(doubt, row.line, &[first, end], "were read as one vertex");
            }
            if row.loose.iter().any(|cell| cell == end) {
                self.loose.get_or_insert((row.line, end));
                self.object(row.line, end, LOOSE);
            } else if !row.has_quotes && has_foreign_marks(end) {
                self.object(row.line, end, "has the marks of another format");
            }
        }
        self.edges.push(labels);
    }

    pub(super) fn add_numbers(&mut self, ends: [usize; 2]) {
        let labels = ends.map(|end| Label::Number(end as u64));
        self.labels.extend(labels.map(|label| (label, (1, ""))));
        self.edges.push(labels);
    }

    /// Says something of some words. Each text is said only once, unless a line was left out.
    pub(super) fn note(&mut self, doubt: Doubt, line: usize, words: &[&str], text: &'static str) {
        if self.noted.insert(text) || doubt == Doubt::Dropped {
            let words = Vec::from_iter(words.iter().map(|word| quoted(word))).join(" and ");
            self.reading.notes.push(Note { line, text: format!("{words} {text}"), doubt });
        }
    }

    pub(super) fn remark(&mut self, doubt: Doubt, row: &Row, text: &'static str) {
        self.note(doubt, row.line, &[&row.cells.join(" ")], text);
    }

    /// Rules the reading out, unless the user names its format.
    pub(super) fn object(&mut self, line: usize, words: &str, text: &str) {
        self.reading.misfit.get_or_insert_with(|| (line, format!("{} {text}", quoted(words))));
    }

    /// Rules the reading out.
    pub(super) fn fail(&mut self, line: usize, words: &str, text: &str) {
        self.object(line, words, text);
        self.refusal.get_or_insert_with(|| malformed(line, &format!("{} {text}", quoted(words))));
    }

    pub(super) fn finish(mut self) -> Outcome {
        let (names, mut looks) = (Vec::from_iter(self.labels.values().copied()), HashMap::new());
        let last = names.iter().map(|&(line, _)| line).max().unwrap_or(1);
        let (line, count) = self.declared.unwrap_or((last, names.len()));
        if let Some((line, label)) = self.loose {
            self.fail(line, label, LOOSE);
        }
        if count < names.len() {
            self.fail(line, &count.to_string(), "is too few vertices for the edges");
        }
        for (line, name) in names.into_iter().filter(|(_, name)| !name.is_empty()) {
            // Names that were not decoded could not be told apart.
            if name.contains(|c: char| c.is_control() && !c.is_whitespace() || c == '\u{FFFD}') {
                self.fail(line, name, "is not text");
            } else if let Some(other) = looks.insert(look(name), name) {
                self.note(Doubt::Meaning, line, &[other, name], "look alike, but are two vertices");
            }
        }
        let graph = self.refusal.take().map_or_else(|| self.graph(line, count), Err);
        (self.reading, graph)
    }

    /// Lone vertices get the smallest numbers that are free.
    fn graph(&mut self, line: usize, count: usize) -> Result<Graph, Refusal> {
        if count > MAX_VERTICES {
            invalid!(OutOfRange, "line {line}: {count} vertices pass the limit of {MAX_VERTICES}");
        }
        let mut number = u64::from(!self.labels.contains_key(&Label::Number(0)));
        while self.labels.len() < count {
            self.labels.entry(Label::Number(number)).or_default();
            number += 1;
        }
        let places = HashMap::<_, _>::from_iter(self.labels.keys().zip(0..));
        let edges = self.edges.iter().filter(|[a, b]| a != b).map(|[a, b]| (places[a], places[b]));
        let labels = self.labels.keys().map(Label::to_string).collect();
        Graph::from_edges(count, edges)?.with_labels(labels)
    }
}

/// An unmatched bracket, a list, a colon or the like at the end, or the lines of a drawing.
fn has_foreign_marks(label: &str) -> bool {
    let count = |mark: char| label.matches(mark).count();
    ['(', '[', '{'].map(count) != [')', ']', '}'].map(count)
        || [":", ";", ",", "--"].iter().any(|mark| label.ends_with(mark))
        || label.starts_with(['[', '{']) && label.contains(is_separator)
        || label.contains(" :")
        || label.contains(|next| ('─'..='╿').contains(&next))
}
