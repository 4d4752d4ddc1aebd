//! Splits a line into its cells.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Where a line has several of these, the first parts its cells.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The text with ASCII for its full-width digits and marks, and without what is invisible.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let plain = |character| match character {
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32),
        '、' => Some(';'),
        '\u{3000}' => Some(' '),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{FEFF}' | '\u{200B}' | '\u{2060}' => None,
        // Direction marks, but for the override that would show the digits in reverse.
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202D}' | '\u{2066}'..='\u{2069}' => {
            None
        }
        other => Some(other),
    };
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain).collect() }
}

/// The line without its comment, and without the Ctrl-Z that ends a DOS file.
pub(super) fn without_comment(line: &str) -> &str {
    let is_comment = |&(at, _): &(usize, &str)| {
        let (before, rest) = (&line[..at], &line[at + 1..]);
        let cell = rest.split(DELIMITERS).next().unwrap_or_default().trim_end();
        let is_in_a_row = line.contains(DELIMITERS);
        // Spreadsheets write errors like #N/A, #NV or #####, and people label rows like #1.
        let is_value = !cell.contains(|it: char| it.is_whitespace() || it.is_lowercase())
            && (cell.contains(char::is_uppercase) || is_in_a_row && !cell.is_empty());
        let names_a_column = at == 0 && rest.starts_with(DELIMITERS);
        !is_value && !names_a_column && !before.ends_with(['"', '#'])
    };
    let end = line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at);
    line[..end].trim_end_matches('\u{1A}')
}

/// The row without the brackets of a tuple or a list.
pub(super) fn without_brackets(row: &str) -> &str {
    let inside = |(open, close)| row.trim().strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']')].into_iter().find_map(inside).unwrap_or(row)
}

/// What parts the cells, unless that is spaces.
pub(super) fn delimiter(row: &str) -> Option<char> {
    let unquoted = || row.trim().split('"').step_by(2);
    DELIMITERS.into_iter().find(|&mark| unquoted().any(|part| part.contains(mark)))
}

/// The number of cells, with the empty ones at the end.
pub(super) fn full_width(row: &str) -> usize {
    let marks = |mark| row.split('"').step_by(2).map(|part| part.matches(mark).count()).sum();
    delimiter(row).map_or(0, marks) + 1
}

/// The cells, without their quotes and their padding. Empty ones at the end are dropped.
pub(super) fn cells(row: &str) -> Vec<Cow<'_, str>> {
    let delimiter = delimiter(row);
    let mut cells: Vec<Cow<str>> = match delimiter {
        _ if row.contains('"') => quoted_cells(row, delimiter.unwrap_or(' ')),
        Some(mark) => row.split(mark).map(|cell| cell.trim().into()).collect(),
        None => row.split_whitespace().map(Cow::from).collect(),
    };
    if delimiter.is_none() {
        cells.retain(|cell| !cell.is_empty());
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn quoted_cells(row: &str, delimiter: char) -> Vec<Cow<'static, str>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let row = format!("{row}\n");
    let mut rest = row.as_bytes();
    let mut cell = vec![0; row.len()];
    let mut cells = Vec::new();
    loop {
        // A quote may follow a space, as in `"3", "5"`.
        let (result, read, length) = reader.read_field(skip_spaces(&mut rest), &mut cell);
        rest = &rest[read..];
        cells.push(String::from(String::from_utf8_lossy(&cell[..length]).trim()).into());
        if result != (ReadFieldResult::Field { record_end: false }) {
            return cells;
        }
    }
}

fn skip_spaces<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    while let [b' ', rest @ ..] = bytes {
        *bytes = rest;
    }
    bytes
}
