//! `moves`, `grundy`, `remoteness` and `genus`: one line for each position.

use std::io::Write;

use clap::Args;
use marbles::Budget;
use marbles::ask::{self, AnyGame, Form, Given, History, Question};
use marbles::input::{Digits, Doubts};
use marbles::query::{Dialect, Reader, Token};
use marbles::report::answers::{Answer, Subject, Term};
use marbles::report::values::GenusOf;
use marbles::solve::Sequence;
use serde_json::json;

use crate::args::{Before, GAME, Name};
use crate::batch::{Batch, KEEP_GOING};
use crate::exit::{Exit, Result};
use crate::output::{Output, note, say};
use crate::streams::Source;

#[derive(Args)]
pub struct Positions {
    #[arg(help = GAME)]
    game: Name,
    /// A pile of any size, stacks such as 3,5,4, or a board such as path:9 [default: read from stdin]
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    before: Before,
    #[arg(long, help = KEEP_GOING)]
    keep_going: bool,
}

impl Positions {
    /// With no sequence, it gives the genus.
    pub fn run(self, sequence: Option<Sequence>, budget: Budget, out: &mut Output) -> Result {
        let mut game = self.game.game(budget)?;
        let about = game.about().clone();
        let (history, player) = self.before.turn(&about)?;
        // These are refused before anyone types a position.
        match sequence {
            Some(Sequence::Grundy) => about.require_grundy_values()?,
            None => about.require_genus()?,
            _ => {}
        }
        let typed = if self.positions == ["-"] { &[] } else { &self.positions[..] };
        let typed: Vec<_> =
            typed.iter().map(|it| ask::position(&*game, it)).collect::<Result<_, _>>()?;
        let (mut batch, mut caveat) = (Batch::new(self.keep_going), None);
        let mut solve = |subject: &Subject, out: &mut Output| {
            let at = |game: &mut dyn AnyGame| {
                let given = match subject {
                    Subject::Pile(digits) => {
                        let size = sequence.map(|it| game.equivalent_pile(digits, it));
                        Given::Pile(size.unwrap_or_else(|| digits.as_str().parse())?, history)
                    }
                    Subject::Given(Given::Pile(size, History { last, .. })) => Given::Pile(
                        size.clone(),
                        History { last: last.or(history.last), ..history },
                    ),
                    Subject::Given(given) => given.clone(),
                };
                game.position(&given)
            };
            let Some(sequence) = sequence else {
                let genus = game.ask(|game| at(game).and_then(|at| game.genus(&at)))?;
                return out.answer(&GenusOf(subject.clone(), genus));
            };
            if sequence != Sequence::Moves {
                let term =
                    game.ask(|game| at(game).and_then(|at| game.term(&at, player, sequence)))?;
                return out.answer(&Term(subject.clone(), sequence, term));
            }
            let solution = game
                .ask(|game| at(game).and_then(|at| game.solve(&at, player, Question::default())))?;
            let answer =
                Answer { subject: subject.clone(), solution, lists_takes: about.lists_takes };
            caveat = caveat.take().or(answer.caveat());
            out.answer(&answer)
        };
        let mut answer = |subject: Subject, out: &mut Output| {
            let result = solve(&subject, out).map_err(|exit| exit.at(subject.in_words()));
            batch.settle(result, out, || json!(subject))
        };
        match (typed.is_empty(), about.form) {
            (true, Form::Pile) => read_piles(out, |size, out| answer(Subject::Pile(size), out))?,
            (true, form) => Source::stdin().for_each_line(out, |line, out| {
                let given =
                    Given::read(form, line.trim()).map_err(|it| Exit::Data(it.to_string()))?;
                answer(Subject::Given(given), out)
            })?,
            _ => typed.into_iter().try_for_each(|given| answer(Subject::Given(given), out))?,
        }
        note(caveat);
        batch.finish()
    }
}

/// Finds the piles with the reader that `marbles` uses.
fn read_piles(out: &mut Output, mut answer: impl FnMut(Digits, &mut Output) -> Result) -> Result {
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
