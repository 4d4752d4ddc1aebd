//! Answers a large input on several cores.
//!
//! Each thread reads a chunk, answers it ahead, and waits for that chunk's turn. In its turn it
//! brings the one session up to date and writes. So all that is seen happens in the input's order.

use core::sync::atomic::{AtomicU64, Ordering};

use crate::exit::Exit;
use crate::options::Options;
use crate::query::{Ahead, Kernel, MAX_INPUT, Session, Workspace};
use crate::system::{self, Input, Output, Relay};

/// Writes go one at a time, and take over a third of the work. More threads would only wait.
pub const MAX_THREADS: usize = 3;
const CHUNK: u64 = MAX_INPUT as u64;
/// For fewer bytes than this, a thread takes longer to start than it saves.
const LEAST_SHARED: u64 = 1 << 20;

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

/// What passes from turn to turn.
struct Baton<'a, 'b> {
    session: &'a mut Session<'b>,
    /// The bytes that the session has been given.
    length: u64,
    /// Set by the first chunk that is not followed by another.
    end: Option<Result<(), Exit<'static>>>,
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
    let rest =
        input.rest_of_file().filter(|rest| rest.end.saturating_sub(rest.start) >= LEAST_SHARED);
    let threads = options.threads.unwrap_or_else(system::cores).min(MAX_THREADS);
    let is_worthwhile = threads > 1 && (rest.is_some() || input.is_pipe());
    let Some(table) = session.table().filter(|_| is_worthwhile) else { return Ok(false) };

    let (next_chunk, source) = (AtomicU64::new(0), &*input);
    let (reads, writes) =
        (Relay::new(None), Relay::new(Baton { session: &mut *session, length: 0, end: None }));
    let read = |chunk: u64, buffer: &mut [u8]| match &rest {
        Some(rest) => source.read_at(buffer, rest.start + chunk * CHUNK).unwrap_or(0),
        // No read of a pipe may follow one that ended or failed, or its bytes would be lost.
        None => reads.take_turn(chunk, |last_read| {
            // A read that may block comes after all earlier answers, and never after an error.
            let is_due =
                || source.is_ready() || writes.await_turn(chunk, |baton| baton.end.is_none());
            match (last_read.is_none() && is_due()).then(|| source.read(buffer)) {
                Some(Ok(length @ 1..)) => return length,
                result => *last_read = last_read.take().or(result),
            }
            0
        }),
    };
    let shortest = if rest.is_some() { MAX_INPUT } else { 1 };
    // Says whether more chunks follow.
    let write = |Slot { chunk, input, length, ahead }: &mut Slot| {
        writes.take_turn(*chunk, |baton| {
            if baton.end.is_none() {
                let write = |answers: &[u8]| output.write_all(answers).map_err(Exit::Write);
                let result = baton.session.catch_up(&input[..*length], ahead, write);
                baton.length += *length as u64;
                let is_last = result.is_err() || *length < shortest || baton.session.has_ended();
                baton.end = is_last.then_some(result);
            }
            baton.end.is_none()
        })
    };
    system::in_parallel(&mut workers[..threads], &|Worker(buffers)| {
        let [mut this, mut early] = buffers.each_mut().map(|Buffers { input, workspace }| Slot {
            chunk: 0,
            input,
            length: 0,
            ahead: Ahead::new(table, kernel, workspace),
        });
        let mut has_early = false;
        loop {
            this.chunk = next_chunk.fetch_add(1, Ordering::Relaxed);
            this.length = read(this.chunk, this.input);
            this.ahead.prepare(&this.input[..this.length]);
            let goes_on = !has_early || write(&mut early);
            // Rather than wait for its turn, a chunk of a file is kept while the next is prepared.
            has_early = goes_on && rest.is_some() && !writes.has_reached(this.chunk);
            if has_early {
                core::mem::swap(&mut this, &mut early);
            } else if !write(&mut this) {
                return;
            }
        }
    });
    let Baton { length, end, .. } = writes.into_inner();
    end.unwrap_or(Ok(()))?;
    let result = match rest {
        Some(rest) => input.seek(rest.start + length).map(|()| false),
        // A failed read past Ctrl-Z is one that a single thread would not have made.
        None => reads.into_inner().filter(|_| !session.has_ended()).transpose().map(|_| true),
    };
    result.map_err(|error| Exit::Read(options.file, error))
}
