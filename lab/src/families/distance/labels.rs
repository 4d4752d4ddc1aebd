//! The names of vertices.

use std::fmt;

use super::Graph;
use crate::support::notation::{items, range};

/// Numbers sort by value, and before names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Label<'a> {
    Number(u64),
    Name(&'a str),
}

impl<'a> Label<'a> {
    /// `07` is 7. So is `7.0`, which is how pandas saves a column that has a gap.
    pub(super) fn new(word: &'a str) -> Self {
        word.strip_suffix(".0").unwrap_or(word).parse().map_or(Self::Name(word), Self::Number)
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Whether a word is a number of any kind, such as a weight.
pub(super) fn is_numeric(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit())
        && word.replace(',', ".").parse::<f64>().is_ok()
}

/// What is left of a name without case, blanks, invisible marks and letters that pass for others.
pub(super) fn look(name: &str) -> String {
    if let (Label::Name(_), true, Ok(number)) =
        (Label::new(name), is_numeric(name), name.parse::<f64>())
    {
        return number.to_string();
    }
    let mut look = String::new();
    for character in name.chars().filter(|character| !character.is_whitespace()) {
        match character {
            '\0'..='~' => look.push(character),
            '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => {}
            '\u{2060}'..='\u{2069}' | '\u{FE0F}' => {}
            _ => look.extend(unicode_security::skeleton(character.encode_utf8(&mut [0; 4]))),
        }
    }
    // Single letters are often meant to differ by case.
    if look.chars().nth(1).is_some() { look.to_lowercase() } else { look }
}

impl Graph {
    /// The vertices of a list such as `a,b`, `[0, 4]` or `1..3`, or the first label that names none.
    pub fn listed(&self, list: &str) -> Result<Vec<usize>, String> {
        // A label may itself hold a comma, a bracket or a hyphen.
        if let Some(vertex) = self.vertex(list) {
            return Ok([vertex].into());
        }
        let vertex = |label: &str| self.vertex(label.trim()).ok_or_else(|| String::from(label));
        let mut found = Vec::new();
        for item in items(list) {
            match (vertex(item), range(item, 0)) {
                (Err(_), Ok(numbers)) => {
                    for number in numbers {
                        found.push(vertex(&number.to_string())?);
                    }
                }
                (one, _) => found.push(one?),
            }
        }
        Ok(found)
    }
}

/// A label in text. It is quoted if it could be taken for no placement, or for several.
pub(crate) fn written(label: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-.#+:/".contains(character);
    if label.chars().all(is_plain) && !label.eq_ignore_ascii_case("none") {
        label.into()
    } else {
        format!("{label:?}")
    }
}
