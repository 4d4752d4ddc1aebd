//! Small pieces of text for people.
#![allow(missing_docs)]

use std::fmt::{Display, Write};
use std::mem::replace;

/// The most items that a list in a sentence spells out.
pub const MAX_LISTED: usize = 24;

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    let mut before = "";
    for item in items {
        append(&mut text, replace(&mut before, separator), &item);
    }
    text
}

fn append(text: &mut String, separator: &str, item: &dyn Display) {
    text.push_str(separator);
    write!(text, "{item}").expect("a string takes any text");
}

/// A name such as `node-kayles` as a title.
pub(crate) fn titled(name: &str) -> String {
    joined(name.split('-').map(capital), " ")
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The moves with spaces between, or `0` if there is none.
pub fn answer_line(moves: &[impl Display]) -> String {
    if moves.is_empty() { "0".into() } else { joined(moves, " ") }
}

/// Like "1, 2 or 3". A long list ends with "...".
pub fn list<T: Display>(items: &[T], conjunction: &str) -> String {
    match items {
        [] | [_] => joined(items, ""),
        _ if items.len() > MAX_LISTED => joined(&items[..MAX_LISTED], ", ") + ", ...",
        [most @ .., last] => format!("{} {conjunction} {last}", joined(most, ", ")),
    }
}

/// At most `most` characters of the text, and "..." if there were more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.into(),
    }
}

/// The text with escapes for what could move a terminal's cursor, reorder a line or break XML.
pub fn printable(text: &str) -> String {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let escaped = |character: char| {
        if is_unsafe(character) {
            character.escape_debug().collect()
        } else {
            String::from(character)
        }
    };
    text.chars().map(escaped).collect()
}

/// Text that stays text inside XML or HTML, in an attribute too.
pub fn escaped_markup(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.iter().fold(printable(text), |text, (mark, entity)| text.replace(*mark, entity))
}
