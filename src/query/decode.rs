//! Turns bytes into characters: UTF-8, or UTF-16 after a byte order mark.

/// One unit of decoded input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Char(char),
    /// The first byte of a sequence that is no character.
    Byte(u8),
}

/// What a byte was to ASCII text.
pub(super) enum Ascii {
    Whole(u8),
    /// The first byte of two.
    Half,
    /// The byte was not taken.
    No,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)] // A plain tag is quicker to test.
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

    pub(super) fn is_utf16(&self) -> bool {
        matches!(self.encoding, Encoding::Utf16 { .. })
    }

    /// Takes `byte` if it may be part of an ASCII character, as nearly all input is.
    #[inline(always)]
    pub(super) fn push_ascii(&mut self, byte: u8) -> Ascii {
        let Encoding::Utf16 { big_endian } = self.encoding else {
            if self.len > 0 || !byte.is_ascii() {
                return Ascii::No;
            }
            self.encoding = Encoding::Utf8;
            return Ascii::Whole(byte);
        };
        let (high, low) = if big_endian { (self.held[0], byte) } else { (byte, self.held[0]) };
        match self.len {
            0 => {
                (self.held[0], self.len) = (byte, 1);
                Ascii::Half
            }
            1 if high == 0 && low.is_ascii() => {
                self.len = 0;
                Ascii::Whole(low)
            }
            _ => Ascii::No,
        }
    }

    /// Takes ASCII digits off the front of `bytes`, for as long as they are wanted.
    #[inline(always)]
    pub(super) fn take_digits(&self, bytes: &mut &[u8], mut wants: impl FnMut(u8) -> bool) {
        let mut takes = |byte: u8| byte.is_ascii_digit() && wants(byte);
        let taken = match self.encoding {
            _ if self.len > 0 => 0,
            Encoding::Undecided => 0,
            Encoding::Utf8 => bytes.iter().take_while(|&&byte| takes(byte)).count(),
            Encoding::Utf16 { big_endian } => {
                let (high, low) = if big_endian { (0, 1) } else { (1, 0) };
                let units = bytes.as_chunks::<2>().0.iter();
                2 * units.take_while(|unit| unit[high] == 0 && takes(unit[low])).count()
            }
        };
        *bytes = &bytes[taken..];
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
