//! Piles from the command line, or else from stdin through the reader that `marbles` uses.

use std::io::{self, BufRead, IsTerminal, Write};

use clap::Args;
use marbles::Natural;
use marbles::query::{Dialect, Numeral, Reader, Token};
use marbles::solve::Pile;

use crate::args;
use crate::exit::{Exit, Result};
use crate::output::{Output, say};
use crate::streams::{self, unreadable};

#[derive(Args)]
pub struct Piles {
    /// Piles, in any number of digits [default: read from stdin]
    #[arg(value_name = "N")]
    sizes: Vec<Natural>,
    /// The opponent has just taken T
    #[arg(long, value_name = "T", value_parser = args::number(1, u64::MAX))]
    last: Option<u64>,
}

#[derive(Default)]
struct Digits(String);

impl Numeral for Digits {
    const MAX_DIGITS: usize = 10_000_000;

    fn push(&mut self, digit: u8) -> bool {
        self.0.push((b'0' + digit).into());
        true
    }

    fn to_u64(&self) -> Option<u64> {
        self.0.parse().ok()
    }
}

/// Calls `answer` for each pile in turn.
pub fn for_each(
    Piles { sizes, last }: Piles,
    out: &mut Output,
    mut answer: impl FnMut(&Pile, &mut Output) -> Result,
) -> Result {
    let mut answer = |size, out: &mut Output| answer(&Pile { size, last }, out);
    if !sizes.is_empty() {
        return sizes.into_iter().try_for_each(|size| answer(size, out));
    }

    let mut stdin = streams::stdin();
    if io::stdin().is_terminal() {
        say(&"type piles, one a line, and then an end of file");
    }
    let mut reader = Reader::new(Dialect::Piles);
    let mut has_piles = false;
    loop {
        // Another program may be waiting for these before it writes more.
        out.flush()?;
        let bytes = if reader.has_ended() { &[] } else { stdin.fill_buf().map_err(unreadable)? };
        let (length, mut found) = (bytes.len(), Vec::new());
        let mut sink = |token: Token<Digits>| {
            found.push(token.value.0);
            Ok(())
        };
        let result = match bytes {
            [] => reader.finish(&mut sink),
            _ => bytes.iter().try_for_each(|&byte| reader.push(byte, &mut sink)),
        };
        stdin.consume(length);
        if !has_piles && !found.is_empty() {
            has_piles = true;
            reader.titles().inspect(|titles| say(&format_args!("note: {titles}")));
        }
        found.iter().try_for_each(|digits| answer(digits.parse()?, out))?;
        result.map_err(|fault| Exit::Data(fault.to_string()))?;
        match (length, has_piles, reader.titles()) {
            (1.., ..) => {}
            (0, true, _) => return Ok(()),
            (0, false, titles) => {
                let skipped = titles.map_or(String::new(), |titles| format!(" ({titles})"));
                return Err(Exit::Data(format!(
                    "stdin holds no pile{skipped}; expected whole numbers in digits"
                )));
            }
        }
    }
}
