//! One run of the protocol: `k q`, then q piles.

use super::answers::{Answers, MAX_INPUT, Workspace};
use super::error::{InputError, Reason};
use super::excerpt::Excerpt;
use super::kernel::Kernel;
use super::limits::{STRICT_K, STRICT_N, STRICT_Q};
use super::reader::{Dialect, Reader, Titles, Token};
use crate::lookup::{Game, Table};

/// How many bytes are read past the first extra pile to count the rest. The input may be endless.
const MAX_SURPLUS: u32 = 1 << 24;

/// Answers one input, which may arrive in pieces of any size. It is over after a fault.
pub struct Session<'a> {
    reader: Reader<u64>,
    protocol: Protocol<'a>,
    kernel: Kernel,
    has_noted_titles: bool,
}

impl<'a> Session<'a> {
    pub fn new(game: Game, is_strict: bool, kernel: Kernel, workspace: &'a mut Workspace) -> Self {
        let reader = Reader::new(if is_strict { Dialect::Strict } else { Dialect::Queries });
        let protocol = Protocol {
            game,
            is_strict,
            is_titled: false,
            stage: Stage::K,
            header: Token::default(),
            expected: 0,
            found: 0,
            answers: Answers::new(workspace),
        };
        Self { reader, protocol, kernel, has_noted_titles: false }
    }

    /// Reads up to [`MAX_INPUT`] bytes. Call [`take_answers`](Self::take_answers) after each time.
    pub fn feed(&mut self, input: &[u8]) -> Result<(), InputError> {
        assert!(input.len() <= MAX_INPUT);
        let Self { reader, protocol, kernel, .. } = self;
        let mut at = 0;
        while let Some(&byte) = input.get(at) {
            at += 1;
            protocol.is_titled = reader.titles().is_some();
            reader
                .push(byte, &mut |token| protocol.accept(token))
                .map_err(|fault| protocol.recast(fault))?;
            match &mut protocol.stage {
                Stage::Piles if byte == b'\n' && reader.is_idle() => {
                    let wanted = protocol.expected - protocol.found;
                    let lines = kernel.answer_lines(input, &mut at, wanted, &mut protocol.answers);
                    reader.skip_lines(lines);
                    protocol.found += lines;
                }
                Stage::Surplus { first, bytes: MAX_SURPLUS } => {
                    let first = *first;
                    return Err(protocol.too_many(&first, false));
                }
                Stage::Surplus { bytes, .. } => *bytes += 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads the end of the input.
    pub fn finish(&mut self) -> Result<(), InputError> {
        let Self { reader, protocol, .. } = self;
        reader
            .finish(&mut |token| protocol.accept(token))
            .map_err(|fault| protocol.recast(fault))?;
        let at_end = |reason| InputError { line: reader.line(), found: Excerpt::default(), reason };
        let Protocol { expected, found, .. } = *protocol;
        match &protocol.stage {
            Stage::K => Err(at_end(Reason::NoHeader)),
            Stage::Q => Err(protocol.header.fault(Reason::NoCount)),
            Stage::Piles if found < expected => Err(at_end(Reason::TooFew { expected, found })),
            Stage::Piles => Ok(()),
            Stage::Surplus { first, .. } => Err(protocol.too_many(first, true)),
        }
    }

    /// The answers that have not been taken yet, those before a fault included.
    pub fn take_answers(&mut self) -> &[u8] {
        self.protocol.answers.take()
    }

    /// The titles that were skipped: given once, when the header after them has proved good.
    pub fn take_titles(&mut self) -> Option<Titles> {
        let Protocol { stage, header, expected, .. } = &self.protocol;
        let is_past_header = self.reader.line() > header.line || *expected == 0;
        if self.has_noted_titles || matches!(stage, Stage::K | Stage::Q) || !is_past_header {
            return None;
        }
        self.has_noted_titles = true;
        self.reader.titles()
    }

    /// Whether all q piles have been answered.
    pub fn is_complete(&self) -> bool {
        let Protocol { stage, expected, found, .. } = &self.protocol;
        !matches!(stage, Stage::K | Stage::Q) && found >= expected
    }

    /// Whether Ctrl-Z has ended the input.
    pub fn has_ended(&self) -> bool {
        self.reader.has_ended()
    }
}

/// What the next number is.
enum Stage {
    K,
    Q,
    Piles,
    Surplus { first: Token<u64>, bytes: u32 },
}

/// Gives each number its meaning.
struct Protocol<'a> {
    game: Game,
    is_strict: bool,
    is_titled: bool,
    stage: Stage,
    /// The token of k. Its text grows into the whole header, for messages.
    header: Token<u64>,
    expected: u64,
    found: u64,
    answers: Answers<'a>,
}

impl Protocol<'_> {
    fn accept(&mut self, token: Token<u64>) -> Result<(), InputError> {
        match self.stage {
            Stage::K => {
                (self.header, self.stage) = (token, Stage::Q);
                // After a title this may be no header at all, which is the better thing to say.
                if !self.is_titled {
                    self.load_table()?;
                }
            }
            Stage::Q => {
                if self.is_titled {
                    if token.line != self.header.line {
                        return Err(self.header.fault(Reason::HeaderAfterTitle));
                    }
                    self.load_table()?;
                }
                self.check_strict(&token, 'q', STRICT_Q)?;
                self.quote_in_header(&token);
                (self.expected, self.stage) = (token.value, Stage::Piles);
            }
            Stage::Piles if self.is_titled && token.line == self.header.line => {
                self.quote_in_header(&token);
                self.stage = Stage::K;
                return Err(self.header.fault(Reason::HeaderAfterTitle));
            }
            Stage::Piles if self.found < self.expected => {
                self.check_strict(&token, 'n', STRICT_N)?;
                self.answers.push(token.value);
                self.found += 1;
            }
            Stage::Piles => {
                self.stage = Stage::Surplus { first: token, bytes: 0 };
                self.found += 1;
            }
            Stage::Surplus { .. } => self.found += 1,
        }
        Ok(())
    }

    fn load_table(&mut self) -> Result<(), InputError> {
        self.check_strict(&self.header, 'k', STRICT_K)?;
        let table = self.header.value.try_into().ok().and_then(|k| Table::new(self.game, k).ok());
        self.answers.load(&table.ok_or(self.header.fault(Reason::KOutOfRange))?);
        Ok(())
    }

    fn check_strict(&self, token: &Token<u64>, name: char, max: u64) -> Result<(), InputError> {
        if self.is_strict && !(1..=max).contains(&token.value) {
            return Err(token.fault(Reason::StrictRange { name, max }));
        }
        Ok(())
    }

    fn quote_in_header(&mut self, token: &Token<u64>) {
        self.header.text.extend(b" ");
        self.header.text.extend(token.text.as_bytes());
    }

    fn too_many(&self, first: &Token<u64>, is_exact: bool) -> InputError {
        first.fault(Reason::TooMany { expected: self.expected, found: self.found, is_exact })
    }

    /// Restates a fault of the reader, which does not know what a number was meant to be.
    #[cold]
    fn recast(&self, fault: InputError) -> InputError {
        let out_of = |name, max| InputError { reason: Reason::StrictRange { name, max }, ..fault };
        match (&self.stage, fault.reason) {
            (Stage::Surplus { first, .. }, _) => self.too_many(first, false),
            (Stage::K, Reason::TooLarge) if self.is_strict => out_of('k', STRICT_K),
            (Stage::Q, Reason::TooLarge) if self.is_strict => out_of('q', STRICT_Q),
            (Stage::Piles, Reason::TooLarge) if self.is_strict => out_of('n', STRICT_N),
            (Stage::K, Reason::TooLarge) => InputError { reason: Reason::KOutOfRange, ..fault },
            _ => fault,
        }
    }
}
