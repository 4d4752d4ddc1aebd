//! Reads a file or standard input. This is the one place where the lab's bytes become text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use encoding_rs::{Decoder, UTF_8};
use marbles::internals::patient::Patient;

use crate::exit::{Exit, Result};
use crate::output::{Output, quoted};

/// More than the most stacks or parts of a sum, at their longest.
const MAX_LINE: u64 = 64 << 20;

/// The message for a line with bytes that the decoder had to replace.
pub const NOT_UTF8: &str =
    "the text is not UTF-8, and may be Windows-1252 (ANSI); save it as UTF-8";

/// Whole lines of a decoded stream. Files that were joined have byte order marks in the middle.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() { text } else { text.replace('\u{FEFF}', "").into() }
}

/// UTF-8, or UTF-16 with a byte order mark, as UTF-8. Any other byte becomes U+FFFD.
struct Decoded {
    bytes: BufReader<Box<dyn Read>>,
    /// None after the end.
    decoder: Option<Decoder>,
}

impl Read for Decoded {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let bytes = self.bytes.fill_buf()?;
            let is_end = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, text, is_end);
            self.bytes.consume(read);
            self.decoder.take_if(|_| is_end);
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}

/// A file or standard input.
pub struct Source {
    name: String,
    pub is_terminal: bool,
    /// Whether the last line ended in CR, so that an LF still belongs to it.
    follows_return: bool,
    reader: BufReader<Box<dyn Read>>,
}

impl Source {
    pub fn stdin() -> Self {
        Self::new(Path::new("-"), io::stdin()).decoded()
    }

    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_raw(path).map(Self::decoded)
    }

    /// Leaves the bytes as they are, for input that `marbles` defines.
    pub fn open_raw(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(path, io::stdin()));
        }
        File::open(path)
            .map(|file| Self::new(path, file))
            .map_err(|error| unreadable(&quoted(path), &error))
    }

    fn new(path: &Path, stream: impl Read + IsTerminal + 'static) -> Self {
        Self {
            name: Self::name(path),
            is_terminal: stream.is_terminal(),
            follows_return: false,
            reader: buffered(Patient(stream)),
        }
    }

    fn decoded(self) -> Self {
        let text = Decoded { bytes: self.reader, decoder: Some(UTF_8.new_decoder()) };
        Self { reader: buffered(text), ..self }
    }

    /// How messages name it.
    pub fn name(path: &Path) -> String {
        if path == Path::new("-") { "standard input".into() } else { quoted(path) }
    }

    /// The next bytes, or none at the end. The caller consumes them.
    pub fn fill(&mut self) -> Result<&[u8]> {
        self.reader.fill_buf().map_err(|error| unreadable(&self.name, &error))
    }

    pub fn consume(&mut self, length: usize) {
        self.reader.consume(length);
    }

    /// Whether the next line can be read without waiting.
    fn has_line(&self) -> bool {
        self.reader.buffer().trim_ascii_start().contains(&b'\n')
    }

    /// The next line, or none at the end. It may end in LF, CR LF or CR.
    pub fn line(&mut self, most: u64) -> Result<Option<String>> {
        Ok(self.line_in(&mut Vec::new(), most)?.map(Cow::into_owned))
    }

    fn line_in<'a>(&mut self, bytes: &'a mut Vec<u8>, most: u64) -> Result<Option<Cow<'a, str>>> {
        if std::mem::take(&mut self.follows_return) && self.fill()?.starts_with(b"\n") {
            self.consume(1);
        }
        if self.fill()?.is_empty() {
            return Ok(None);
        }
        self.read_rest_of_line(bytes, most)?;
        self.follows_return = bytes.pop_if(|end| matches!(end, b'\r' | b'\n')) == Some(b'\r');
        Ok(Some(text(bytes)))
    }

    /// Hands over each line that is not blank, with its number.
    pub fn for_each_line(
        mut self,
        out: &mut Output,
        mut take: impl FnMut(&str, u64, &mut Output) -> Result,
    ) -> Result {
        let mut bytes = Vec::new();
        for number in 1.. {
            // Another program may be waiting for the answers before it writes more.
            if !self.has_line() {
                out.flush()?;
            }
            let Some(line) = self.line_in(&mut bytes, MAX_LINE)? else { break };
            if line.trim().is_empty() {
                continue;
            }
            take(&line, number, out).map_err(|exit| match exit {
                Exit::Data(_) | Exit::Usage(_) if line.contains(char::REPLACEMENT_CHARACTER) => {
                    Exit::Data(format!("line {number}: {NOT_UTF8}"))
                }
                Exit::Data(fault) | Exit::Usage(fault) => {
                    Exit::Data(format!("line {number}: {fault}"))
                }
                other => other,
            })?;
        }
        Ok(())
    }

    /// The bytes up to the next CR or LF, with it.
    pub fn rest_of_line(&mut self, most: u64) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        self.read_rest_of_line(&mut line, most).map(|()| line)
    }

    fn read_rest_of_line(&mut self, line: &mut Vec<u8>, most: u64) -> Result {
        line.clear();
        while line.len() as u64 <= most {
            let bytes = self.fill()?;
            let end = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let length = end.map_or(bytes.len(), |end| end + 1);
            line.extend(&bytes[..length]);
            self.consume(length);
            if end.is_some() || length == 0 {
                return Ok(());
            }
        }
        Err(Exit::Data(format!("{} has a line of over {most} bytes", self.name)))
    }

    /// The next `most` bytes, or fewer at the end.
    pub fn part(&mut self, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = (&mut self.reader).take(most).read_to_end(&mut bytes);
        read.map_err(|error| unreadable(&self.name, &error))?;
        Ok(bytes)
    }
}

fn buffered(stream: impl Read + 'static) -> BufReader<Box<dyn Read>> {
    BufReader::with_capacity(1 << 16, Box::new(stream))
}

fn unreadable(name: &str, error: &io::Error) -> Exit {
    Exit::Data(format!("cannot read {name}: {error}"))
}
