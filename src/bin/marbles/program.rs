//! Reads the input piece by piece, and writes the answers.

use crate::exit::{Exit, say};
use crate::options::{Options, Request};
use crate::query::{Kernel, MAX_INPUT, Session, SignalStack, Workspace};
use crate::system::{Argument, Input, Output};
use crate::threads::{self, MAX_THREADS, Worker};

/// The size of the first reads. A page costs more to touch than a small input takes to answer.
const SMALL_READ: usize = 12 << 10;
/// Below this many bytes, choosing and loading a kernel takes longer than it saves.
const TINY_INPUT: usize = 1 << 10;
/// From this many bytes on the input counts as large, and system calls cost more than pages.
const LARGE_INPUT: usize = 192 << 10;

/// All the memory that the program uses, apart from stacks.
#[repr(C, align(4096))]
pub struct Memory {
    input: [u8; MAX_INPUT],
    workspace: Workspace,
    workers: [Worker; MAX_THREADS],
}

impl Memory {
    pub const EMPTY: Self = Self {
        input: [0; MAX_INPUT],
        workspace: Workspace::EMPTY,
        workers: [Worker::EMPTY; MAX_THREADS],
    };
}

/// Runs the program, and returns its exit status.
pub fn run<'a>(
    arguments: impl Iterator<Item = &'a Argument>,
    signal_stack: SignalStack,
    memory: &mut Memory,
) -> u8 {
    let output = Output::stdout();
    let mut arguments = arguments.peekable();
    // Without arguments, the pages of the parser are never touched.
    let request = match arguments.peek() {
        None => Ok(Request::Answer(Options::DEFAULT)),
        Some(_) => Request::parse(arguments),
    };
    let result = match request {
        Ok(Request::Answer(options)) => answer(&options, signal_stack, &output, memory),
        Ok(Request::Print(text)) => output.write_all(text.as_bytes()).map_err(Exit::Write),
        Err(usage) => Err(Exit::Usage(usage)),
    };
    result.map_or_else(Exit::report, |()| 0)
}

fn answer<'a>(
    options: &Options<'a>,
    signal_stack: SignalStack,
    output: &Output,
    memory: &mut Memory,
) -> Result<(), Exit<'a>> {
    let unreadable = |error| Exit::Read(options.file, error);
    let mut input = Input::open(options.file).map_err(unreadable)?;
    let is_terminal = input.is_terminal();
    if is_terminal {
        say(
            &"type k (the largest take) and q (the number of piles), such as '4 2', then each pile",
        );
    }
    let mut session = Session::new(options.game, options.is_strict, &mut memory.workspace);
    let mut total = 0_usize;
    let mut fastest = None;
    let mut is_large = false;
    let mut is_drained = false;
    loop {
        let buffer = &mut memory.input[..if is_large { MAX_INPUT } else { SMALL_READ }];
        let is_over = is_drained || session.has_ended() || is_terminal && session.is_complete();
        let length = if is_over { 0 } else { input.read(buffer).map_err(unreadable)? };
        total = total.saturating_add(length);
        if total >= TINY_INPUT && fastest.is_none() {
            fastest = Kernel::available_with(signal_stack).next();
        }
        let kernel = fastest.unwrap_or(Kernel::NONE);

        let result =
            if length == 0 { session.finish() } else { session.feed(&buffer[..length], kernel) };
        if let Some(note) = session.take_titles() {
            say(&format_args!("note: {note}"));
        }
        // Always before the next read, which may wait for a program that waits for these.
        output.write_all(session.take_answers()).map_err(Exit::Write)?;
        if length == 0 || result.is_err() {
            return Ok(result?);
        }

        if total >= LARGE_INPUT && !is_large {
            is_large = true;
            input.enlarge_pipe();
            output.enlarge_pipe();
            // Threads help only with plain piles. The header, and any note on it, is then past.
            if session.piles_by_kernel() > 0 {
                is_drained = threads::answer_chunks(
                    &mut session,
                    kernel,
                    &mut input,
                    output,
                    options,
                    &mut memory.workers,
                )?;
            }
        }
    }
}
