//! The meaning of the numbers in an input: `k q`, then q piles.

use super::error::{InputError, Reason};
use super::excerpt::Excerpt;
use super::limits::Limits;
use super::reader::{Numeral, Reader, Sink, Titles, Token};

/// How many bytes are read past the first extra pile to count the rest. The input may be endless.
const MAX_SURPLUS: u32 = 1 << 24;

/// Whatever answers the piles.
pub trait Respondent {
    type Pile: Numeral;
    const MAX_K: u64;

    /// Gets a k from 1 to [`MAX_K`](Self::MAX_K), before any pile.
    fn begin(&mut self, k: u64);
    fn answer(&mut self, pile: &Token<Self::Pile>);
}

/// Reads one input, in pieces of any size. It is over after an error.
pub struct Protocol<R: Respondent> {
    reader: Reader<R::Pile>,
    queries: Queries<R>,
    has_noted: bool,
}

impl<R: Respondent> Protocol<R> {
    /// With `limits`, the input must keep them and the strict layout.
    pub fn new(respondent: R, limits: Option<Limits>) -> Self {
        let reader = Reader::new(limits.is_some());
        let queries = Queries {
            limits,
            is_titled: false,
            closed_line: 0,
            stage: Stage::K,
            header: Token::default(),
            expected: 0,
            found: 0,
            respondent,
        };
        Self { reader, queries, has_noted: false }
    }

    pub fn respondent(&self) -> &R {
        &self.queries.respondent
    }

    pub fn respondent_mut(&mut self) -> &mut R {
        &mut self.queries.respondent
    }

    /// Reads the next piece of the input.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Result<(), InputError> {
        let Self { reader, queries, .. } = self;
        while !bytes.is_empty() {
            // A stage may change after any byte. But n bytes complete at most n + 1 piles.
            let steady = match queries.stage {
                Stage::Piles => (queries.expected - queries.found).saturating_sub(1).max(1),
                _ => 1,
            };
            let piece;
            (piece, bytes) = bytes.split_at(steady.min(bytes.len() as u64) as usize);
            let result = reader.feed(piece, &mut Self::sink(queries));
            result.map_err(|error| queries.recast(error))?;
            match &mut queries.stage {
                Stage::Piles => {}
                Stage::K | Stage::Q => queries.is_titled = reader.titles().is_some(),
                &mut Stage::Surplus { first, bytes: MAX_SURPLUS } => {
                    return Err(queries.too_many(&first, false));
                }
                Stage::Surplus { bytes, .. } => *bytes += 1,
            }
        }
        Ok(())
    }

    /// One type of sink serves both `feed` and `finish`, so that the reader is compiled once.
    fn sink(queries: &mut Queries<R>) -> impl Sink<R::Pile> {
        #[inline(always)]
        move |token: &mut Token<R::Pile>| queries.accept(token)
    }

    /// Reads the end of the input.
    pub fn finish(&mut self) -> Result<(), InputError> {
        let Self { reader, queries, .. } = self;
        let result = reader.finish(&mut Self::sink(queries));
        result.map_err(|error| queries.recast(error))?;
        let at_end = |reason| InputError { line: reader.line(), found: Excerpt::default(), reason };
        let Queries { expected, found, .. } = *queries;
        match &queries.stage {
            Stage::K => Err(at_end(Reason::NoHeader)),
            Stage::Q => Err(queries.header.error(Reason::NoCount)),
            Stage::Piles if found < expected => Err(at_end(Reason::TooFew { expected, found })),
            Stage::Piles => Ok(()),
            Stage::Surplus { first, .. } => Err(queries.too_many(first, true)),
        }
    }

    /// The titles that were skipped. They are given once, when the header has proved good.
    pub fn take_titles(&mut self) -> Option<Titles> {
        let Queries { stage, closed_line, expected, .. } = &self.queries;
        let is_in_header = matches!(stage, Stage::K | Stage::Q)
            || self.reader.line() <= *closed_line && *expected > 0;
        let titles = self.reader.titles().filter(|_| !is_in_header)?;
        (!core::mem::replace(&mut self.has_noted, true)).then_some(titles)
    }

    /// Whether all q piles have been answered.
    pub fn is_complete(&self) -> bool {
        let Queries { stage, expected, found, .. } = &self.queries;
        !matches!(stage, Stage::K | Stage::Q) && found >= expected
    }

    /// Whether Ctrl-Z has ended the input.
    pub fn has_ended(&self) -> bool {
        self.reader.has_ended()
    }

    /// How many piles are still to come, if plain piles and blanks may now be read by other means.
    pub(super) fn wanted(&self) -> Option<u64> {
        let Queries { stage, closed_line, expected, found, .. } = &self.queries;
        let is_open = self.reader.line() > *closed_line;
        (matches!(stage, Stage::Piles) && is_open && self.reader.is_idle())
            .then(|| expected - found)
    }

    /// Whether the input is of a kind in which piles can ever be read by other means.
    pub(super) fn may_skip(&self) -> bool {
        self.reader.may_skip()
    }

    /// The number of CRs that have just been read.
    pub(super) fn returns(&self) -> u64 {
        self.reader.returns()
    }

    /// Accounts for what was read by other means, which ended with `returns` CRs.
    pub(super) fn skip(&mut self, piles: u64, lines: i64, returns: u64) {
        self.queries.found += piles;
        self.reader.skip(lines, returns);
    }
}

/// A number, whose value is kept only if it is below 2^64.
type Number = Token<Option<u64>>;

/// What the next number is.
#[repr(u8)]
enum Stage {
    K,
    Q,
    Piles,
    Surplus { first: Number, bytes: u32 },
}

/// Gives each number its meaning.
struct Queries<R> {
    limits: Option<Limits>,
    is_titled: bool,
    /// The line of q if no pile may share it, and otherwise 0.
    closed_line: u64,
    stage: Stage,
    /// The token of k. Its text grows into the whole header, for messages.
    header: Number,
    expected: u64,
    found: u64,
    respondent: R,
}

impl<R: Respondent> Queries<R> {
    #[inline(always)]
    fn accept(&mut self, token: &Token<R::Pile>) -> Result<(), InputError> {
        if !matches!(self.stage, Stage::Piles)
            || token.line == self.closed_line
            || self.found >= self.expected
        {
            return self.accept_other(token.to_number());
        }
        if self.limits.is_some() {
            self.check_limit(&token.to_number(), 'n')?;
        }
        self.respondent.answer(token);
        self.found += 1;
        Ok(())
    }

    /// Takes a number that is not one of the q piles.
    #[cold]
    #[inline(never)]
    fn accept_other(&mut self, token: Number) -> Result<(), InputError> {
        let is_in_header = token.line == self.header.line;
        match self.stage {
            Stage::K => {
                (self.header, self.stage) = (token, Stage::Q);
                // After a title this may be no header at all, which is the better thing to say.
                if !self.is_titled {
                    self.begin()?;
                }
            }
            Stage::Q => {
                if self.is_titled {
                    if !is_in_header {
                        return Err(self.header.error(Reason::HeaderAfterTitle));
                    }
                    self.begin()?;
                }
                self.check_limit(&token, 'q')?;
                self.quote_in_header(&token);
                self.expected = token.value.ok_or(token.error(Reason::TooLarge))?;
                self.stage = Stage::Piles;
                if self.is_titled || !is_in_header {
                    self.closed_line = token.line;
                }
            }
            Stage::Piles if self.is_titled && is_in_header => {
                self.quote_in_header(&token);
                self.stage = Stage::K;
                return Err(self.header.error(Reason::HeaderAfterTitle));
            }
            Stage::Piles if token.line == self.closed_line => {
                self.stage = Stage::K;
                return Err(token.error(Reason::PileBesideCount));
            }
            Stage::Piles => {
                self.stage = Stage::Surplus { first: token, bytes: 0 };
                self.found += 1;
            }
            Stage::Surplus { .. } => self.found += 1,
        }
        Ok(())
    }

    fn begin(&mut self) -> Result<(), InputError> {
        self.check_limit(&self.header, 'k')?;
        let k = self.header.value.filter(|k| (1..=R::MAX_K).contains(k));
        self.respondent.begin(k.ok_or(self.header.error(Reason::KOutOfRange { max: R::MAX_K }))?);
        Ok(())
    }

    /// The largest value of k, q or n, if there are limits, and the error for a value out of range.
    fn limit(&self, name: char) -> Option<(u64, Reason)> {
        let Limits { k, q, n, name: limits } = self.limits?;
        let max = match name {
            'k' => k,
            'q' => q,
            _ => n,
        };
        Some((max, Reason::StrictRange { name, max, limits }))
    }

    fn check_limit(&self, token: &Number, name: char) -> Result<(), InputError> {
        match self.limit(name) {
            Some((max, reason)) if !token.value.is_some_and(|value| (1..=max).contains(&value)) => {
                Err(token.error(reason))
            }
            _ => Ok(()),
        }
    }

    fn quote_in_header(&mut self, token: &Number) {
        self.header.text.extend(b" ");
        self.header.text.extend(token.text.as_bytes());
    }

    fn too_many(&self, first: &Number, is_exact: bool) -> InputError {
        first.error(Reason::TooMany { expected: self.expected, found: self.found, is_exact })
    }

    /// Restates an error of the reader, which does not know what a number was meant to be.
    #[cold]
    #[inline(never)]
    fn recast(&self, error: InputError) -> InputError {
        let name = match &self.stage {
            Stage::Surplus { first, .. } => return self.too_many(first, false),
            Stage::K => 'k',
            Stage::Q => 'q',
            Stage::Piles => 'n',
        };
        let reason = match (error.reason, self.limit(name), self.limits) {
            (Reason::TooLarge, Some((_, reason)), _) => reason,
            (Reason::TooLarge, ..) if name == 'k' => Reason::KOutOfRange { max: R::MAX_K },
            (Reason::StrictLayout { .. }, _, Some(limits)) => {
                Reason::StrictLayout { limits: limits.name }
            }
            (Reason::NoLineEnd { .. }, _, Some(limits)) => {
                Reason::NoLineEnd { limits: limits.name }
            }
            (reason, ..) => reason,
        };
        InputError { reason, ..error }
    }
}
