//! The checked reader: finds the numbers in text as people save it, a byte at a time.

use core::{fmt, mem};

use super::decode::{Decoder, Symbol};
use super::error::{InputError, Reason};
use super::excerpt::Excerpt;
use super::limits::{self, MAX_TITLE_LENGTH, MAX_TITLES};

/// A number that is built from its decimal digits.
pub trait Numeral: Default {
    /// The most digits, padding included. It stops an endless token.
    const MAX_DIGITS: usize;

    /// Appends a digit, or returns false if the number would be too large.
    fn push(&mut self, digit: u8) -> bool;

    /// The number, if it is below 2^64.
    fn to_u64(&self) -> Option<u64>;
}

impl Numeral for u64 {
    const MAX_DIGITS: usize = 4096;

    #[inline]
    fn push(&mut self, digit: u8) -> bool {
        let next = self.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
        next.map(|next| *self = next).is_some()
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
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The number of digits, leading zeros included.
    pub fn digits(&self) -> usize {
        self.digits
    }

    pub(super) fn with_value<M>(&self, value: M) -> Token<M> {
        Token { value, line: self.line, text: self.text, digits: self.digits }
    }

    pub(super) fn error(&self, reason: Reason) -> InputError {
        InputError { line: self.line, found: self.text, reason }
    }
}

/// What an input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Piles alone.
    Piles,
    /// `k q`, then piles.
    Queries,
    /// `k q`, then piles, in the contest's own layout.
    Strict,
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

/// The part that a symbol plays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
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

#[inline]
fn classify(symbol: Symbol) -> Class {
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Between,
    Title {
        length: usize,
    },
    Number,
    /// Ctrl-Z has followed a digit. It is the end, unless it cuts a number in two.
    Ending,
    Ended,
    /// The token is wrong, and is read on only to quote it.
    Refused(Reason),
}

/// Finds numbers in a stream of bytes. How the stream is split makes no difference.
pub struct Reader<N> {
    dialect: Dialect,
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

/// Receives each number, and may refuse it.
pub trait Sink<N>: FnMut(Token<N>) -> Result<(), InputError> {}
impl<N, F: FnMut(Token<N>) -> Result<(), InputError>> Sink<N> for F {}

impl<N: Numeral> Reader<N> {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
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

    /// Reads one byte, and gives `sink` the numbers that it completes.
    #[inline]
    pub fn push(&mut self, byte: u8, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        if byte.is_ascii() && self.decoder.passes_ascii() {
            return self.read(Symbol::Char(byte.into()), sink);
        }
        self.decoder.push(byte).into_iter().flatten().try_for_each(|symbol| self.read(symbol, sink))
    }

    /// Reads the end of the input.
    pub fn finish(&mut self, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        if let Some(symbol) = self.decoder.finish() {
            self.read(symbol, sink)?;
        }
        if self.dialect == Dialect::Strict && self.state == State::Number {
            return Err(self.token.error(Reason::StrictLayout { limits: "" }));
        }
        self.step(Symbol::Char('\n'), Class::LineEnd, sink)
    }

    /// The titles that have been skipped.
    pub fn titles(&self) -> Option<Titles> {
        self.titles
    }

    /// Whether Ctrl-Z has ended the input.
    pub fn has_ended(&self) -> bool {
        self.state == State::Ended
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// Whether it stands between two numbers, so that plain ones may be read by other means.
    pub(super) fn is_idle(&self) -> bool {
        self.state == State::Between
            && self.held.is_none()
            && self.decoder.passes_ascii()
            && self.dialect != Dialect::Strict
    }

    pub(super) fn returns(&self) -> u64 {
        self.returns
    }

    /// Accounts for what was read by other means.
    pub(super) fn skip(&mut self, lines: i64, returns: u64) {
        (self.line, self.returns) = (self.line.wrapping_add_signed(lines), returns);
    }

    fn read(&mut self, symbol: Symbol, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        let class = classify(symbol);
        if self.dialect == Dialect::Strict
            && !matches!(self.state, State::Refused(_))
            && !limits::strict_admits(symbol, self.token.text.as_bytes(), self.is_first_number)
        {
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

    #[inline]
    fn step(
        &mut self,
        symbol: Symbol,
        class: Class,
        sink: &mut impl Sink<N>,
    ) -> Result<(), InputError> {
        if self.held.is_some() {
            self.settle_held(class, sink)?;
        }
        match (self.state, class) {
            (State::Ended, _) | (State::Between, Class::LineEnd | Class::Gap | Class::Mark(_)) => {}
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
                if self.token.digits == N::MAX_DIGITS {
                    return self.refuse(symbol, class, Reason::TooLong { limit: N::MAX_DIGITS });
                }
                if !self.token.value.push(digit) {
                    return self.refuse(symbol, class, Reason::TooLarge);
                }
                self.token.digits += 1;
                self.start_or_continue(symbol, State::Number);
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
                let is_k = mem::take(&mut self.is_first_number) && self.dialect != Dialect::Piles;
                let token = mem::take(&mut self.token);
                self.state = State::Between;
                match class {
                    Class::Mark(mark) if !is_k => self.held = Some((token, mark)),
                    _ => sink(token)?,
                }
            }
            (State::Ending, Class::Digit(_)) => {
                return self.refuse(Symbol::Char('\u{1A}'), Class::CtrlZ, Reason::Binary);
            }
            (State::Ending, _) => {
                self.state = State::Ended;
                sink(mem::take(&mut self.token))?;
            }
            (State::Between | State::Number, _) => return self.refuse(symbol, class, Reason::Word),
        }
        Ok(())
    }

    #[inline]
    fn start_or_continue(&mut self, symbol: Symbol, state: State) {
        self.token.line = self.line;
        self.token.text.push(symbol);
        self.state = state;
    }

    /// Releases the held number, unless exactly three digits follow its mark or yet may.
    fn settle_held(&mut self, next: Class, sink: &mut impl Sink<N>) -> Result<(), InputError> {
        let is_digit = matches!(next, Class::Digit(_));
        let is_open = is_digit && self.token.digits < 3;
        let Some((mut held, mark)) = self.held.take_if(|_| !is_open) else { return Ok(()) };
        if is_digit || self.token.digits != 3 {
            return sink(held);
        }
        held.text.push(Symbol::Char(mark));
        held.text.extend(self.token.text.as_bytes());
        (self.state, self.token) = (State::Refused(Reason::Thousands), held);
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
        // With no header and no count to catch it, a pile typed as `n=5` would pass for a title.
        let is_first_word = !self.token.text.as_bytes().iter().any(|byte| b"# \t".contains(byte));
        if self.dialect == Dialect::Piles && is_first_word && matches!(class, Class::Digit(_)) {
            return self.refuse(symbol, class, Reason::Word);
        }
        if length == MAX_TITLE_LENGTH {
            return self.refuse(symbol, class, Reason::TitleTooLong);
        }
        self.start_or_continue(symbol, State::Title { length: length + 1 });
        Ok(())
    }

    /// Adds `symbol` to a wrong token, and fails as soon as there is no more worth quoting.
    #[cold]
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

fn starts_title(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Char(first) if first == '#' || first.is_alphabetic())
}
