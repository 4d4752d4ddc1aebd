//! Input as a message quotes it: short, and safe to print.

use core::fmt::{self, Write};

use super::decode::Symbol;

/// The most bytes of a name that a message shows.
const MAX_SHOWN: usize = 150;

/// Prints bytes on one short line, with escapes for what is invisible or not UTF-8.
pub struct Escaped<'a>(pub &'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.0.split_at(self.0.len().min(MAX_SHOWN));
        for chunk in shown.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    ' '..='~' => f.write_char(character)?,
                    _ => character.escape_debug().fmt(f)?,
                }
            }
            chunk.invalid().escape_ascii().fmt(f)?;
        }
        f.write_str(if rest.is_empty() { "" } else { "..." })
    }
}

/// The start of a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Excerpt {
    bytes: [u8; 30],
    len: u8,
    is_cut: bool,
}

impl Excerpt {
    #[inline(always)]
    pub(super) fn push(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Char(ascii @ ..='\x7F') => self.extend(&[ascii as u8]),
            Symbol::Char(other) => self.push_wide(other),
            Symbol::Byte(byte) => self.extend(&[byte]),
        }
    }

    #[cold]
    #[inline(never)]
    fn push_wide(&mut self, character: char) {
        self.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        match self.bytes.get_mut(self.len.into()..usize::from(self.len) + bytes.len()) {
            Some(room) if !self.is_cut => {
                room.copy_from_slice(bytes);
                self.len += bytes.len() as u8;
            }
            _ => self.is_cut = true,
        }
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    pub(super) fn is_cut(&self) -> bool {
        self.is_cut
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}{}'", Escaped(self.as_bytes()), if self.is_cut { "..." } else { "" })
    }
}
