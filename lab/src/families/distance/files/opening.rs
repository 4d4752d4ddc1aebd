//! The ways to read the rows before a list's body: as titles, as counts, as a heading, or as none.

use hashbrown::HashSet;

use super::cells::is_missing;
use super::columns::{is_common_heading, usual_columns};
use super::draft::Draft;
use super::rows::Row;
use crate::families::distance::labels::{Label, is_numeric};

const MAX_TITLES: usize = 10;

#[derive(Clone, Copy, Default)]
pub(super) struct Opening<'a> {
    titles: &'a [Row],
    pub(super) heading: Option<&'a Row>,
    /// The line that declares the number of vertices, and that number.
    pub(super) declared: Option<(usize, usize)>,
    /// Whether that number stands alone, and is also the number of edges.
    may_count_edges: bool,
    pub(super) body: &'a [Row],
    /// Whether the first row that could be an edge is none.
    has_header: bool,
    /// Whether nothing that it leaves out could be a part of the graph.
    pub(super) is_sure: bool,
}

/// The likely openings. `header` says whether the first row in doubt is no edge, if the user has said.
pub(super) fn all(rows: &[Row], header: Option<bool>) -> Vec<Opening<'_>> {
    let titled = titled(rows);
    let is_forced = header == Some(true) && titled.titles.is_empty();
    let headed = titled.with_counts(is_forced).or_else(|| titled.with_heading(is_forced));
    let mut all = Vec::from_iter(headed);
    if header == Some(false) || !headed.is_some_and(|opening| opening.is_sure) {
        all.push(titled);
    }
    if !titled.is_sure {
        all.push(Opening::plain(rows));
    }
    if all.iter().any(|opening| Some(opening.has_header) == header) {
        all.retain(|opening| Some(opening.has_header) == header);
    }
    all
}

/// The titles are all that stands above a usual heading, or else the lone cells of words at the top.
pub(super) fn titled(rows: &[Row]) -> Opening<'_> {
    let is_heading = |row: &Row| is_words(row) && usual_columns(row.filled()).is_some();
    let is_title =
        |row: &Row| row.filled().count() == 1 && is_words(row) && !row.recurs(rows.iter());
    let top = || rows.iter().take(MAX_TITLES + 1);
    let heading = top().position(is_heading).filter(|&at| !rows[at].recurs(rows.iter()));
    let count = heading.or_else(|| top().position(|row| !is_title(row))).unwrap_or(0);
    let (titles, body) = rows.split_at(count);
    let below = &body[usize::from(heading.is_some())..];
    let has_phrase = |row: &Row| row.ends().any(|cell| cell.contains(' '));
    let is_unlike_data = |title: &Row| {
        is_words(title) && below.iter().take(2).any(Row::is_numbered)
            || has_phrase(title) && !below.iter().any(has_phrase)
            || heading.is_some() && title.cells.len() != body[0].cells.len()
    };
    let is_sure = titles.iter().all(is_unlike_data);
    Opening { titles, body, has_header: !is_sure, is_sure, ..Opening::default() }
}

impl<'r> Opening<'r> {
    pub(super) fn plain(body: &'r [Row]) -> Self {
        Self { body, is_sure: true, ..Self::default() }
    }

    /// `n`, `n m` or `n n m`, or `n` and `m` on two lines, are the numbers of vertices and edges.
    fn with_counts(self, is_forced: bool) -> Option<Self> {
        let numbers =
            |at: usize| self.body.get(at).filter(|row| !row.cell(0).is_empty())?.numbers();
        let (n, m, lines) = match (&numbers(0)?[..], numbers(1).as_deref()) {
            (&[n], Some(&[m])) => (n, Some(m), 2),
            (&[n], _) => (n, None, 1),
            (&[n, same, m], _) if n == same => (n, Some(m), 1),
            (&[n, m], _) => (n, Some(m), 1),
            (&[n, m, _], Some([_, _])) => (n, Some(m), 1),
            _ => return None,
        };
        let (counts, body) = self.body.split_at(lines);
        let ends = HashSet::<_>::from_iter(body.iter().flat_map(Row::ends).map(Label::new));
        let is_beyond = |end: &Label| matches!(*end, Label::Number(end) if end > n as u64);
        let holds_all =
            n == ends.len() || n > ends.len() && (is_forced || !ends.iter().any(is_beyond));
        let pairs = HashSet::<_>::from_iter(body.iter().map(|row| [row.cell(0), row.cell(1)]));
        let is_doubled = pairs.iter().all(|&[a, b]| pairs.contains(&[b, a]));
        let counts_edges = |m| m == body.len() || is_doubled && m == body.len() / 2;
        let fits = m.map_or(holds_all || n == body.len(), |m| holds_all && counts_edges(m));
        let is_like_an_edge = body.iter().any(|row| row.cells.len() == counts[0].cells.len());
        (is_forced || fits && (m.is_none() || !body.is_empty())).then_some(Self {
            declared: holds_all.then_some((counts[0].line, n)),
            may_count_edges: m.is_none() && n == body.len(),
            body,
            has_header: true,
            is_sure: m.is_none() || !is_like_an_edge && counts[0].cells.len() < 3,
            ..self
        })
    }

    fn with_heading(self, is_forced: bool) -> Option<Self> {
        let (first, body) = self.body.split_first()?;
        let has_numbers = |column: usize| {
            let mut below = body.iter().map(|row| row.cell(column)).filter(|it| !is_missing(it));
            below.next().is_some_and(is_numeric) && below.all(is_numeric)
        };
        let tops_numbers = body.first().is_some_and(Row::is_numbered)
            || (2..first.cells.len()).any(|at| !is_missing(first.cell(at)) && has_numbers(at));
        // pandas numbers the columns that have no names.
        let counts_up = first.numbers() == Some((0..first.filled().count()).collect());
        let is_table = body.iter().all(|row| row.cells.len() == first.cells.len());
        let is_usual = usual_columns(first.filled()).is_some();
        let recurs = first
            .recurs(body.iter().filter(|it| !is_usual || it.has_quotes() == first.has_quotes()));
        let is_sure = is_forced
            || !first.has_data && !recurs && (is_usual || is_words(first) && tops_numbers);
        let is_likely = if counts_up {
            let is_from_pandas =
                first.text.contains(',') && is_table && (!recurs || first.cells.len() > 2);
            is_from_pandas || !body.iter().any(|row| row.ends().any(is_numeric))
        } else if recurs {
            is_words(first) && (tops_numbers || is_common_heading(first))
        } else {
            is_words(first) && body.first().is_some_and(|next| !is_lettered_alike(first, next))
        };
        let has_corner = first.cell(0).is_empty();
        let is_likely = is_likely || has_corner && (counts_up || is_words(first));
        let opening = Self { heading: Some(first), body, has_header: true, is_sure, ..self };
        (is_sure || is_likely && first.ends().count() == 2 && !body.is_empty()).then_some(opening)
    }

    /// Adds to a reading of the body what is due to the opening.
    pub(super) fn complete<'a>(&self, mut draft: Draft<'a>) -> Draft<'a> {
        self.titles.iter().for_each(|row| draft.skip(row, "a title"));
        draft.has_header = self.has_header;
        draft.start = self.body.first().map_or(usize::MAX, |row| row.line);
        draft.declared = self.declared;
        if let Some((line, n)) = self.declared
            && self.may_count_edges
            && n > draft.labels.len()
        {
            let why = "could count the vertices or the edges; give both, as 'n m'";
            draft.refuse((line, &*format!("{n}")), why);
        }
        draft
    }
}

/// Whether a row could be a title or a heading.
fn is_words(row: &Row) -> bool {
    let is_word = |cell: &str| cell.contains(char::is_alphabetic) && !cell.starts_with('(');
    !row.has_data && !row.filled().any(is_numeric) && row.ends().any(is_word)
}

/// As `a b` is above `c d`. Some pairs of letters are common in headings, too.
fn is_lettered_alike(first: &Row, next: &Row) -> bool {
    let ends = Vec::from_iter(first.ends()).join(" ").to_lowercase();
    let is_capital = first.cell(0).starts_with(char::is_uppercase);
    let is_alike =
        |end: &str| end.chars().count() == 1 && end.starts_with(char::is_uppercase) == is_capital;
    first.ends().chain(next.ends()).all(is_alike) && !["u v", "i j", "x y", "s t"].contains(&&*ends)
}
