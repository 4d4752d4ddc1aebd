//! Where answers, notes and pictures go.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::DerefMut;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use marbles::Budget;
use marbles::query::Escaped;
use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::patient::Patient;
use crate::words;

/// Buffered standard output.
pub struct Output {
    stdout: BufWriter<Patient<StdoutLock<'static>>>,
    pub is_json: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { stdout: BufWriter::new(Patient(io::stdout().lock())), is_json }
    }

    /// Prints one answer as text or as JSON, and works out only the form that is wanted.
    pub fn answer<T: Display>(
        &mut self,
        text: impl FnOnce() -> T,
        json: impl FnOnce() -> Value,
    ) -> Result {
        if self.is_json {
            writeln!(self, "{}", json())?
        } else {
            writeln!(self, "{}", text())?
        }
        Ok(())
    }

    /// For a command whose output is no answer that JSON could hold.
    pub fn refuse_json(&self, command: &str) -> Result {
        if self.is_json {
            return Err(Failure::Usage(format!("{command} has no JSON form; leave out --json")));
        }
        Ok(())
    }

    /// Writes a whole file, or prints it if the path is `-`.
    pub fn save(&mut self, path: &Path, text: &str) -> Result {
        if path == Path::new("-") {
            return Ok(self.write_all(text.as_bytes())?);
        }
        std::fs::write(path, text)
            .map_err(|error| Failure::Data(format!("cannot write {}: {error}", quoted(path))))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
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
    Patient(io::stderr()).write_all(format!("marbles-lab: {line}\n").as_bytes()).ok();
}

/// A bar on stderr, which shows only at a terminal and leaves no trace.
pub fn progress_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs a search with a budget that shows its progress.
pub fn with_progress<T>(mut budget: Budget, search: impl FnOnce(Budget) -> T) -> T {
    // A budget holds a plain function, so the bar cannot be captured.
    static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
    fn bar() -> impl DerefMut<Target = Option<ProgressBar>> {
        BAR.lock().unwrap_or_else(PoisonError::into_inner)
    }
    budget.progress =
        Some(|done, whole| bar().get_or_insert_with(|| progress_bar(whole)).set_position(done));
    let result = search(budget);
    *bar() = None;
    result
}
