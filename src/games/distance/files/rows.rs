//! Splits a file into lines, and lines into cells.

use alloc::string::String;
use alloc::vec::Vec;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::heading::usual_columns;
use super::reading::malformed;
use crate::search::Refusal;

/// In the order of preference, since a comma may also stand in a name or a number.
const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// A line's number and text.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) struct File<'a> {
    /// Those that are neither empty nor comments. There is at least one.
    pub(super) lines: Vec<Line<'a>>,
    pub(super) comments: Vec<Line<'a>>,
}

#[derive(Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// Trimmed and unquoted. The last is not empty.
    pub(super) cells: Vec<String>,
    pub(super) has_quotes: bool,
    /// Whether it ended with a dictionary of data, as networkx writes them.
    pub(super) has_data: bool,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn numbers(&self) -> Option<Vec<usize>> {
        self.filled().map(|cell| cell.parse().ok()).collect()
    }
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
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

    pub(super) fn rows(&self) -> Result<Vec<Row>, Refusal> {
        let named = self.lines[0].1.trim_start_matches(['"', ' ']).strip_prefix("sep=");
        let named = named.and_then(|rest| rest.chars().next()).filter(char::is_ascii);
        let mut records = Vec::new();
        let mut lines = self.lines[usize::from(named.is_some())..].iter();
        // NumPy writes a heading as a comment. It matters if the ends are not the first columns.
        let above = self.comments.iter().rfind(|(line, _)| *line < self.lines[0].0);
        if let Some(&(line, comment)) = above
            && let names = comment.trim_start_matches(['#', '%', ' '])
            && words(names).count() == words(self.lines[0].1).count()
            && usual_columns(words(names)).is_some_and(|([a, b], _)| a.max(b) > 1)
        {
            records.push((Row { line, ..Row::default() }, names.into()));
        }
        while let Some(&(line, text)) = lines.next() {
            records.push(record(line, text, &mut lines)?);
        }
        records.retain(|(_, record)| words(record).next().is_some());
        let delimiter = named.or_else(|| delimiter(&records));
        // No record holds a NUL, so none ends early.
        let (mut builder, byte) = (ReaderBuilder::new(), delimiter.unwrap_or(' ') as u8);
        let mut reader = builder.delimiter(byte).terminator(Terminator::Any(0)).build();
        let row = |(row, record): (Row, String)| {
            let mut cells = match delimiter {
                None => words(&record).map(String::from).collect(),
                Some(' ') => split_at_blanks(&mut reader, &record),
                Some(_) => split(&mut reader, &record),
            };
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
            Some(Row { cells, ..row })
        };
        let mut rows = Vec::from_iter(records.into_iter().filter_map(row));
        // A table in a spreadsheet need not begin in the first column.
        let margin = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty());
        let margin = rows.iter().filter_map(margin).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
        Ok(rows)
    }
}

/// What parts the cells. With none, each line is two words, and may have a separator of its own.
fn delimiter(records: &[(Row, String)]) -> Option<char> {
    let first = records.iter().position(|(_, record)| record.contains(DELIMITERS));
    let has_title =
        first.is_some_and(|at| at > 0 && usual_columns(words(&records[at].1)).is_some());
    let is_pair = |(_, record): &(Row, String)| !record.contains('"') && words(record).count() == 2;
    if !has_title && records.iter().all(is_pair) {
        return None;
    }
    let uses = |&delimiter: &char| {
        let holds = |record: &str| unquoted(record.trim_end()).any(|(_, next)| next == delimiter);
        records.iter().filter(|(_, record)| holds(record)).count()
    };
    let likeliest = DELIMITERS.into_iter().rev().max_by_key(uses);
    likeliest.filter(|delimiter| 2 * uses(delimiter) >= records.len()).or(Some(' '))
}

/// The characters that stand outside quotes, with their places.
fn unquoted(record: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut is_inside, mut can_open) = (false, true);
    record.char_indices().filter(move |&(_, character)| {
        // A quote opens only at the start of a cell, or right after the one that closed.
        let is_quote = character == '"' && (is_inside || can_open);
        is_inside ^= is_quote;
        can_open = is_quote || is_separator(character) || character == '|';
        !is_inside && !is_quote
    })
}

/// Joins the lines that a quoted cell spans, and cuts off a comment or a dictionary.
fn record<'a>(
    line: usize,
    text: &str,
    rest: &mut impl Iterator<Item = &'a Line<'a>>,
) -> Result<(Row, String), Refusal> {
    let (mut record, mut more) = (format!("{text}\0"), rest.take(100));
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
    let row = Row { line, has_quotes: record.contains('"'), has_data: mark == '{', cells: vec![] };
    let record = if row.has_quotes { record } else { with_quoted_tuples(&record) };
    Ok((row, record))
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

/// networkx writes the vertices of a grid like `(0, 1)`.
fn with_quoted_tuples(record: &str) -> String {
    let (mut text, mut depth, mut start) = (String::new(), 0_usize, 0);
    for (at, character) in record.char_indices() {
        if character == '(' && depth == 0 {
            start = text.len();
        }
        text.push(character);
        depth += usize::from(character == '(');
        if character == ')' && depth > 0 {
            depth -= 1;
            let is_apart = !text[..start].ends_with(|last| !is_separator(last))
                && !record[at + 1..].starts_with(|next| !is_separator(next));
            if depth == 0 && is_apart && text[start..].contains(',') {
                text.insert(start, '"');
                text.push('"');
            }
        }
    }
    text
}

fn split_at_blanks(reader: &mut Reader, record: &str) -> Vec<String> {
    let mut cells = split(reader, &record.replace(char::is_whitespace, " "));
    cells.retain(|cell| !cell.is_empty());
    if cells.len() > 2 && ["-", "--", "->"].contains(&&*cells[1]) {
        cells.remove(1);
    }
    cells
}

fn split(reader: &mut Reader, record: &str) -> Vec<String> {
    reader.reset();
    let (mut input, mut buffer) = (record.as_bytes(), vec![0; record.len() + 1]);
    let (mut cells, mut length) = (Vec::new(), 0);
    loop {
        let (result, read, written) = reader.read_field(input, &mut buffer[length..]);
        (input, length) = (&input[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                let cell = String::from_utf8_lossy(&buffer[..core::mem::take(&mut length)]);
                // After a space, the reader has taken a quote for part of the cell.
                let padded = cell
                    .strip_prefix(' ')
                    .and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
                cells.push(padded.unwrap_or(&cell).trim().into());
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
        }
    }
}
