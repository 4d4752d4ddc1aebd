//! Piles from the command line, or else from stdin through the reader that `marbles` uses.

use std::io::{BufRead, Write};

use clap::Args;
use marbles::Natural;
use marbles::query::{Dialect, Reader, Token};
use marbles::report::digits::Digits;
use marbles::report::doubts::Doubts;

use crate::args;
use crate::exit::{Exit, Result};
use crate::output::{Output, say};
use crate::streams::Source;

#[derive(Args)]
pub struct Piles {
    /// Piles, in any number of digits [default: read from stdin]
    #[arg(value_name = "N")]
    sizes: Vec<Natural>,
    /// The opponent has just taken T
    #[arg(long, value_name = "T", value_parser = args::number(1, u64::MAX))]
    last: Option<u64>,
}

/// Calls `answer` for each pile in turn, with the last take.
pub fn for_each(
    Piles { sizes, last }: Piles,
    out: &mut Output,
    mut answer: impl FnMut(&Digits, Option<u64>, &mut Output) -> Result,
) -> Result {
    if !sizes.is_empty() {
        return sizes.iter().try_for_each(|size| answer(&size.into(), last, out));
    }

    let mut stdin = Source::stdin();
    if stdin.is_terminal {
        say(&"type piles, one a line, and then an end of file");
    }
    let mut reader = Reader::new(Dialect::Piles);
    let (mut has_piles, mut doubts) = (false, Doubts::default());
    loop {
        // Another program may be waiting for these before it writes more.
        out.flush()?;
        let bytes = if reader.has_ended() { &[] } else { stdin.fill()? };
        let (length, mut found) = (bytes.len(), Vec::new());
        let mut sink = |token: &mut Token<Digits>| {
            doubts.see(token);
            found.push(std::mem::take(&mut token.value));
            Ok(())
        };
        let result = match bytes {
            [] => reader.finish(&mut sink),
            _ => reader.feed(bytes, &mut sink),
        };
        stdin.reader.consume(length);
        if !has_piles && !found.is_empty() {
            has_piles = true;
            reader.titles().inspect(|titles| say(&format_args!("note: {titles}")));
        }
        found.iter().try_for_each(|digits| answer(digits, last, out))?;
        result.map_err(|fault| Exit::Data(fault.to_string()))?;
        match (length, has_piles, reader.titles()) {
            (1.., ..) => {}
            (0, true, _) => break,
            (0, false, titles) => {
                let skipped = titles.map_or(String::new(), |titles| format!(" ({titles})"));
                return Err(Exit::Data(format!(
                    "stdin holds no pile{skipped}; expected whole numbers in digits"
                )));
            }
        }
    }
    if doubts.has_header() {
        say(
            &"note: every number was read as a pile; if the first line is 'k q', use 'marbles-lab contest answer'",
        );
    } else if let Some(note) = doubts.grouped_digits() {
        say(&format_args!("note: {note}"));
    }
    Ok(())
}
