//! Where answers, notes and pictures go.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use marbles::internals::patient::Patient;
use marbles::query::Escaped;
use marbles_lab::report::text::sheet::{Format, Row, Sheet};
use marbles_lab::report::text::words;
use marbles_lab::{Budget, Progress};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use crate::exit::{Exit, Result};

/// Buffered standard output.
pub struct Output {
    stdout: BufWriter<Patient<StdoutLock<'static>>>,
    pub format: Format,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        let format = if is_json { Format::Json } else { Format::Text };
        Self { stdout: BufWriter::new(Patient(io::stdout().lock())), format }
    }

    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    /// Follows `--format`, if it was given.
    pub fn choose(&mut self, format: Option<Format>) -> Result {
        match format {
            Some(format) if self.is_json() && format != Format::Json => Err(Exit::Usage(format!(
                "--json conflicts with --format {format}; give one of them"
            ))),
            _ => {
                self.format = format.unwrap_or(self.format);
                Ok(())
            }
        }
    }

    /// Prints one answer, as text or as a line of JSON.
    pub fn answer(&mut self, answer: &(impl Display + Serialize)) -> Result {
        if self.is_json() { self.json(answer) } else { Ok(writeln!(self, "{answer}")?) }
    }

    pub fn json(&mut self, answer: &impl Serialize) -> Result {
        let mut serializer = Serializer::with_formatter(&mut *self, ExactNumbers);
        answer.serialize(&mut serializer).map_err(io::Error::from)?;
        Ok(writeln!(self)?)
    }

    pub fn heading(&mut self, sheet: &Sheet) -> Result {
        sheet.heading(self.format).iter().try_for_each(|heading| Ok(writeln!(self, "{heading}")?))
    }

    pub fn row(&mut self, sheet: &Sheet, row: &impl Row) -> Result {
        if self.is_json() {
            return self.json(row);
        }
        Ok(writeln!(self, "{}", sheet.line(self.format, row.cells()))?)
    }

    /// For a command whose output is no answer that JSON could hold.
    pub fn refuse_json(&self, command: &str) -> Result {
        if self.is_json() {
            return Err(Exit::Usage(format!("{command} has no JSON form; leave out --json")));
        }
        Ok(())
    }
}

/// JSON in which a number above 2^53 is a string, since readers would round it.
struct ExactNumbers;

impl Formatter for ExactNumbers {
    fn write_u64<W: ?Sized + Write>(&mut self, writer: &mut W, number: u64) -> io::Result<()> {
        if number > 1 << 53 {
            write!(writer, "\"{number}\"")
        } else {
            CompactFormatter.write_u64(writer, number)
        }
    }
}

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Stops any search once a write has failed, as when the reader has closed the pipe.
pub fn watch_output(_: Progress) -> ControlFlow<()> {
    if HAS_FAILED.load(Ordering::Relaxed) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    // JSON comes a few bytes at a time, so the loop of the default method would be hot.
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stdout.write_all(bytes).inspect_err(|_| HAS_FAILED.store(true, Ordering::Relaxed))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

pub fn quoted(path: &Path) -> String {
    format!("'{}'", Escaped(path.as_os_str().as_encoded_bytes()))
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn say(message: &dyn Display) {
    // A message may quote an argument of any length. No word of its own is this long.
    let line =
        words::joined(message.to_string().split(' ').map(|word| words::shortened(word, 160)), " ");
    Patient(io::stderr())
        .write_all(format!("marbles-lab: {}\n", words::printable(&line)).as_bytes())
        .ok();
}

pub fn note(text: Option<impl Display>) {
    if let Some(text) = text {
        say(&format_args!("note: {text}"));
    }
}

/// A bar on stderr, which shows only at a terminal and leaves no trace.
pub fn progress_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs a search, with a bar if the search can tell how far it has come.
pub fn with_progress<T>(budget: Budget, search: impl FnOnce(Budget) -> T) -> T {
    let bar = progress_bar(0);
    let shown = bar.downgrade();
    let watcher = move |progress @ Progress { done, whole, .. }| {
        if let Some((bar, whole)) = shown.upgrade().zip(whole) {
            bar.set_length(whole);
            bar.set_position(done);
        }
        watch_output(progress)
    };
    search(budget.with_watcher(Box::leak(Box::new(watcher))))
}
