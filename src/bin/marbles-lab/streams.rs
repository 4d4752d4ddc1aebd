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
    /// Whether the last line of text ended in CR, so that an LF still belongs to it.
    follows_return: bool,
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
            follows_return: false,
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

    /// The next line as text, or none at the end. It may end in LF, CR LF or CR.
    pub fn text_line(&mut self, most: u64) -> Result<Option<String>> {
        let mut line = Vec::new();
        while line.len() as u64 <= most {
            let follows_return = std::mem::take(&mut self.follows_return);
            let bytes = self.fill()?;
            let skipped = usize::from(follows_return && bytes.first() == Some(&b'\n'));
            let end = bytes[skipped..]
                .iter()
                .position(|byte| b"\r\n".contains(byte))
                .map(|end| skipped + end);
            let (length, is_return) = (bytes.len(), end.is_some_and(|end| bytes[end] == b'\r'));
            line.extend(&bytes[skipped..end.unwrap_or(length)]);
            self.reader.consume(end.map_or(length, |end| end + 1));
            self.follows_return = is_return;
            if matches!(line[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
                return Err(Exit::Data(format!("{} is in UTF-16; save it as UTF-8", self.name)));
            }
            if end.is_some() || length == 0 {
                return Ok(
                    (length > 0 || !line.is_empty()).then(|| String::from_utf8_lossy(&line).into())
                );
            }
        }
        Err(Exit::Data(format!("{} has a line of over {most} bytes", self.name)))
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
