//! Why the program stops early, and how it says so.

use core::fmt::{self, Write};

use crate::options::Usage;
use crate::query::{Escaped, InputError};
use crate::system::{self, Argument, Output};

pub enum Exit<'a> {
    Usage(Usage<'a>),
    Input(InputError),
    Read(Option<&'a Argument>, system::Error),
    Write(system::Error),
}

impl fmt::Display for Exit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(usage) => usage.fmt(f),
            Self::Input(error) => error.fmt(f),
            Self::Read(None, error) => write!(f, "cannot read standard input: {error}"),
            Self::Read(Some(file), error) => {
                write!(f, "cannot read '{}': {error}", Escaped(system::bytes(file)))
            }
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
        }
    }
}

impl From<InputError> for Exit<'_> {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl Exit<'_> {
    /// Says why, and returns the exit status.
    #[inline(never)]
    pub fn report(self) -> u8 {
        if matches!(&self, Self::Write(error) if system::is_closed_pipe(error)) {
            return 0;
        }
        say(&self);
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

/// Writes a line to stderr in one piece, so that it cannot mix with another program's.
#[cold]
#[inline(never)]
pub fn say(message: &dyn fmt::Display) {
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
    Output::stderr().write_all(&line.0[..=line.1]).ok();
}
