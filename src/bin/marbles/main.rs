//! Answers `k q` and q piles from the built-in tables.
//!
//! Where `build.rs` sets `freestanding`, this is a program without std or a C library: at the
//! contest's size, starting those would take longer than answering.

#![cfg_attr(all(freestanding, not(test)), no_std)]
#![cfg_attr(freestanding, no_main)]

#[cfg(all(freestanding, panic = "unwind", not(test)))]
compile_error!("this build unwinds on a panic, which needs std: turn on the feature `std-main`");

// The core is included rather than linked. So nothing that the library depends on, with whatever
// features, can bring std into this program.
#[allow(dead_code, unused_imports)]
#[path = "../../lookup/mod.rs"]
mod lookup;
#[allow(dead_code, unused_imports)]
#[path = "../../query/mod.rs"]
mod query;

mod options;

#[cfg_attr(freestanding, path = "system/linux/mod.rs", allow(unsafe_code))]
#[cfg_attr(not(freestanding), path = "system/hosted.rs")]
mod system;

use core::fmt::{self, Write};

use options::{Options, Request, Usage};
use query::{Escaped, InputError, Kernel, MAX_INPUT, Session, Workspace};
use system::{Argument, Input, Stream};

#[cfg(not(freestanding))]
use system::main;

/// The size of the first reads. A page costs more to touch than a small input takes to answer.
const SMALL_READ: usize = 12 << 10;
/// The reads after which the input counts as large, and system calls cost more than pages.
const SMALL_READS: usize = 16;

/// All the memory that the program uses, apart from a little stack.
#[repr(C, align(4096))]
struct Memory {
    input: [u8; MAX_INPUT],
    workspace: Workspace,
}

impl Memory {
    const EMPTY: Self = Self { input: [0; MAX_INPUT], workspace: Workspace::EMPTY };
}

enum Failure<'a> {
    Usage(Usage<'a>),
    Input(InputError),
    Read(Option<&'a Argument>, system::Error),
    Write(system::Error),
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(usage) => usage.fmt(f),
            Self::Input(fault) => fault.fmt(f),
            Self::Read(None, error) => write!(f, "cannot read standard input: {error}"),
            Self::Read(Some(file), error) => {
                write!(f, "cannot read '{}': {error}", Escaped(system::bytes(file)))
            }
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
        }
    }
}

/// Runs the program, and returns its exit status.
fn run<'a>(arguments: impl Iterator<Item = &'a Argument>, memory: &mut Memory) -> u8 {
    let result = match Request::parse(arguments) {
        Ok(Request::Answer(options)) => answer(&options, memory),
        Ok(Request::Print(text)) => print(text.as_bytes()),
        Err(usage) => Err(Failure::Usage(usage)),
    };
    match result {
        Ok(()) => 0,
        Err(Failure::Write(error)) if system::is_closed_pipe(&error) => 0,
        Err(failure) => {
            say(&failure);
            if matches!(failure, Failure::Usage(_)) { 2 } else { 1 }
        }
    }
}

fn answer<'a>(options: &Options<'a>, memory: &mut Memory) -> Result<(), Failure<'a>> {
    let unreadable = |error| Failure::Read(options.file, error);
    let mut input = Input::open(options.file).map_err(unreadable)?;
    let is_terminal = input.is_terminal();
    if is_terminal {
        say(
            &"type k (the largest take) and q (the number of piles), such as '4 2', then each pile",
        );
    }
    let mut session =
        Session::new(options.game, options.is_strict, Kernel::fastest(), &mut memory.workspace);
    let mut reads = 0_usize;
    loop {
        let buffer = &mut memory.input[..if reads < SMALL_READS { SMALL_READ } else { MAX_INPUT }];
        reads = reads.saturating_add(1);
        let is_over = session.has_ended() || is_terminal && session.is_complete();
        let length = if is_over { 0 } else { input.read(buffer).map_err(unreadable)? };
        let result = if length == 0 { session.finish() } else { session.feed(&buffer[..length]) };
        if let Some(titles) = session.take_titles() {
            say(&format_args!("note: {titles}"));
        }
        // Always before the next read, which may wait for a program that waits for these.
        print(session.take_answers())?;
        if length == 0 || result.is_err() {
            return result.map_err(Failure::Input);
        }
    }
}

fn print(bytes: &[u8]) -> Result<(), Failure<'static>> {
    system::write_all(Stream::Stdout, bytes).map_err(Failure::Write)
}

/// Writes a line to stderr in one piece, so that it cannot mix with another program's.
#[cold]
#[inline(never)]
fn say(message: &dyn fmt::Display) {
    struct Line([u8; 1024], usize);

    impl Write for Line {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            // The last byte is kept for the LF.
            let room = self.0[self.1..].get_mut(..=text.len()).ok_or(fmt::Error)?;
            room[..text.len()].copy_from_slice(text.as_bytes());
            self.1 += text.len();
            Ok(())
        }
    }

    // A message that is too long is cut short, and one that cannot be written has nowhere to go.
    let mut line = Line([b'\n'; 1024], 0);
    write!(line, "marbles: {message}").ok();
    system::write_all(Stream::Stderr, &line.0[..=line.1]).ok();
}
