//! Collects a graph by the labels of its vertices, and checks those labels.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::cells::is_separator;
use super::reading::{Fault, Format, Reading, malformed, quoted};
use super::rows::{Line, Row};
use crate::families::distance::graph::{Graph, MAX_VERTICES};
use crate::families::distance::labels::{Label, look};
use crate::support::{Refusal, invalid};

const LOOSE: &str = "holds a tab, comma, semicolon or bar, which a label may only in quotes";

/// A [`Reading`] in the making.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) format: Format,
    /// Whether the file bears the format out, as when each edge is listed from both ends.
    pub(super) is_evident: bool,
    pub(super) takes_any_label: bool,
    pub(super) has_header: bool,
    pub(super) start: usize,
    /// The line that declares the number of vertices, and that number.
    pub(super) declared: Option<(usize, usize)>,
    /// Each label, with the line and the spelling that it first had.
    pub(super) labels: BTreeMap<Label<'a>, (usize, &'a str)>,
    edges: Vec<[Label<'a>; 2]>,
    skipped: BTreeMap<usize, String>,
    pub(super) objection: Option<Fault>,
    doubt: Option<Fault>,
    /// Why there is no graph, whether or not the file fits.
    pub(super) refusal: Option<Refusal>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Adds an edge. A loop adds only its vertex.
    pub(super) fn add(&mut self, row: &Row, ends: [&'a str; 2]) {
        let labels = ends.map(Label::new);
        for (label, end) in labels.into_iter().zip(ends) {
            let (_, first) = *self.labels.entry(label).or_insert((row.line, end));
            if first.trim_end_matches(".0") != end.trim_end_matches(".0") {
                let text = format!("and {} could be one vertex or two; rename one", quoted(first));
                self.refuse((row.line, end), &text);
            }
            if self.takes_any_label {
                continue;
            }
            if row.loose.iter().any(|cell| cell == end) {
                self.fail((row.line, end), LOOSE);
            } else if !row.has_quotes() && has_foreign_marks(end) {
                self.object((row.line, end), "has the marks of another format");
            }
        }
        self.edges.push(labels);
    }

    pub(super) fn add_numbers(&mut self, ends: [usize; 2]) {
        let labels = ends.map(|end| Label::Number(end as u64));
        self.labels.extend(labels.map(|label| (label, (1, ""))));
        self.edges.push(labels);
    }

    pub(super) fn skip<'l>(&mut self, at: impl Into<Line<'l>>, what: &str) {
        let (line, text) = fault(at, &format!("was skipped as {what}"));
        self.skipped.insert(line, format!("line {line}: {text}"));
    }

    /// Leaves the reading likely, but takes it only if the user names its format.
    pub(super) fn doubt<'l>(&mut self, at: impl Into<Line<'l>>, why: &str) {
        self.doubt.get_or_insert_with(|| fault(at, why));
    }

    /// Leaves the reading likely, but never takes it.
    pub(super) fn refuse<'l>(&mut self, at: impl Into<Line<'l>>, why: &str) {
        let (line, text) = fault(at, why);
        self.refusal.get_or_insert_with(|| malformed(line, &text));
    }

    /// Rules the reading out, unless the user names its format.
    pub(super) fn object<'l>(&mut self, at: impl Into<Line<'l>>, why: &str) {
        self.objection.get_or_insert_with(|| fault(at, why));
    }

    /// Rules the reading out.
    pub(super) fn fail<'l>(&mut self, at: impl Into<Line<'l>> + Copy, why: &str) {
        self.object(at, why);
        self.refuse(at, why);
    }

    pub(super) fn finish(mut self) -> Reading {
        let names = Vec::from_iter(self.labels.values().copied());
        let last = names.iter().map(|&(line, _)| line).max().unwrap_or(1);
        let (line, count) = self.declared.unwrap_or((last, names.len()));
        if count < names.len() {
            self.fail((line, &*count.to_string()), "is too few vertices for the edges");
        }
        let mut looks = HashMap::new();
        for (line, name) in names.into_iter().filter(|(_, name)| !name.is_empty()) {
            // Names that were not decoded could not be told apart.
            if name.contains(|c: char| c.is_control() && !c.is_whitespace() || c == '\u{FFFD}') {
                self.fail((line, name), "is not text");
            } else if let Some(other) = looks.insert(look(name.trim_end_matches('.')), name) {
                let text = format!("and {} look alike, but would be two vertices", quoted(other));
                self.doubt((line, name), &text);
            }
        }
        let graph = self.refusal.take().map_or_else(|| self.graph(line, count), Err);
        let Self { format, has_header, start, skipped, objection, doubt, .. } = self;
        let notes = skipped.into_values().collect();
        Reading { format, has_header, start, notes, objection, doubt, graph }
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

fn fault<'l>(at: impl Into<Line<'l>>, why: &str) -> Fault {
    let (line, words) = at.into();
    (line, format!("{} {why}", quoted(words)))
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
