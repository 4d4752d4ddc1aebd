//! Answers a large input on several cores.
//!
//! Each thread reads a chunk, answers it ahead, and waits for that chunk's turn. In its turn it
//! brings the one session up to date and writes. So all that is seen happens in the input's order.

use core::sync::atomic::{AtomicU64, Ordering};

use crate::chunks::{Chunks, FileChunks, PipeChunks};
use crate::exit::Exit;
use crate::lookup::Table;
use crate::options::Options;
use crate::query::{Ahead, Kernel, MAX_INPUT, Session, Workspace};
use crate::system::{self, Input, Output, Relay};

/// Writes go one at a time, and take over a third of the work. More threads would only wait.
pub const MAX_THREADS: usize = 3;

/// The memory of one thread, for two chunks.
pub struct Worker([Buffers; 2]);

struct Buffers {
    input: [u8; MAX_INPUT],
    workspace: Workspace,
}

impl Worker {
    pub const EMPTY: Self =
        Self([const { Buffers { input: [0; MAX_INPUT], workspace: Workspace::EMPTY } }; 2]);
}

/// A chunk on its way to the output.
struct Slot<'a> {
    chunk: u64,
    input: &'a mut [u8],
    length: usize,
    ahead: Ahead<'a>,
}

/// Answers the chunks of a pipe, or of a regular file of which enough is left.
///
/// Says whether a pipe has come to its end. In a file the caller reads on from the last chunk, and
/// so finds its end, or the read that fails.
#[inline(never)]
pub fn answer_chunks<'a>(
    session: &mut Session,
    kernel: Kernel,
    input: &mut Input,
    output: &Output,
    options: &Options<'a>,
    workers: &mut [Worker; MAX_THREADS],
) -> Result<bool, Exit<'a>> {
    let threads = options.threads.unwrap_or_else(system::cores).min(MAX_THREADS);
    let (Some(table), 2..) = (session.table(), threads) else { return Ok(false) };
    let workers = &mut workers[..threads];
    let unreadable = |error| Exit::Read(options.file, error);
    if let Some(file) = FileChunks::of(input) {
        let end = file.start + share(&file, session, table, kernel, output, workers)?;
        input.seek(end).map(|()| false).map_err(unreadable)
    } else if let Some(pipe) = PipeChunks::of(input) {
        share(&pipe, session, table, kernel, output, workers)?;
        // A failed read past Ctrl-Z is one that a single thread would not have made.
        if session.has_ended() {
            Ok(true)
        } else {
            pipe.finish().map(|()| true).map_err(unreadable)
        }
    } else {
        Ok(false)
    }
}

/// What passes from turn to turn.
struct Baton<'a, 'b> {
    session: &'a mut Session<'b>,
    /// The bytes that the session has been given.
    length: u64,
    /// Set by the first chunk that is not followed by another.
    end: Option<Result<(), Exit<'static>>>,
}

/// Returns the number of bytes that were answered.
fn share(
    chunks: &(dyn Chunks + Sync),
    session: &mut Session,
    table: Table,
    kernel: Kernel,
    output: &Output,
    workers: &mut [Worker],
) -> Result<u64, Exit<'static>> {
    let next_chunk = AtomicU64::new(0);
    let writes = Relay::new(Baton { session, length: 0, end: None });
    // Says whether more chunks follow.
    let write = |Slot { chunk, input, length, ahead }: &mut Slot| {
        writes.take_turn(*chunk, |baton| {
            if baton.end.is_none() {
                let write = |answers: &[u8]| output.write_all(answers).map_err(Exit::Write);
                let result = baton.session.catch_up(&input[..*length], ahead, write);
                baton.length += *length as u64;
                let is_last =
                    result.is_err() || chunks.is_last(*length) || baton.session.has_ended();
                baton.end = is_last.then_some(result);
            }
            baton.end.is_none()
        })
    };
    system::in_parallel(workers, &|Worker(buffers)| {
        let [mut this, mut early] = buffers.each_mut().map(|Buffers { input, workspace }| Slot {
            chunk: 0,
            input,
            length: 0,
            ahead: Ahead::new(table, kernel, workspace),
        });
        let mut has_early = false;
        loop {
            this.chunk = next_chunk.fetch_add(1, Ordering::Relaxed);
            let is_wanted = || writes.await_turn(this.chunk, |baton| baton.end.is_none());
            this.length = chunks.read(this.chunk, this.input, &is_wanted);
            this.ahead.prepare(&this.input[..this.length]);
            let goes_on = !has_early || write(&mut early);
            // Rather than wait for its turn, a chunk of a file is kept while the next is prepared.
            has_early = goes_on && !chunks.may_block() && !writes.has_reached(this.chunk);
            if has_early {
                core::mem::swap(&mut this, &mut early);
            } else if !write(&mut this) {
                return;
            }
        }
    });
    let Baton { length, end, .. } = writes.into_inner();
    end.unwrap_or(Ok(())).map(|()| length)
}
