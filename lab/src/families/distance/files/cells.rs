//! Splits a record into cells. Neither quotes nor brackets are split.

/// In the order of preference, since a comma may also stand in a number.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || DELIMITERS.contains(&character)
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a cell is empty, or is how a program writes a missing value.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "NA", "NaN", "nan", "NULL", "null", "N/A", "#N/A"].contains(&cell)
}

/// The characters that stand outside quotes, with their places.
pub(super) fn unquoted(record: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_inside = false;
    let mut can_open = true;
    record.char_indices().filter(move |&(_, character)| {
        // A quote opens only at the start of a cell, or right after the one that closed.
        let is_quote = character == '"' && (is_inside || can_open);
        is_inside ^= is_quote;
        can_open = is_quote || is_separator(character);
        !is_inside && !is_quote
    })
}

/// The characters that stand outside brackets too, as networkx writes the vertices of a grid like `(0, 1)`.
pub(super) fn bare(record: &str) -> Vec<(usize, char)> {
    let mut kept = Vec::new();
    let mut open = Vec::new();
    for (at, character) in unquoted(record) {
        match character {
            '(' | '[' | '{' => open.push(kept.len()),
            ')' | ']' | '}' => kept.truncate(open.pop().unwrap_or(kept.len())),
            _ => kept.push((at, character)),
        }
    }
    kept
}

/// What parts the cells of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parting {
    Delimiter(char),
    Blanks,
    /// Each line is two words, and has a separator of its own.
    Pairs,
}

impl Parting {
    /// The cells, trimmed and unquoted, each with whether it holds a delimiter that nothing shields.
    pub(super) fn split(self, record: &str) -> Vec<(String, bool)> {
        let parts = |&(_, mark): &(usize, char)| match self {
            Self::Delimiter(delimiter) => mark == delimiter,
            Self::Blanks => mark.is_whitespace(),
            Self::Pairs => is_separator(mark),
        };
        let mut cells = Vec::new();
        let mut start = 0;
        for (end, mark) in bare(record).into_iter().filter(parts).chain([(record.len(), ' ')]) {
            let cell = record[start..end].trim();
            cells.push(match cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
                Some(inside) => (inside.replace("\"\"", "\"").trim().into(), false),
                None => (cell.into(), is_loose(cell)),
            });
            start = end + mark.len_utf8();
        }
        if !matches!(self, Self::Delimiter(_)) {
            cells.retain(|(cell, _): &(String, _)| !cell.is_empty());
            if cells.len() > 2 && ["-", "--", "->"].contains(&&*cells[1].0) {
                cells.remove(1);
            }
        }
        cells
    }
}

/// Whether a delimiter stands outside quotes and brackets.
fn is_loose(text: &str) -> bool {
    text.contains(DELIMITERS) && bare(text).iter().any(|(_, mark)| DELIMITERS.contains(mark))
}
