//! The ways to read the rows before a list's body: as titles, as counts, as a heading, or as none.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::draft::Draft;
use super::heading::usual_columns;
use super::reading::{Doubt, Fit};
use super::rows::Row;
use crate::families::distance::labels::{Label, is_numeric};

const MAX_TITLES: usize = 10;

#[derive(Clone, Copy, Default)]
pub(super) struct Opening<'a> {
    titles: &'a [Row],
    pub(super) heading: Option<&'a Row>,
    /// The line that declares the number of vertices, and that number.
    pub(super) declared: Option<(usize, usize)>,
    pub(super) body: &'a [Row],
    /// It is plain only if every row is in the body.
    fit: Fit,
}

/// `header` says whether the first line is no edge, if the user has said.
pub(super) fn openings(rows: &[Row], header: Option<bool>) -> Vec<Opening<'_>> {
    let plain = Opening::plain(rows);
    let start = titled(rows);
    let is_forced = header.is_some() && start.titles.is_empty();
    match start.with_counts(is_forced).or_else(|| start.with_heading(is_forced)) {
        _ if header == Some(false) => vec![plain],
        Some(opening) if opening.fit == Fit::Sure => vec![opening],
        opening if start.titles.is_empty() => opening.into_iter().chain([plain]).collect(),
        opening => opening.into_iter().chain([start, plain]).collect(),
    }
}

/// A title is words, and is not as wide as the body.
pub(super) fn titled(rows: &[Row]) -> Opening<'_> {
    let is_heading = |row: &Row| usual_columns(row.filled()).is_some();
    let heading = rows.iter().take(MAX_TITLES + 1).position(is_heading);
    let (top, body) = rows.split_at(heading.unwrap_or(MAX_TITLES.min(rows.len() / 2)));
    let widths = HashSet::<_>::from_iter(body.iter().map(|row| row.filled().count()));
    let is_title = |&(at, row): &(usize, &Row)| {
        // pandas leaves the first cell of a heading empty.
        let width = row.filled().count() + usize::from(heading.is_none() && row.cell(0).is_empty());
        let is_odd =
            !widths.contains(&width) && (heading.is_some() || width.min(widths.len()) == 1);
        is_odd && !row.filled().all(is_numeric) && !recurs(row, &rows[at + 1..], str::trim)
    };
    let (titles, body) = rows.split_at(top.iter().enumerate().take_while(is_title).count());
    let fit = if titles.is_empty() { Fit::Plain } else { Fit::Strong };
    Opening { titles, body, fit, ..Opening::default() }
}

impl<'r> Opening<'r> {
    pub(super) fn plain(body: &'r [Row]) -> Self {
        Self { body, ..Self::default() }
    }

    pub(super) fn has_titles(&self) -> bool {
        !self.titles.is_empty()
    }

    /// `n`, `n m` or `n n m`, or `n` and `m` on two lines, are the numbers of vertices and edges.
    fn with_counts(self, is_forced: bool) -> Option<Self> {
        let numbers = |at: usize| self.body.get(at).and_then(Row::numbers);
        let (n, m, lines) = match (&numbers(0)?[..], numbers(1).as_deref()) {
            (&[n], Some(&[m])) => (n, Some(m), 2),
            (&[n], _) => (n, None, 1),
            (&[n, m], _) => (n, Some(m), 1),
            (&[n, same, m], _) if n == same => (n, Some(m), 1),
            _ => return None,
        };
        let (first, body) = (&self.body[0], &self.body[lines..]);
        let ends = body.iter().flat_map(|row| row.filled().take(2)).map(Label::new);
        let holds_all = n >= HashSet::<_>::from_iter(ends).len();
        let counts_edges = |m: usize| m == body.len() || m.checked_mul(2) == Some(body.len());
        let fit = match m {
            _ if is_forced => Fit::Sure,
            None if holds_all || counts_edges(n) => Fit::Strong,
            _ if !holds_all || !m.is_some_and(counts_edges) => return None,
            _ if body.first().is_some_and(|row| row.cells.len() != first.cells.len()) => Fit::Sure,
            // Two different numbers above other pairs stay an edge.
            _ if first.cells.len() == 2 && m != Some(n) => Fit::Possible,
            _ => Fit::Strong,
        };
        Some(Self { declared: holds_all.then_some((first.line, n)), body, fit, ..self })
    }

    fn with_heading(self, is_forced: bool) -> Option<Self> {
        let (first, body) = self.body.split_first()?;
        let (width, are_words) = (first.cells.len(), !first.filled().any(is_numeric));
        let tops_numbers = |column: usize| {
            let mut below = body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
            are_words && below.next().is_some_and(is_numeric) && below.all(is_numeric)
        };
        // pandas numbers the columns that have no names.
        let counts_up = first.numbers() == Some((0..first.filled().count()).collect());
        let has_numbered_ends = body.iter().any(|row| row.filled().take(2).any(is_numeric));
        // This is also true of `node1 node2` above `node3 node4`.
        let is_data = recurs(first, body, |cell| cell.trim_end_matches(char::is_numeric));
        let text = first.cells.join(" ").to_lowercase();
        let fit = match usual_columns(first.filled()) {
            _ if is_forced => Fit::Sure,
            Some((_, true)) if !is_data => Fit::Sure,
            _ if ["source target", "from to", "src dst"].contains(&&*text) => Fit::Strong,
            Some(_) if is_data => Fit::Possible,
            _ if body.is_empty() => return None,
            _ if (0..2).all(tops_numbers) => Fit::Sure,
            _ if first.cell(0).is_empty() && (counts_up || tops_numbers(0)) => Fit::Sure,
            Some(_) => Fit::Strong,
            _ if !is_data && (0..width).any(tops_numbers) => Fit::Strong,
            _ if counts_up && !has_numbered_ends => Fit::Strong,
            _ if counts_up && width > 2 => Fit::Possible,
            _ if body.iter().all(|row| row.cells.len() != width) => Fit::Possible,
            _ if are_words && !recurs(first, body, str::trim) => Fit::Possible,
            _ => return None,
        };
        Some(Self { heading: Some(first), body, fit, ..self })
    }

    /// Adds to a reading of the body what is due to the opening.
    pub(super) fn complete<'a>(&self, mut draft: Draft<'a>) -> Draft<'a> {
        for row in self.titles.iter().chain(if self.fit < Fit::Sure { self.heading } else { None })
        {
            draft.remark(Doubt::Dropped, row, "was read as a title or a heading");
        }
        draft.reading.has_header |= self.fit != Fit::Plain;
        (draft.reading.fit[1], draft.declared) = (self.fit, self.declared);
        draft
    }
}

/// Whether the `stem` of an end of the row is that of an end in another, which is quoted alike.
fn recurs(row: &Row, below: &[Row], stem: fn(&str) -> &str) -> bool {
    let stems = Vec::from_iter(row.filled().take(2).map(stem).filter(|stem| !stem.is_empty()));
    let others = below.iter().filter(|it| it.cells != row.cells && it.has_quotes == row.has_quotes);
    others.flat_map(|other| other.filled().take(2)).any(|cell| stems.contains(&stem(cell)))
}
