//! Reads a file or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use crate::exit::{Exit, Result};
use crate::output::quoted;
use crate::patient::Patient;

pub struct Source {
    name: String,
    pub is_terminal: bool,
    pub reader: BufReader<Patient<Box<dyn Read>>>,
}

impl Source {
    pub fn stdin() -> Self {
        Self::new(Path::new("-"), io::stdin())
    }

    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        File::open(path)
            .map(|file| Self::new(path, file))
            .map_err(|error| unreadable(&quoted(path), &error))
    }

    fn new(path: &Path, stream: impl Read + IsTerminal + 'static) -> Self {
        let (name, is_terminal) = (Self::name(path), stream.is_terminal());
        Self {
            name,
            is_terminal,
            reader: BufReader::with_capacity(1 << 16, Patient(Box::new(stream))),
        }
    }

    /// How messages name it.
    pub fn name(path: &Path) -> String {
        if path == Path::new("-") { "standard input".into() } else { quoted(path) }
    }

    /// The next bytes, or none at the end. The caller consumes them.
    pub fn fill(&mut self) -> Result<&[u8]> {
        self.reader.fill_buf().map_err(|error| unreadable(&self.name, &error))
    }

    /// The next line with its LF, or its first `most` bytes.
    pub fn line(&mut self, most: u64) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        let read = (&mut self.reader).take(most).read_until(b'\n', &mut line);
        read.map(|_| line).map_err(|error| unreadable(&self.name, &error))
    }

    /// The next `most` bytes, or fewer at the end.
    pub fn part(&mut self, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = (&mut self.reader).take(most).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| unreadable(&self.name, &error))
    }

    /// All of it, if that is at most `most` bytes.
    pub fn read_up_to(mut self, most: u64) -> Result<Vec<u8>> {
        let bytes = self.part(most + 1)?;
        if bytes.len() as u64 > most {
            return Err(Exit::Data(format!(
                "{} is too large; the limit is {most} bytes",
                self.name
            )));
        }
        Ok(bytes)
    }
}

fn unreadable(name: &str, error: &io::Error) -> Exit {
    Exit::Data(format!("cannot read {name}: {error}"))
}
