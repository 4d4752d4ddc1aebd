//! Decides what the rows before the first edge are: titles, counts or a heading.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::columns::usual_columns;
use super::labels::{Label, is_numeric};
use super::note::{Doubt, Notes};
use super::rows::{Cells, Row};

const MAX_TITLES: usize = 10;

pub(super) struct Sections<'a> {
    pub(super) heading: Option<&'a Row>,
    /// The line that declares the number of vertices, and that number.
    pub(super) vertices: Option<(usize, u64)>,
    pub(super) body: &'a [Row],
}

impl<'a> Sections<'a> {
    /// `header` says whether the first line is no edge, if the user has said.
    pub(super) fn of(table: &'a Cells, header: Option<bool>, notes: &mut Notes) -> Self {
        let mut parts = Self { heading: None, vertices: None, body: &table.rows };
        let mut ignored = Notes::default();
        let notes = if header.is_some() { &mut ignored } else { notes };
        if header != Some(false) {
            parts.skip_titles(table.is_plain, notes);
            let has_titles = parts.body.len() < table.rows.len();
            let is_sure = header.is_some() && !has_titles;
            if !parts.take_counts(table.is_plain, is_sure, notes) {
                parts.take_heading(is_sure, notes);
            }
        }
        parts
    }

    fn skip_titles(&mut self, is_plain: bool, notes: &mut Notes) {
        let rows = self.body;
        let is_heading = |&at: &usize| {
            has_usual_words(&rows[at]) && !looks_like_data(&rows[at], &rows[at + 1..])
        };
        let is_title = |&at: &usize| {
            let (row, rest) = (&rows[at], &rows[at + 1..]);
            let is_wide = row.cells.len() > 2 && rest.iter().all(|other| other.cells.len() == 2);
            let is_odd = row.filled().count() == 1 || is_wide && !has_usual_words(row);
            is_odd && !rest.is_empty() && !row.filled().all(is_numeric) && !recurs(row, rest)
        };
        let firsts = 0..rows.len().min(if is_plain { 0 } else { MAX_TITLES + 1 });
        let heading = firsts.clone().find(is_heading);
        let titles = heading.unwrap_or_else(|| firsts.take_while(is_title).count());
        if titles > 0
            && (heading.is_none() || rows[..titles].iter().any(|row| row.filled().count() > 1))
        {
            notes.add(
                rows[0].line,
                format!("'{}' was read as a title", rows[0].text()),
                Doubt::FirstLine,
            );
        }
        self.body = &rows[titles..];
    }

    /// Takes `n`, `n m` or `n n m`, or `n` and `m` on two lines, for the numbers of vertices and edges.
    fn take_counts(&mut self, is_plain: bool, is_sure: bool, notes: &mut Notes) -> bool {
        let numbers = |at: usize| -> Option<Vec<u64>> {
            self.body.get(at)?.filled().map(|cell| cell.parse().ok()).collect()
        };
        let (n, m, lines) = match (numbers(0).as_deref(), numbers(1).as_deref()) {
            (Some(&[n]), Some(&[m])) => (n, Some(m), 2),
            (Some(&[n]), _) => (n, None, 1),
            (Some(&[n, m]), _) => (n, Some(m), 1),
            (Some(&[n, same, m]), _) if n == same => (n, Some(m), 1),
            (Some(_), _) => {
                self.note_odd_width(1, notes);
                return false;
            }
            (None, _) => return false,
        };
        let (first, rest) = (&self.body[0], &self.body[lines..]);
        let (vertices, edges) =
            (ends(rest).collect::<BTreeSet<_>>().len() as u64, rest.len() as u64);
        let is_edge_count = |m: u64| m == edges || m.checked_mul(2) == Some(edges);
        let fits = n >= vertices && m.is_none_or(is_edge_count);
        let is_alone = first.filled().count() == 1;
        // Two different numbers above other pairs stay an edge.
        let is_edge = is_plain && m != Some(n);
        let is_counts = is_sure || fits && !is_edge || is_alone && m.is_none() && is_edge_count(n);
        let text = first.text();
        if fits && is_edge && !is_sure {
            let text = format!(
                "'{text}' was read as an edge, but could be the numbers of vertices and edges"
            );
            notes.add(first.line, text, Doubt::FirstLine);
        } else if is_counts
            && (is_plain
                || m.is_none()
                || first.cells.len() == rest.first().map_or(0, |row| row.cells.len()))
        {
            let what = if fits { "vertices" } else { "edges" };
            notes.add(
                first.line,
                format!("{n} was read as the number of {what}"),
                Doubt::FirstLine,
            );
        } else if !is_counts && !is_alone {
            self.note_odd_width(lines, notes);
        }
        if is_counts {
            (self.vertices, self.body) = (Some((first.line, n)).filter(|_| n >= vertices), rest);
        }
        is_counts
    }

    /// Compares the first row with those after the first `lines`.
    fn note_odd_width(&self, lines: usize, notes: &mut Notes) {
        let (first, rest) = (&self.body[0], &self.body[lines..]);
        if !rest.is_empty() && rest.iter().all(|row| row.cells.len() != first.cells.len()) {
            let text = format!("'{}' was read as an edge, but is unlike the others", first.text());
            notes.add(first.line, text, Doubt::FirstLine);
        }
    }

    fn take_heading(&mut self, is_sure: bool, notes: &mut Notes) {
        let Some((first, rest)) = self.body.split_first() else { return };
        let is_word = |column: usize| !is_numeric(first.cell(column));
        let tops_numbers = |column: usize| {
            let mut below =
                rest.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
            is_word(column) && below.peek().is_some() && below.all(is_numeric)
        };
        let is_above_numbers =
            (0..first.cells.len()).all(is_word) && (0..first.cells.len()).any(tops_numbers);
        // pandas numbers the columns that have no names.
        let counts_up = !rest.is_empty()
            && (0..).zip(first.filled()).all(|(column, cell)| cell.parse() == Ok::<u64, _>(column));
        let numbers_columns =
            counts_up && (first.cell(0).is_empty() || ends(rest).all(|end| end.number().is_none()));
        let is_usual = has_usual_words(first);
        // These three are never an edge.
        let is_reserved = ["source target", "from to", "src dst"]
            .contains(&&*first.cells.join(" ").to_lowercase());
        let is_data = looks_like_data(first, rest);
        let is_heading =
            is_sure || is_reserved || numbers_columns || !is_data && (is_usual || is_above_numbers);

        let is_in_doubt = if is_heading {
            let is_plain = is_usual || numbers_columns || tops_numbers(0) && tops_numbers(1);
            is_reserved && is_data || !is_plain
        } else {
            is_usual
                || counts_up && first.cells.len() > 2
                || !rest.is_empty() && is_word(0) && is_word(1) && !recurs(first, rest)
        };
        if is_in_doubt {
            let [read, other] =
                if is_heading { ["a heading", "an edge"] } else { ["an edge", "a heading"] };
            notes.add(
                first.line,
                format!("'{}' was read as {read}, but could be {other}", first.text()),
                Doubt::FirstLine,
            );
        }
        if is_heading {
            (self.heading, self.body) = (Some(first), rest);
        }
    }
}

fn has_usual_words(row: &Row) -> bool {
    usual_columns(row.filled()).is_some()
}

/// The labels in the first two columns.
fn ends(rows: &[Row]) -> impl Iterator<Item = Label<'_>> {
    rows.iter().flat_map(|row| row.filled().take(2)).map(Label::new)
}

/// The first two cells of each row below. A copy of the row does not count.
fn cells_below<'a>(row: &'a Row, below: &'a [Row]) -> impl Iterator<Item = &'a str> {
    below.iter().filter(|other| other.cells != row.cells).flat_map(|other| other.filled().take(2))
}

/// Whether one of the row's first two cells is a vertex below it.
fn recurs(row: &Row, below: &[Row]) -> bool {
    cells_below(row, below).any(|cell| row.filled().take(2).any(|own| own == cell))
}

/// Also true of `node1 node2` above `node3 node4`.
fn looks_like_data(row: &Row, below: &[Row]) -> bool {
    let stem = |cell: &'_ str| alloc::string::String::from(cell.trim_end_matches(char::is_numeric));
    let stems = Vec::from_iter(row.filled().take(2).map(stem).filter(|stem| !stem.is_empty()));
    cells_below(row, below).any(|cell| stems.contains(&stem(cell)))
}
