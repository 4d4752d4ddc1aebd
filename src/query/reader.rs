//! The checked reader: finds the numbers in text as people save it, a byte at a time.

use core::{fmt, mem};

use super::class::{Class, classify, starts_title};
use super::decode::{Ascii, Decoder, Symbol};
use super::error::{InputError, Reason};
use super::excerpt::Excerpt;
use super::limits::{self, MAX_TITLE_LENGTH, MAX_TITLES};

/// A number that is built from its decimal digits.
pub trait Numeral: Default {
    /// The most digits, padding included. It stops an endless token.
    const MAX_DIGITS: usize;

    /// Appends a digit, or returns false and stays as it is if the number would be too large.
    fn push(&mut self, digit: u8) -> bool;

    /// The number, if it is below 2^64.
    fn to_u64(&self) -> Option<u64>;
}

impl Numeral for u64 {
    const MAX_DIGITS: usize = 4096;

    #[inline]
    fn push(&mut self, digit: u8) -> bool {
        let digit = u64::from(digit);
        let most = u64::MAX / 10;
        let fits = *self < most || *self == most && digit <= u64::MAX % 10;
        if fits {
            *self = *self * 10 + digit;
        }
        fits
    }

    fn to_u64(&self) -> Option<u64> {
        Some(*self)
    }
}

/// A number, and where it stood.
#[derive(Clone, Copy, Default)]
pub struct Token<N> {
    pub value: N,
    pub(super) line: u64,
    pub(super) text: Excerpt,
    digits: usize,
}

impl<N> Token<N> {
    /// Adds a digit, or says why not and stays as it is.
    #[inline(always)]
    fn append(&mut self, symbol: Symbol, digit: u8) -> Result<(), Reason>
    where
        N: Numeral,
    {
        if self.digits == N::MAX_DIGITS {
            return Err(Reason::TooLong { limit: N::MAX_DIGITS });
        }
        if !self.value.push(digit) {
            return Err(Reason::TooLarge);
        }
        self.digits += 1;
        self.text.push(symbol);
        Ok(())
    }

    /// The same token, whose value is kept only if it is below 2^64.
    pub(super) fn to_number(&self) -> Token<Option<u64>>
    where
        N: Numeral,
    {
        Token { value: self.value.to_u64(), line: self.line, text: self.text, digits: self.digits }
    }

    pub(super) fn error(&self, reason: Reason) -> InputError {
        InputError { line: self.line, found: self.text, reason }
    }
}

/// The title lines before the first number. It prints as a note on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Titles {
    count: u32,
    first: u64,
    last: u64,
}

impl fmt::Display for Titles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 1, first, .. } => write!(f, "skipped line {first} as a title"),
            Self { first, last, .. } => write!(f, "skipped line {first} to line {last} as titles"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)] // A plain tag is quicker to test than one packed into the reason.
enum State {
    Between,
    Title {
        length: usize,
    },
    Number,
    /// A mark has followed the number, which is whole unless thousands come next.
    Marked(char),
    /// Ctrl-Z has followed a digit. It is the end, unless it cuts a number in two.
    Ending,
    Ended,
    /// The token is wrong, and is read on only to quote it.
    Refused(Reason),
}

/// Finds numbers in a stream of bytes. How the stream is split makes no difference.
pub struct Reader<N> {
    /// Whether only the contest's own layout is allowed.
    is_strict: bool,
    decoder: Decoder,
    state: State,
    token: Token<N>,
    /// A number and the mark after it, held back until it is clear that no thousands follow.
    held: Option<(Token<N>, char)>,
    line: u64,
    /// The length of the run of CRs just read. With an LF after it, the run is one line end.
    returns: u64,
    titles: Option<Titles>,
    is_first_number: bool,
}

/// Receives each number, and may take its value or refuse it.
pub trait Sink<N>: FnMut(&mut Token<N>) -> Result<(), InputError> {}
impl<N, F: FnMut(&mut Token<N>) -> Result<(), InputError>> Sink<N> for F {}

impl<N: Numeral> Reader<N> {
    pub fn new(is_strict: bool) -> Self {
        Self {
            is_strict,
            decoder: Decoder::default(),
            state: State::Between,
            token: Token::default(),
            held: None,
            line: 1,
            returns: 0,
            titles: None,
            is_first_number: true,
        }
    }

    /// Reads the next piece of the input, and gives `sink` the numbers that it completes.
    #[inline(never)]
    pub fn feed(&mut self, mut bytes: &[u8], sink: &mut impl Sink<N>) -> Result<(), InputError> {
        while let Some(&byte) = bytes.split_off_first() {
            self.push(byte, sink)?;
            // Within a number, a further digit changes nothing but the token.
            if matches!(self.state, State::Number) && self.held.is_none() && !self.is_strict {
                self.decoder.take_digits(&mut bytes, |digit| {
                    self.token.append(Symbol::Char(digit.into()), digit - b'0').is_ok()
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, byte: u8, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        // Each of the commonest symbols gets its own copy of `read`, from which the compiler drops
        // all the other cases.
        match self.decoder.push_ascii(byte) {
            Ascii::Whole(digit @ b'0'..=b'9') => self.read(Symbol::Char(digit.into()), sink),
            Ascii::Whole(b'\n') => self.read(Symbol::Char('\n'), sink),
            Ascii::Whole(b'\r') => self.read(Symbol::Char('\r'), sink),
            Ascii::Whole(b' ') => self.read(Symbol::Char(' '), sink),
            Ascii::Whole(b',') => self.read(Symbol::Char(','), sink),
            Ascii::Whole(other) => self.read_any(Symbol::Char(other.into()), sink),
            Ascii::Half => Ok(()),
            Ascii::No => self
                .decoder
                .push(byte)
                .into_iter()
                .flatten()
                .try_for_each(|symbol| self.read_any(symbol, sink)),
        }
    }

    /// Reads the end of the input.
    pub fn finish(&mut self, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        if let Some(symbol) = self.decoder.finish() {
            self.read_any(symbol, sink)?;
        }
        if self.is_strict && self.state == State::Number {
            return Err(self.token.error(Reason::NoLineEnd { limits: "" }));
        }
        if self.is_between() { Ok(()) } else { self.end_token(sink) }
    }

    #[inline(never)]
    fn end_token(&mut self, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        self.step(Symbol::Char('\n'), Class::LineEnd, sink)
    }

    fn is_between(&self) -> bool {
        matches!(self.state, State::Between) && self.held.is_none()
    }

    /// The titles that have been skipped.
    pub fn titles(&self) -> Option<Titles> {
        self.titles
    }

    /// Whether Ctrl-Z has ended the input.
    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended)
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// Whether it stands between two numbers, so that plain ones may be read by other means.
    pub(super) fn is_idle(&self) -> bool {
        self.is_between() && self.decoder.passes_ascii() && self.may_skip()
    }

    pub(super) fn may_skip(&self) -> bool {
        !self.is_strict && !self.decoder.is_utf16()
    }

    pub(super) fn returns(&self) -> u64 {
        self.returns
    }

    /// Accounts for what was read by other means.
    pub(super) fn skip(&mut self, lines: i64, returns: u64) {
        (self.line, self.returns) = (self.line.wrapping_add_signed(lines), returns);
    }

    #[inline(never)]
    fn read_any(&mut self, symbol: Symbol, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        self.read(symbol, sink)
    }

    #[inline(always)]
    fn read(&mut self, symbol: Symbol, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        let class = classify(symbol);
        if self.is_strict && self.breaks_layout(symbol) {
            return self.refuse(symbol, class, Reason::StrictLayout { limits: "" });
        }
        if class == Class::Invisible || self.has_ended() {
            return Ok(());
        }
        self.step(symbol, class, sink)?;
        let returns = mem::take(&mut self.returns);
        match symbol {
            Symbol::Char('\r') => (self.line, self.returns) = (self.line + 1, returns + 1),
            Symbol::Char('\n') => self.line = self.line - returns + 1,
            _ => self.line += u64::from(class == Class::LineEnd),
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn breaks_layout(&self, symbol: Symbol) -> bool {
        !matches!(self.state, State::Refused(_))
            && !limits::strict_admits(symbol, self.token.text.as_bytes(), self.is_first_number)
    }

    #[inline(always)]
    fn step(
        &mut self,
        symbol: Symbol,
        class: Class,
        sink: &mut impl Sink<N>,
    ) -> Result<(), InputError> {
        if self.held.is_some() {
            self.settle_held(matches!(class, Class::Digit(_)), sink)?;
        }
        match (self.state, class) {
            (State::Marked(mark), Class::Digit(_)) => {
                (self.state, self.held) =
                    (State::Between, Some((mem::take(&mut self.token), mark)));
            }
            (State::Marked(_), _) => self.release(sink)?,
            _ => {}
        }
        match (self.state, class) {
            (State::Ended | State::Marked(_), _)
            | (State::Between, Class::LineEnd | Class::Gap | Class::Mark(_)) => {}
            (State::Between | State::Title { .. }, Class::CtrlZ) => self.state = State::Ended,
            (State::Title { .. }, Class::LineEnd) => {
                (self.state, self.token) = (State::Between, Token::default());
            }
            (State::Title { length }, _) => return self.continue_title(symbol, class, length),
            (State::Between, Class::Stray(_)) if self.is_first_number && starts_title(symbol) => {
                return self.start_title(symbol, class);
            }
            (State::Between, Class::Plus) => self.start_or_continue(symbol, State::Number),
            (State::Between | State::Number, Class::Digit(digit)) => {
                if let Err(reason) = self.token.append(symbol, digit) {
                    return self.refuse(symbol, class, reason);
                }
                (self.state, self.token.line) = (State::Number, self.line);
            }
            (State::Refused(reason), Class::LineEnd | Class::Gap) => {
                return Err(self.token.error(reason));
            }
            (State::Refused(reason), _)
            | (State::Between | State::Number, Class::Stray(reason)) => {
                return self.refuse(symbol, class, reason);
            }
            (State::Number, _) if self.token.digits == 0 => {
                return Err(self.token.error(Reason::Word));
            }
            (State::Number, Class::CtrlZ) => self.state = State::Ending,
            (State::Number, Class::LineEnd | Class::Gap | Class::Mark(_)) => {
                let is_k = mem::take(&mut self.is_first_number);
                match class {
                    Class::Mark(mark) if !is_k => self.state = State::Marked(mark),
                    _ => self.release(sink)?,
                }
            }
            (State::Ending, Class::Digit(_)) => {
                return self.refuse(Symbol::Char('\u{1A}'), Class::CtrlZ, Reason::Binary);
            }
            (State::Ending, _) => {
                self.state = State::Ended;
                sink(&mut self.token)?;
            }
            (State::Between | State::Number, _) => return self.refuse(symbol, class, Reason::Word),
        }
        Ok(())
    }

    #[inline(always)]
    fn release(&mut self, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        sink(&mut self.token)?;
        (self.state, self.token) = (State::Between, Token::default());
        Ok(())
    }

    #[inline(always)]
    fn start_or_continue(&mut self, symbol: Symbol, state: State) {
        self.token.line = self.line;
        self.token.text.push(symbol);
        self.state = state;
    }

    /// Releases the held number, unless exactly three digits follow its mark or yet may.
    #[inline(never)]
    fn settle_held(
        &mut self,
        digit_follows: bool,
        sink: &mut impl Sink<N>,
    ) -> Result<(), InputError> {
        let Some((held, mark)) = &mut self.held else { return Ok(()) };
        match (digit_follows, self.token.digits) {
            (true, ..3) => return Ok(()),
            (true, _) | (false, ..3) => sink(held)?,
            _ => {
                held.text.push(Symbol::Char(*mark));
                held.text.extend(self.token.text.as_bytes());
                (self.state, self.token) = (State::Refused(Reason::Thousands), mem::take(held));
            }
        }
        self.held = None;
        Ok(())
    }

    fn start_title(&mut self, symbol: Symbol, class: Class) -> Result<(), InputError> {
        let titles = self.titles.get_or_insert(Titles { count: 0, first: self.line, last: 0 });
        if titles.count == MAX_TITLES {
            return self.refuse(symbol, class, Reason::TooManyTitles);
        }
        titles.count += 1;
        titles.last = self.line;
        self.continue_title(symbol, class, 0)
    }

    #[inline(never)]
    fn continue_title(
        &mut self,
        symbol: Symbol,
        class: Class,
        length: usize,
    ) -> Result<(), InputError> {
        // Bytes that are not UTF-8 may pass: titles come in every legacy encoding.
        if class == Class::Stray(Reason::Binary) && matches!(symbol, Symbol::Char(_)) {
            return self.refuse(symbol, class, Reason::Binary);
        }
        if length == MAX_TITLE_LENGTH {
            return self.refuse(symbol, class, Reason::TitleTooLong);
        }
        self.start_or_continue(symbol, State::Title { length: length + 1 });
        Ok(())
    }

    /// Adds `symbol` to a wrong token, and fails as soon as there is no more worth quoting.
    #[cold]
    #[inline(never)]
    fn refuse(&mut self, symbol: Symbol, class: Class, reason: Reason) -> Result<(), InputError> {
        self.start_or_continue(symbol, State::Refused(reason));
        let is_last = matches!(
            class,
            Class::LineEnd
                | Class::Gap
                | Class::Invisible
                | Class::CtrlZ
                | Class::Stray(Reason::Binary)
        );
        if is_last || self.token.text.is_cut() { Err(self.token.error(reason)) } else { Ok(()) }
    }
}
