//! Piles from the command line, or else from stdin through the reader that `marbles` uses.

use std::io::{self, BufRead, IsTerminal, Write};

use clap::{Arg, ArgMatches};
use marbles::Natural;
use marbles::query::{Dialect, Numeral, Reader, Token};
use marbles::solve::Pile;

use crate::args;
use crate::failure::{Failure, Result};
use crate::output::{Output, say};
use crate::streams::{self, unreadable};

pub fn arguments() -> [Arg; 2] {
    [
        args::pile()
            .required(false)
            .num_args(1..)
            .help("Piles, in any number of digits [default: read from stdin]"),
        args::option("last", "T", "The opponent has just taken T")
            .value_parser(args::number(1, u64::MAX)),
    ]
}

#[derive(Default)]
struct Digits(String);

impl Numeral for Digits {
    const MAX_DIGITS: usize = 10_000_000;

    fn push(&mut self, digit: u8) -> bool {
        self.0.push((b'0' + digit).into());
        true
    }
}

/// Calls `answer` for each pile in turn.
pub fn for_each(
    matches: &ArgMatches,
    out: &mut Output,
    mut answer: impl FnMut(&Pile, &mut Output) -> Result,
) -> Result {
    let last = args::optional(matches, "last");
    let mut answer = |size, out: &mut Output| answer(&Pile { size, last }, out);
    let sizes: Vec<Natural> = args::all(matches, "N");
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
        result.map_err(|fault| Failure::Data(fault.to_string()))?;
        match (length, has_piles, reader.titles()) {
            (1.., ..) => {}
            (0, true, _) => return Ok(()),
            (0, false, titles) => {
                let skipped = titles.map_or(String::new(), |titles| format!(" ({titles})"));
                return Err(Failure::Data(format!(
                    "stdin holds no pile{skipped}; expected whole numbers in digits"
                )));
            }
        }
    }
}
