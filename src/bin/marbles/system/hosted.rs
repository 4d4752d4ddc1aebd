//! Streams and threads on top of std, for any system.

#[path = "../../../patient.rs"]
mod patient;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use patient::Patient;

pub use std::ffi::OsStr as Argument;
pub use std::io::Error;

pub fn bytes(argument: &Argument) -> &[u8] {
    argument.as_encoded_bytes()
}

pub fn is_closed_pipe(error: &Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

/// A file, or else standard input.
pub struct Input(Option<File>);

impl Input {
    pub fn open(file: Option<&Argument>) -> io::Result<Self> {
        // As a file, standard input has no buffer, and can be read by several threads.
        #[cfg(unix)]
        if file.is_none() {
            use std::os::fd::AsFd;
            return Ok(Self(io::stdin().as_fd().try_clone_to_owned().ok().map(File::from)));
        }
        file.map(File::open).transpose().map(Self)
    }

    pub fn is_terminal(&self) -> bool {
        self.0.as_ref().map_or_else(|| io::stdin().is_terminal(), File::is_terminal)
    }

    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.0 {
            Some(file) => Patient(file).read(buffer),
            None => Patient(io::stdin()).read(buffer),
        }
    }

    /// Threads share a pipe only if they can tell when it is ready, which std cannot.
    pub fn is_pipe(&self) -> bool {
        false
    }

    pub fn is_ready(&self) -> bool {
        false
    }

    /// The offsets that have not been read yet, if this is a regular file.
    pub fn rest_of_file(&self) -> Option<Range<u64>> {
        let (Some(mut file), true) = (self.0.as_ref(), cfg!(any(unix, windows))) else {
            return None;
        };
        let size = file.metadata().ok().filter(|metadata| metadata.is_file())?.len();
        Some(file.stream_position().ok()?..size)
    }

    #[allow(unreachable_code, unused_variables)]
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let file = self.0.as_ref().ok_or(ErrorKind::Unsupported)?;
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
        Err(ErrorKind::Unsupported.into())
    }

    pub fn seek(&mut self, offset: u64) -> io::Result<()> {
        self.0.as_ref().ok_or(ErrorKind::Unsupported)?.seek(SeekFrom::Start(offset)).map(drop)
    }

    /// std has no way to do this.
    pub fn enlarge_pipe(&self) {}
}

pub enum Output {
    Stdout,
    Stderr,
}

impl Output {
    pub fn stdout() -> Self {
        Self::Stdout
    }

    pub fn stderr() -> Self {
        Self::Stderr
    }

    pub fn write_all(&self, bytes: &[u8]) -> io::Result<()> {
        let stream: &mut dyn Write = match self {
            Self::Stdout => &mut io::stdout(),
            Self::Stderr => &mut io::stderr(),
        };
        let mut stream = Patient(stream);
        stream.write_all(bytes)?;
        stream.flush()
    }

    /// std has no way to do this.
    pub fn enlarge_pipe(&self) {}
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on the first item here, and on each other one that the system grants a thread.
pub fn in_parallel<T: Send>(items: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
    let Some((first, others)) = items.split_first_mut() else { return };
    thread::scope(|scope| {
        for item in others {
            thread::Builder::new().spawn_scoped(scope, || work(item)).ok();
        }
        work(first);
    });
}

/// Hands a value to the turns 0, 1, 2, ... in order. A thread sleeps until its turn has come.
pub struct Relay<T> {
    turn_and_value: Mutex<(u64, T)>,
    turn_has_passed: Condvar,
}

impl<T> Relay<T> {
    pub fn new(value: T) -> Self {
        Self { turn_and_value: Mutex::new((0, value)), turn_has_passed: Condvar::new() }
    }

    /// Waits for the turn, acts, and passes the value on.
    pub fn take_turn<R>(&self, turn: u64, act: impl FnOnce(&mut T) -> R) -> R {
        self.hold(turn, turn + 1, act)
    }

    /// Waits for the turn and acts, but leaves the turn to be taken.
    pub fn await_turn<R>(&self, turn: u64, act: impl FnOnce(&mut T) -> R) -> R {
        self.hold(turn, turn, act)
    }

    /// Whether the turn could be taken at once.
    pub fn has_reached(&self, turn: u64) -> bool {
        self.turn_and_value.try_lock().is_ok_and(|guard| guard.0 == turn)
    }

    fn hold<R>(&self, turn: u64, next: u64, act: impl FnOnce(&mut T) -> R) -> R {
        let guard = self.turn_and_value.lock().unwrap_or_else(PoisonError::into_inner);
        let guard = self.turn_has_passed.wait_while(guard, |(now, _)| *now != turn);
        let (now, value) = &mut *guard.unwrap_or_else(PoisonError::into_inner);
        *now = next;
        self.turn_has_passed.notify_all();
        act(value)
    }

    pub fn into_inner(self) -> T {
        self.turn_and_value.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}
