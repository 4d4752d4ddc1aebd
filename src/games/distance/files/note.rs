//! What a reader says when it has had to choose.

use alloc::string::String;
use alloc::vec::Vec;

/// How a part of a file was read, where it could have been read otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: usize,
    pub text: String,
    pub doubt: Doubt,
}

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Whether the first line is an edge.
    FirstLine,
    Format,
    /// The edges are not as the format has them.
    Data,
    /// The edges are well formed, but a comment or a label may mean more than was read.
    Meaning,
}

#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn add(&mut self, line: usize, text: impl Into<String>, doubt: Doubt) {
        self.0.push(Note { line, text: text.into(), doubt });
    }
}

/// The start of some text from a file, safe to print.
pub(super) fn excerpt(text: &str) -> String {
    let escaped = |character: char| match character {
        ' '..='~' => String::from(character),
        _ => character.escape_debug().collect(),
    };
    text.chars().take(40).map(escaped).collect()
}
