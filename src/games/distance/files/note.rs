//! What a reader says when it has had to choose.

use alloc::string::String;
use alloc::vec::Vec;

/// How a part of a file was read, where it could have been read otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: usize,
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// The option that removes a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Header,
    Format,
}

#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn add(&mut self, line: usize, text: impl Into<String>, remedy: Option<Remedy>) {
        self.0.push(Note { line, text: text.into(), remedy });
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
