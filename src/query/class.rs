//! What each symbol is to the checked reader.

use super::decode::Symbol;
use super::error::Reason;

/// The part that a symbol plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Digit(u8),
    Plus,
    LineEnd,
    Gap,
    /// A gap that people also put between thousands.
    Mark(char),
    /// Takes no room on the page, so it takes none here.
    Invisible,
    CtrlZ,
    Stray(Reason),
}

#[inline(always)]
pub(super) fn classify(symbol: Symbol) -> Class {
    let Symbol::Char(character) = symbol else { return Class::Stray(Reason::Binary) };
    match character {
        '0'..='9' => Class::Digit(character as u8 - b'0'),
        '０'..='９' => Class::Digit((character as u32 - '０' as u32) as u8),
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Class::LineEnd,
        ',' | '，' | '\u{A0}' | '\u{2006}'..='\u{200A}' | '\u{202F}' => Class::Mark(character),
        ';' | '；' | '、' => Class::Gap,
        '\u{FEFF}' | '\u{200B}' | '\u{2060}' => Class::Invisible,
        // Direction marks, but for the override that would show the digits in reverse.
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202D}' | '\u{2066}'..='\u{2069}' => {
            Class::Invisible
        }
        '\u{1A}' => Class::CtrlZ,
        '+' | '＋' => Class::Plus,
        '-' | '−' | '－' => Class::Stray(Reason::Negative),
        '.' | '．' => Class::Stray(Reason::Fraction),
        _ if character.is_whitespace() => Class::Gap,
        _ if character.is_control() => Class::Stray(Reason::Binary),
        _ => Class::Stray(Reason::Word),
    }
}

pub(super) fn starts_title(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Char(first) if first == '#' || first.is_alphabetic())
}
