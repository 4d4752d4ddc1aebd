//! Splits a file into lines, and lines into cells.

use alloc::string::String;
use alloc::vec::Vec;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::columns::usual_columns;
use super::note::{Doubt, Notes};
use crate::search::{Refusal, invalid};

/// In the order of preference, since a comma may also stand in a name or a number.
const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// The number and the text of a line that is neither empty nor a comment.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) fn lines(text: &str, first: usize) -> Vec<Line<'_>> {
    let text = text.trim_end().trim_end_matches('\u{1A}');
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let is_comment =
        |line: &str| line.is_empty() || ["#", "%", "//"].iter().any(|mark| line.starts_with(mark));
    (first..).zip(lines).filter(|(_, line)| !is_comment(line.trim())).collect()
}

pub(super) struct Row {
    pub(super) line: usize,
    /// Trimmed and unquoted. The last is not empty.
    pub(super) cells: Vec<String>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn text(&self) -> String {
        super::note::excerpt(&self.cells.join(" "))
    }
}

pub(super) struct Cells {
    pub(super) rows: Vec<Row>,
    /// Whether every line is just two words. Each line may then have a separator of its own.
    pub(super) is_plain: bool,
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

impl Cells {
    pub(super) fn new(mut lines: &[Line], notes: &mut Notes) -> Result<Self, Refusal> {
        let named = lines.first().and_then(|(_, line)| {
            let mut rest = line.trim_start_matches(['"', ' ']).strip_prefix("sep=")?.chars();
            rest.next().filter(|delimiter| {
                delimiter.is_ascii() && rest.all(|next| next == '"' || is_separator(next))
            })
        });
        lines = &lines[usize::from(named.is_some())..];
        let mut records = records(lines)?;
        for (_, record) in &mut records {
            *record = with_quoted_tuples(record).unwrap_or(core::mem::take(record));
        }
        remove_remarks(&mut records, notes);
        records.retain(|(_, record)| words(record).next().is_some());

        let is_title = |(_, record): &(usize, String)| !record.contains(DELIMITERS);
        let has_titled_heading = records.first().is_some_and(is_title)
            && records
                .iter()
                .take(4)
                .any(|record| !is_title(record) && usual_columns(words(&record.1)).is_some());
        let is_pair = |record: &str| !record.contains('"') && words(record).count() == 2;
        let is_plain = named.is_none()
            && !has_titled_heading
            && records.iter().all(|(_, record)| is_pair(record));

        let uses = |&delimiter: &char| {
            records
                .iter()
                .filter(|(_, record)| {
                    unquoted(record.trim_end()).any(|(_, next)| next == delimiter)
                })
                .count()
        };
        let likeliest = DELIMITERS.into_iter().rev().max_by_key(uses);
        let delimiter = named
            .or(likeliest.filter(|delimiter| 2 * uses(delimiter) >= records.len()))
            .unwrap_or(' ');
        // No record holds a NUL that matters, so none ends early.
        let mut reader =
            ReaderBuilder::new().delimiter(delimiter as u8).terminator(Terminator::Any(0)).build();
        let row = |(line, record): &(usize, String)| {
            let mut cells = match delimiter {
                _ if is_plain => words(record).map(String::from).collect(),
                ' ' => cells(&mut reader, &record.replace(char::is_whitespace, " ")),
                _ => cells(&mut reader, record),
            };
            cells.retain(|cell| delimiter != ' ' || !["", "--", "->"].contains(&&**cell));
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
            Some(Row { line: *line, cells })
        };
        let mut rows = Vec::from_iter(records.iter().filter_map(row));
        // A table in a spreadsheet need not begin in the first column.
        let margin =
            rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min();
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin.unwrap_or(0))));
        Ok(Self { rows, is_plain })
    }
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

/// Joins the lines that a quoted cell spans.
fn records(lines: &[Line]) -> Result<Vec<(usize, String)>, Refusal> {
    const MOST_LINES: usize = 100;
    // A remark may hold any quotes, so the test stops at one.
    let is_closed = |record: &str| {
        let probe = format!("{record}\0");
        unquoted(&probe).any(|(at, _)| at == record.len() || probe[at..].starts_with(" # "))
    };
    let (mut records, mut lines) = (Vec::new(), lines.iter());
    while let Some(&(number, line)) = lines.next() {
        let (mut record, mut more) = (String::from(line), lines.by_ref().take(MOST_LINES));
        while !is_closed(&record) {
            let Some((_, line)) = more.next() else {
                invalid!(Malformed, "line {number}: a quote is never closed")
            };
            record.extend(["\n", line]);
        }
        if record.contains('\0') {
            invalid!(
                Malformed,
                "line {number}: found binary data; expected UTF-8, or UTF-16 with a byte order mark"
            );
        }
        records.push((number, record));
    }
    Ok(records)
}

/// networkx writes an edge of a grid as `(0, 0) (0, 1)`.
pub(super) fn with_quoted_tuples(record: &str) -> Option<String> {
    let (first, rest) = record.strip_prefix('(')?.split_once(") (")?;
    let (second, rest) = rest.split_once(')')?;
    (first.contains(", ") && !rest.contains('(') && !record.contains('"'))
        .then(|| format!("\"({first})\" \"({second})\"{rest}"))
}

/// Cuts off comments, and the dictionaries of data that networkx writes.
fn remove_remarks(records: &mut [(usize, String)], notes: &mut Notes) {
    let after_gap = |record: &str, mark: char| {
        let is_apart = |at: usize| {
            record[..at]
                .ends_with(|last: char| last.is_whitespace() || mark == '{' && is_separator(last))
        };
        Vec::from_iter(
            unquoted(record).filter(|&(at, next)| next == mark && is_apart(at)).map(|(at, _)| at),
        )
    };
    let is_tight =
        |record: &str, at: usize| record[at + 1..].starts_with(|next: char| !next.is_whitespace());
    // As in `Room #1,Room #2`, where a comment would leave no edge.
    let names_have_hashes = records.iter().any(|(_, record)| {
        after_gap(record, '#').iter().any(|&at| {
            is_tight(record, at)
                && !record[..at].contains(DELIMITERS)
                && record[at..].contains(DELIMITERS)
                && words(&record[..at]).count() == 1
        })
    });
    let mut doubt = None;
    for (line, record) in records {
        let comment = after_gap(record, '#')
            .into_iter()
            .find(|&at| !(names_have_hashes && is_tight(record, at)));
        if comment.is_some_and(|at| {
            record[..at].contains(DELIMITERS) && record[at + 1..].starts_with(char::is_numeric)
        }) {
            doubt = doubt.or(Some(*line));
        }
        let are_numbers = |text: &str| {
            words(text).count() > 1 && words(text).all(|word| word.parse::<u64>().is_ok())
        };
        let after_numbers = record.find('#').filter(|&at| are_numbers(&record[..at]));
        record.truncate(after_numbers.or(comment).unwrap_or(record.len()));
        if record.trim_end().ends_with('}')
            && let Some(&at) = after_gap(record, '{').first()
            && words(&record[..at]).count() > 1
        {
            record.truncate(at);
        }
    }
    doubt.inspect(|&line| {
        notes.add(
            line,
            "# was read as the start of a comment; put a name that holds one in quotes",
            Doubt::Meaning,
        )
    });
}

fn cells(reader: &mut Reader, record: &str) -> Vec<String> {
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
