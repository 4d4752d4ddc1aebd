//! One run of the protocol on the built-in tables, with the kernels for speed.

use super::answers::{Answers, MAX_INPUT, Workspace};
use super::error::InputError;
use super::kernel::{Kernel, Run, is_blank};
use super::limits::Limits;
use super::protocol::{Protocol, Respondent};
use super::reader::Titles;
use crate::lookup::{Game, Table};

/// A kernel that reads fewer bytes than this has cost more than it saved.
const SHORT_RUN: usize = 32;
/// After such a run, the checked reader goes on alone for this many bytes.
const PAUSE: usize = 1024;

/// Answers one input, which may arrive in pieces of any size. It is over after an error.
pub struct Session<'a> {
    protocol: Protocol<Answers<'a>>,
    piles_by_kernel: u64,
    piles_by_weights: u64,
}

impl<'a> Session<'a> {
    pub fn new(game: Game, is_strict: bool, workspace: &'a mut Workspace) -> Self {
        let protocol =
            Protocol::new(Answers::new(game, workspace), is_strict.then_some(Limits::CONTEST));
        Self { protocol, piles_by_kernel: 0, piles_by_weights: 0 }
    }

    /// Reads up to [`MAX_INPUT`] bytes. Call [`take_answers`](Self::take_answers) after each time.
    pub fn feed(&mut self, input: &[u8], kernel: Kernel) -> Result<(), InputError> {
        assert!(input.len() <= MAX_INPUT);
        let mut at = 0;
        while at < input.len() {
            let mut alone = 0;
            if (at == 0 || is_blank(input[at - 1]))
                && let Some(wanted) = self.protocol.wanted()
            {
                let mut run = Run::starting(at, self.protocol.returns());
                self.protocol.respondent_mut().extend(kernel, input, &mut run, wanted);
                self.skip(&run);
                alone = if run.end - at < SHORT_RUN { PAUSE } else { 0 };
                at = run.end;
            } else if !self.protocol.may_skip() {
                alone = PAUSE;
            }
            // The reader goes on to the next blank, where a kernel may take over.
            let from = input.len().min(at + alone);
            let blank = input[from..].iter().position(|&byte| is_blank(byte));
            let end = blank.map_or(input.len(), |blank| from + blank + 1);
            self.protocol.feed(&input[at..end])?;
            at = end;
        }
        Ok(())
    }

    fn skip(&mut self, run: &Run) {
        self.protocol.skip(run.piles, run.lines, run.returns);
        self.piles_by_kernel += run.piles;
        self.piles_by_weights += run.weighed;
    }

    /// Reads the end of the input.
    pub fn finish(&mut self) -> Result<(), InputError> {
        self.protocol.finish()
    }

    /// The answers that have not been taken yet, those before an error included.
    pub fn take_answers(&mut self) -> &[u8] {
        self.protocol.respondent_mut().take()
    }

    pub fn take_titles(&mut self) -> Option<Titles> {
        self.protocol.take_titles()
    }

    pub fn is_complete(&self) -> bool {
        self.protocol.is_complete()
    }

    pub fn has_ended(&self) -> bool {
        self.protocol.has_ended()
    }

    /// The table, once k has been read.
    pub fn table(&self) -> Option<Table> {
        self.protocol.respondent().table
    }

    /// How many piles the checked reader was spared.
    pub fn piles_by_kernel(&self) -> u64 {
        self.piles_by_kernel
    }

    /// How many of those were answered by their digits' weights.
    pub fn piles_by_weights(&self) -> u64 {
        self.piles_by_weights
    }

    /// Reads the piece of input that `ahead` has prepared, and hands each answer to `write`.
    ///
    /// The result is that of [`feed`](Self::feed). The prepared answers are used only if the
    /// session is in the state that was assumed for them.
    pub fn catch_up<E: From<InputError>>(
        &mut self,
        input: &[u8],
        ahead: &mut Ahead,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Ahead { ref mut answers, kernel, start, run } = *ahead;
        let prepared = answers.take();
        self.feed_and_write(&input[..start], kernel, &mut write)?;
        let mut at = start;
        if run.piles > 0 && self.protocol.wanted() >= Some(run.piles) {
            self.skip(&run);
            write(prepared)?;
            at = run.end;
        }
        self.feed_and_write(&input[at..], kernel, &mut write)
    }

    fn feed_and_write<E: From<InputError>>(
        &mut self,
        input: &[u8],
        kernel: Kernel,
        write: &mut impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let result = self.feed(input, kernel);
        write(self.take_answers())?;
        Ok(result?)
    }
}

/// Answers a piece of input before the session has got there, so that threads can share the work.
pub struct Ahead<'a> {
    answers: Answers<'a>,
    kernel: Kernel,
    start: usize,
    run: Run,
}

impl<'a> Ahead<'a> {
    pub fn new(table: Table, kernel: Kernel, workspace: &'a mut Workspace) -> Self {
        let mut answers = Answers::new(table.game(), workspace);
        answers.begin(table.k().into());
        Self { answers, kernel, start: 0, run: Run::starting(0, 0) }
    }

    /// Answers the first run of plain piles in up to [`MAX_INPUT`] bytes.
    pub fn prepare(&mut self, input: &[u8]) {
        // The first bytes may end a pile that began in the piece before.
        let gap = input.windows(2).position(|pair| is_blank(pair[0]) && pair[1].is_ascii_digit());
        self.start = gap.map_or(input.len(), |gap| gap + 1);
        self.run = Run::starting(self.start, 0);
        self.answers.extend(self.kernel, input, &mut self.run, u64::MAX);
    }
}
