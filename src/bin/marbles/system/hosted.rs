//! The process entry and its streams on top of std, for any system.

#[path = "../../common/patient.rs"]
mod patient;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use crate::Memory;
use patient::Patient;

pub use std::ffi::OsStr as Argument;
pub use std::io::Error;

pub fn main() -> ExitCode {
    static MEMORY: Mutex<Memory> = Mutex::new(Memory::EMPTY);
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let mut memory = MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
    crate::run(arguments.iter().map(AsRef::as_ref), &mut memory).into()
}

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
        file.map(File::open).transpose().map(Self)
    }

    pub fn is_terminal(&self) -> bool {
        self.0.as_ref().map_or_else(|| io::stdin().is_terminal(), File::is_terminal)
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.0 {
            Some(file) => Patient(file).read(buffer),
            None => Patient(io::stdin()).read(buffer),
        }
    }
}

pub enum Stream {
    Stdout,
    Stderr,
}

pub fn write_all(stream: Stream, bytes: &[u8]) -> io::Result<()> {
    let stream: &mut dyn Write = match stream {
        Stream::Stdout => &mut io::stdout(),
        Stream::Stderr => &mut io::stderr(),
    };
    let mut stream = Patient(stream);
    stream.write_all(bytes)?;
    stream.flush()
}
