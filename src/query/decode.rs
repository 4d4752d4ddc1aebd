//! Turns bytes into characters: UTF-8, or UTF-16 after a byte order mark.

/// One unit of decoded input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Char(char),
    /// The first byte of a sequence that is no character.
    Byte(u8),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Undecided,
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Encoding,
    /// The start of a character that is not complete yet.
    held: [u8; 4],
    len: usize,
}

impl Decoder {
    /// Whether an ASCII byte would now stand for itself.
    #[inline]
    pub(super) fn passes_ascii(&self) -> bool {
        self.encoding == Encoding::Utf8 && self.len == 0
    }

    /// The symbols that `byte` completes: two when it both breaks a sequence and stands alone.
    pub(super) fn push(&mut self, byte: u8) -> [Option<Symbol>; 2] {
        self.held[self.len] = byte;
        self.len += 1;
        if self.encoding == Encoding::Undecided {
            self.encoding = match self.held[..self.len] {
                [0xFE | 0xFF] => return [None; 2],
                [0xFE, 0xFF] => Encoding::Utf16 { big_endian: true },
                [0xFF, 0xFE] => Encoding::Utf16 { big_endian: false },
                _ => Encoding::Utf8,
            };
        }
        if let Encoding::Utf16 { big_endian } = self.encoding {
            return [self.utf16(big_endian), None];
        }
        match core::str::from_utf8(&self.held[..self.len]) {
            Ok(text) => {
                self.len = 0;
                [text.chars().next().map(Symbol::Char), None]
            }
            Err(error) if error.error_len().is_none() => [None; 2],
            Err(_) if self.len == 1 => [self.finish(), None],
            Err(_) => [self.finish(), self.push(byte)[0]],
        }
    }

    fn utf16(&mut self, big_endian: bool) -> Option<Symbol> {
        let (units, []) = self.held[..self.len].as_chunks() else { return None };
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        match char::decode_utf16(units.iter().copied().map(unit)).next()? {
            Ok(character) => {
                self.len = 0;
                Some(Symbol::Char(character))
            }
            Err(error) if self.len == 2 && error.unpaired_surrogate() < 0xDC00 => None,
            // An unpaired surrogate is never text, so it counts as binary data even in a title.
            Err(_) => self.finish().map(|_| Symbol::Char('\0')),
        }
    }

    /// Gives up on the character that is not complete, if there is one.
    pub(super) fn finish(&mut self) -> Option<Symbol> {
        (core::mem::take(&mut self.len) > 0).then_some(Symbol::Byte(self.held[0]))
    }
}

/// The characters of a whole text, with U+FFFD for what is none.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    let mut decoder = Decoder::default();
    let symbols = bytes.iter().map(Some).chain([None]).flat_map(move |byte| match byte {
        Some(&byte) => decoder.push(byte),
        None => [decoder.finish(), None],
    });
    symbols.flatten().map(|symbol| match symbol {
        Symbol::Char(character) => character,
        Symbol::Byte(_) => char::REPLACEMENT_CHARACTER,
    })
}
