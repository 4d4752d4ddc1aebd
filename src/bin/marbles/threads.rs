//! Answers a large file on several cores.
//!
//! Each thread reads a chunk, answers it ahead, and waits for that chunk's turn. In its turn it
//! brings the one session up to date and writes. So all that is seen happens in the input's order.

use core::sync::atomic::{AtomicU64, Ordering};

use crate::exit::Exit;
use crate::options::Options;
use crate::query::{Ahead, Kernel, MAX_INPUT, Session, Workspace};
use crate::system::{self, Input, Output, Relay};

/// Writes go one at a time, and take over a third of the work. More threads would only wait.
pub const MAX_THREADS: usize = 4;
const CHUNK: u64 = MAX_INPUT as u64;
/// For fewer bytes than this, a thread takes longer to start than it saves.
const LEAST_SHARED: u64 = 1 << 20;

/// The memory of one thread.
#[repr(C, align(4096))]
pub struct Worker {
    input: [u8; MAX_INPUT],
    workspace: Workspace,
}

impl Worker {
    pub const EMPTY: Self = Self { input: [0; MAX_INPUT], workspace: Workspace::EMPTY };
}

/// What passes from turn to turn.
struct Baton<'a, 'b> {
    session: &'a mut Session<'b>,
    /// How far the session has read the file.
    position: u64,
    /// Set by the first chunk that is not followed by another.
    end: Option<Result<(), Exit<'static>>>,
}

/// Answers whole chunks, if enough of a regular file is left. The caller then reads on as usual.
#[cold]
pub fn answer_file<'a>(
    session: &mut Session,
    kernel: Kernel,
    input: &mut Input,
    output: &Output,
    options: &Options<'a>,
    workers: &mut [Worker; MAX_THREADS],
) -> Result<(), Exit<'a>> {
    let Some((table, rest)) = session.table().zip(input.rest_of_file()) else { return Ok(()) };
    let threads = options.threads.unwrap_or_else(system::cores).min(MAX_THREADS);
    if threads < 2 || rest.end.saturating_sub(rest.start) < LEAST_SHARED {
        return Ok(());
    }
    let next_chunk = AtomicU64::new(0);
    let relay = Relay::new(Baton { session, position: rest.start, end: None });
    let file = &*input;
    system::in_parallel(&mut workers[..threads], &|Worker { input, workspace }| {
        let mut ahead = Ahead::new(table, kernel, workspace);
        let mut goes_on = true;
        while goes_on {
            let chunk = next_chunk.fetch_add(1, Ordering::Relaxed);
            // A failed read ends the threads' work. The caller then meets it too, and reports it.
            let length = file.read_at(input, rest.start + chunk * CHUNK).unwrap_or(0);
            ahead.prepare(&input[..length]);
            goes_on = relay.in_turn(chunk, |baton| {
                if baton.end.is_none() {
                    let write = |answers: &[u8]| output.write_all(answers).map_err(Exit::Write);
                    let result = baton.session.catch_up(&input[..length], &mut ahead, write);
                    baton.position += length as u64;
                    let is_last =
                        result.is_err() || length < MAX_INPUT || baton.session.has_ended();
                    baton.end = is_last.then_some(result);
                }
                baton.end.is_none()
            });
        }
    });
    let Baton { position, end, .. } = relay.into_inner();
    end.unwrap_or(Ok(()))?;
    input.seek(position).map_err(|error| Exit::Read(options.file, error))
}
