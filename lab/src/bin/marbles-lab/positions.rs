//! The positions on standard input.

use marbles_lab::ask::{PlayedOn, Positions, Subject};

use crate::exit::{Exit, Result};
use crate::output::{Output, note, say};
use crate::streams::Source;

/// Hands over each position as soon as its line is whole, with the number of that line.
pub fn for_each_position(
    played_on: PlayedOn,
    out: &mut Output,
    mut take: impl FnMut(Subject, u64, &mut Output) -> Result,
) -> Result {
    let stdin = Source::stdin();
    if stdin.is_terminal {
        say(&"type positions, one a line, and then an end of file");
    }
    let mut positions = Positions::new(played_on);
    let mut found = Vec::new();
    let mut has_begun = false;
    stdin.for_each_line(out, |line, number, out| {
        let read = positions.read(line, &mut found);
        if !found.is_empty() && !std::mem::replace(&mut has_begun, true) {
            let skipped = |title| note(Some(format_args!("skipped the title '{title}'")));
            positions.rows.titles().for_each(skipped);
        }
        found.drain(..).try_for_each(|subject| take(subject, number, out))?;
        Ok(read?)
    })?;
    positions.rows.finish().map_err(|refusal| Exit::Data(refusal.to_string()))
}
