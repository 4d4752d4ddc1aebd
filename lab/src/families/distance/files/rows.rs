//! Splits a file into lines, and lines into rows.

use hashbrown::HashMap;

use super::cells::{DELIMITERS, Parting, bare, is_separator, unquoted, words};
use super::columns::usual_columns;
use super::reading::malformed;
use crate::families::distance::labels::is_numeric;
use crate::support::Refusal;

/// A line's number and text.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) struct File<'a> {
    /// Those that are neither empty nor comments. There is at least one.
    pub(super) lines: Vec<Line<'a>>,
    pub(super) comments: Vec<Line<'a>>,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// As it was written, without a comment or a dictionary.
    pub(super) text: String,
    /// Trimmed and unquoted. The last is not empty.
    pub(super) cells: Vec<String>,
    /// The cells that hold a delimiter outside quotes and brackets. None of them can be a label.
    pub(super) loose: Vec<String>,
    /// Whether it ended with a dictionary of data, as networkx writes them.
    pub(super) has_data: bool,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The first two cells that are filled.
    pub(super) fn ends(&self) -> impl Iterator<Item = &str> + Clone {
        self.filled().take(2)
    }

    pub(super) fn has_quotes(&self) -> bool {
        self.text.contains('"')
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.ends().all(is_numeric)
    }

    /// Whether another row has one of its ends, or a name of the same series, as `n3` is of `n1`.
    pub(super) fn recurs<'a>(&self, rows: impl Iterator<Item = &'a Self>) -> bool {
        let mut cells = rows.filter(|row| row.cells != self.cells).flat_map(Self::filled);
        let ends = Vec::from_iter(self.ends().map(series));
        cells.any(|cell| ends.contains(&series(cell)))
    }

    pub(super) fn numbers(&self) -> Option<Vec<usize>> {
        self.filled().map(|cell| cell.parse().ok()).collect()
    }
}

impl<'a> From<&'a Row> for Line<'a> {
    fn from(row: &'a Row) -> Self {
        (row.line, &row.text)
    }
}

/// A name without its final number or lone capital, and which of the two it had.
fn series(name: &str) -> (&str, Option<bool>) {
    let numbered = name.trim_end_matches(char::is_numeric);
    match name.strip_suffix(char::is_uppercase) {
        Some(stem) if stem.ends_with(|last: char| !last.is_uppercase()) => (stem, Some(false)),
        _ if numbered != name && !is_numeric(name) => (numbered, Some(true)),
        _ => (name, None),
    }
}

impl<'a> File<'a> {
    pub(super) fn new(text: &'a str, first: usize) -> Result<Self, Refusal> {
        let text = text.trim_end().trim_end_matches('\u{1A}');
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let (comments, lines): (_, Vec<_>) =
            (first..).zip(lines).filter(|(_, line)| !line.trim().is_empty()).partition(
                |(_, line)| ["#", "%", "//"].iter().any(|mark| line.trim().starts_with(mark)),
            );
        if lines.is_empty() {
            return Err(malformed(1, "there is no graph; expected one edge a line, such as '0 1'"));
        }
        Ok(Self { lines, comments })
    }

    /// networkx dates its adjacency lists, and nothing else that it writes.
    pub(super) fn is_from_networkx(&self) -> bool {
        self.comments.iter().take(3).any(|(_, comment)| comment.starts_with("# GMT "))
    }

    /// The rows, for each way to part the cells that the file leaves open.
    pub(super) fn tables(&self) -> Result<Vec<Vec<Row>>, Refusal> {
        let named = self.lines[0].1.trim_start_matches(['"', ' ']).strip_prefix("sep=");
        let named = named.and_then(|rest| rest.chars().next()).filter(char::is_ascii);
        let mut records = Vec::new();
        let mut lines = self.lines[usize::from(named.is_some())..].iter();
        // NumPy writes a heading as a comment. It matters if the ends are not the first columns.
        let above = self.comments.iter().rfind(|(line, _)| *line < self.lines[0].0);
        if let Some(&(line, comment)) = above
            && let names = comment.trim_start_matches(['#', '%', ' '])
            && words(names).count() == words(self.lines[0].1).count()
            && usual_columns(words(names)).is_some_and(|[a, b]| a.max(b) > 1)
        {
            records.push(Row { line, text: names.into(), ..Row::default() });
        }
        while let Some(&(line, text)) = lines.next() {
            records.push(record(line, text, &mut lines)?);
        }
        records.retain(|record| words(&record.text).next().is_some());
        let partings = named.map_or_else(
            || partings(&records, self.is_from_networkx()),
            |it| vec![Parting::Delimiter(it)],
        );
        Ok(partings.into_iter().map(|parting| rows(&records, parting)).collect())
    }
}

/// Each delimiter that stands anywhere is tried. Only the grammars say which one fits.
fn partings(records: &[Row], is_untitled: bool) -> Vec<Parting> {
    let texts = || records.iter().map(|record| record.text.trim());
    let mut counts = HashMap::<_, usize>::new();
    texts().flat_map(words).for_each(|word| *counts.entry(word).or_default() += 1);
    // Two words that stand nowhere else may be a title or one label.
    let is_pair = |text: &str| {
        let is_known = text.trim_end_matches(DELIMITERS).contains(DELIMITERS)
            || words(text).all(is_numeric)
            || words(text).any(|word| counts[word] > 1)
            || usual_columns(words(text)).is_some();
        is_known && !text.contains('"') && Parting::Pairs.split(text).len() == 2
    };
    if texts().all(is_pair) {
        return vec![Parting::Pairs];
    }
    let is_used = |&delimiter: &char| {
        texts()
            .any(|text| text.contains(delimiter) && bare(text).iter().any(|it| it.1 == delimiter))
    };
    // Blanks part the cells only if nothing else could: a comma may stand only in a number or a title.
    let is_delimited = |text: &str| {
        let is_aligned = text.contains(' ') && words(text).all(is_numeric);
        let is_parted = |(cell, is_loose): (String, bool)| is_loose && !is_numeric(&cell);
        text.contains('\t') && !is_aligned || Parting::Blanks.split(text).into_iter().any(is_parted)
    };
    let titles = usize::from(!is_untitled && records.len() > 1);
    let blanks = (!texts().skip(titles).any(is_delimited)).then_some(Parting::Blanks);
    DELIMITERS.into_iter().filter(is_used).map(Parting::Delimiter).chain(blanks).collect()
}

fn rows(records: &[Row], parting: Parting) -> Vec<Row> {
    let row = |record: &Row| {
        let mut row = record.clone();
        for (cell, is_loose) in parting.split(&record.text) {
            row.loose.extend(is_loose.then(|| cell.clone()));
            row.cells.push(cell);
        }
        row.cells.truncate(row.cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(row)
    };
    let mut rows = Vec::from_iter(records.iter().filter_map(row));
    // A table in a spreadsheet need not begin in the first column.
    let margin = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty());
    let margin = rows.iter().filter_map(margin).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
    rows
}

/// Joins the lines that a quoted cell spans, and cuts off a comment or a dictionary.
fn record<'a>(
    line: usize,
    text: &str,
    rest: &mut impl Iterator<Item = &'a Line<'a>>,
) -> Result<Row, Refusal> {
    let mut record = format!("{text}\0");
    let mut more = rest.take(100);
    let unclosed = || malformed(line, "a quote is never closed");
    let (end, mark) = loop {
        let ends_cells = |&(at, mark): &(usize, char)| match mark {
            '#' => starts_comment(&record[..at], &record[at + 1..]),
            '{' => record[..at].ends_with(is_separator) && record[at..].contains('}'),
            _ => mark == '\0',
        };
        // A line is searched for few remarks, since each test reads all before it.
        let marks = unquoted(&record).filter(|(_, mark)| "#{\0".contains(*mark));
        let end = marks.take(100).find(ends_cells);
        record.pop();
        match end {
            Some(end) => break end,
            None => record.extend(["\n", more.next().ok_or_else(unclosed)?.1, "\0"]),
        }
    };
    if record.contains('\0') {
        return Err(malformed(line, "this is not UTF-8, nor UTF-16 with a byte order mark"));
    }
    record.truncate(end);
    Ok(Row { line, text: record, has_data: mark == '{', ..Row::default() })
}

/// A `#` may also stand in a name, as in `C#` and in `Room #1,Room #2`.
fn starts_comment(before: &str, after: &str) -> bool {
    let has_ends = words(before).nth(1).is_some();
    if !before.ends_with(char::is_whitespace) {
        return has_ends && words(before).all(|word| word.parse::<u64>().is_ok());
    }
    let is_numbered = after.starts_with(char::is_numeric) && before.contains(DELIMITERS);
    after.starts_with([' ', '\t', '\0']) || has_ends && !is_numbered
}
