//! How threads read the numbered chunks of a file, and of a pipe.

use crate::query::MAX_INPUT;
use crate::system::{Error, Input, Relay};

pub trait Chunks {
    /// Returns the chunk's length. `is_wanted` waits for the answers to all earlier chunks, and says
    /// whether the input goes on after them.
    fn read(&self, chunk: u64, buffer: &mut [u8], is_wanted: &dyn Fn() -> bool) -> usize;
    fn is_last(&self, length: usize) -> bool;
    fn may_block(&self) -> bool;
}

/// The rest of a regular file. Its chunks can be read in any order.
pub struct FileChunks<'a> {
    input: &'a Input,
    pub start: u64,
}

impl<'a> FileChunks<'a> {
    pub fn of(input: &'a Input) -> Option<Self> {
        let rest = input.rest_of_file()?;
        // For less than a mebibyte, a thread takes longer to start than it saves.
        (rest.end.saturating_sub(rest.start) >= 1 << 20)
            .then_some(Self { input, start: rest.start })
    }
}

impl Chunks for FileChunks<'_> {
    fn read(&self, chunk: u64, buffer: &mut [u8], _: &dyn Fn() -> bool) -> usize {
        self.input.read_at(buffer, self.start + chunk * MAX_INPUT as u64).unwrap_or(0)
    }

    fn is_last(&self, length: usize) -> bool {
        length < MAX_INPUT
    }

    fn may_block(&self) -> bool {
        false
    }
}

/// A pipe, which the threads read in turn.
pub struct PipeChunks<'a> {
    input: &'a Input,
    /// How the reading ended. No read may follow that, or its bytes would be lost.
    end: Relay<Option<Result<(), Error>>>,
}

impl<'a> PipeChunks<'a> {
    pub fn of(input: &'a Input) -> Option<Self> {
        input.is_pipe().then(|| Self { input, end: Relay::new(None) })
    }

    /// Fails if a read did.
    pub fn finish(self) -> Result<(), Error> {
        self.end.into_inner().unwrap_or(Ok(()))
    }
}

impl Chunks for PipeChunks<'_> {
    fn read(&self, chunk: u64, buffer: &mut [u8], is_wanted: &dyn Fn() -> bool) -> usize {
        self.end.take_turn(chunk, |end| {
            // A read that may block comes after all earlier answers, and never after an error.
            if end.is_none() && (self.input.is_ready() || is_wanted()) {
                match self.input.read(buffer) {
                    Ok(length @ 1..) => return length,
                    last => *end = Some(last.map(drop)),
                }
            }
            0
        })
    }

    fn is_last(&self, length: usize) -> bool {
        length == 0
    }

    fn may_block(&self) -> bool {
        true
    }
}
