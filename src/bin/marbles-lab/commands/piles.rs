//! `moves`, `grundy` and `remoteness`: one line for each pile.

use std::io::Write;

use clap::Args;
use marbles::ask::{AnyRules, Question, equivalent_pile};
use marbles::input::{Digits, Doubts};
use marbles::query::{Dialect, Reader, Token};
use marbles::report::pile::{PileAnswer, Term, partial_in_words};
use marbles::report::text::words::shortened;
use marbles::solve::{Pile, Sequence};
use marbles::{Budget, Natural};
use serde_json::json;

use crate::args::{ANY_RULES, Before};
use crate::batch::{Batch, KEEP_GOING};
use crate::exit::{Exit, Result};
use crate::output::{Output, note, say};
use crate::streams::Source;

#[derive(Args)]
pub struct Piles {
    #[arg(help = ANY_RULES)]
    rules: AnyRules,
    /// Piles, in any number of digits [default: read from stdin]
    #[arg(value_name = "N")]
    sizes: Vec<Natural>,
    #[command(flatten)]
    before: Before,
    #[arg(long, help = KEEP_GOING)]
    keep_going: bool,
}

impl Piles {
    pub fn run(self, sequence: Sequence, budget: Budget, out: &mut Output) -> Result {
        let at = self.before.at(&self.rules)?;
        let (mut solver, mut batch) = (self.rules.solver(budget), Batch::new(self.keep_going));
        if sequence == Sequence::Grundy {
            // Misère is refused before anyone types a pile.
            solver.term(&Pile::fresh(0).into(), sequence)?;
        }
        let mut is_partial = false;
        let mut solve = |size: Digits, out: &mut Output| {
            let pile = at(equivalent_pile(&mut solver, &size, sequence)?);
            if sequence == Sequence::Moves {
                let solution = solver.solve(&pile, Question::default())?;
                is_partial |= solution.is_partial;
                return out.answer(&PileAnswer::new(size, solution));
            }
            out.answer(&Term(size, sequence, solver.term(&pile, sequence)?))
        };
        let mut answer = |size: Digits, out: &mut Output| {
            let result = solve(size.clone(), out)
                .map_err(|exit| exit.at(format_args!("the pile {}", shortened(size.as_str(), 40))));
            batch.settle(result, out, || json!({ "pile": size.as_str() }))
        };
        if self.sizes.is_empty() {
            read_stdin(out, answer)?;
        } else {
            self.sizes.into_iter().try_for_each(|size| answer(size.into(), out))?;
        }
        note(is_partial.then(partial_in_words));
        batch.finish()
    }
}

/// Finds the piles with the reader that `marbles` uses.
fn read_stdin(out: &mut Output, mut answer: impl FnMut(Digits, &mut Output) -> Result) -> Result {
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
        stdin.consume(length);
        if !has_piles && !found.is_empty() {
            has_piles = true;
            note(reader.titles());
        }
        found.into_iter().try_for_each(|digits| answer(digits, out))?;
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
    } else {
        note(doubts.grouped_digits());
    }
    Ok(())
}
