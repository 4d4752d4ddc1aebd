//! Carries a game's dialogue between the library and stdin and stdout.

use std::collections::VecDeque;
use std::io::Write;

use clap::Args;
use marbles::query::Escaped;
use marbles_lab::ask::{AnyGame, AnyPosition, Words};
use marbles_lab::report::play::{Dialogue, State};

use crate::exit::{Exit, Result};
use crate::output::Output;
use crate::streams::Source;

const MAX_LINE: u64 = 1 << 16;
/// How many entries in a row may come from a pipe without a move. It could go on for ever.
const PATIENCE: usize = 1000;

#[derive(Args)]
#[group(skip)]
pub struct Play {
    /// Play against the program
    #[arg(long)]
    play: bool,
    /// Let the program start
    #[arg(long, requires = "play")]
    second: bool,
}

impl Play {
    /// None if no game is wanted.
    pub fn is_person_first(&self) -> Option<bool> {
        self.play.then_some(!self.second)
    }
}

pub fn play(
    game: Box<dyn AnyGame>,
    start: AnyPosition,
    is_person_first: bool,
    out: &mut Output,
) -> Result {
    out.refuse_json("a game")?;
    let (mut dialogue, opening, mut state) = Dialogue::begin(game, start, is_person_first)?;
    writeln!(out, "{opening}")?;
    let mut keyboard = Keyboard { words: VecDeque::new(), stdin: Source::stdin() };
    let mut tries = 0;
    while state != State::Over {
        if tries == PATIENCE && !keyboard.stdin.is_terminal {
            return Err(Exit::Data(format!(
                "standard input held no legal {} in {PATIENCE} tries",
                dialogue.words().noun
            )));
        }
        tries += 1;
        write!(out, "{}", dialogue.prompt())?;
        let Some(word) = keyboard.next(dialogue.words(), out)? else { continue };
        let reply;
        (reply, state) = dialogue.hear(&word)?;
        writeln!(out, "{reply}")?;
        if state == State::Moved {
            tries = 0;
        }
    }
    Ok(())
}

struct Keyboard {
    /// The rest of the last line.
    words: VecDeque<String>,
    stdin: Source,
}

impl Keyboard {
    /// The next word or line, without the verb, so that `take 3` is `3`. A blank line has none.
    fn next(&mut self, words: Words, out: &mut Output) -> Result<Option<String>> {
        let Words { noun, present: verb, is_word, .. } = words;
        out.flush()?;
        let is_typed_now = self.words.is_empty();
        if is_typed_now {
            let line = self.stdin.line(MAX_LINE).and_then(|line| {
                let ended =
                    format!("stdin ended before the game was over; expected a {noun} or quit");
                line.ok_or(Exit::Data(ended))
            });
            // The prompt's line is still open.
            let line = line.inspect_err(|_| drop(writeln!(out)))?;
            let line = line.trim();
            let lead = format!("{verb} ");
            if is_word {
                let words = line.split_whitespace().filter(|word| !word.eq_ignore_ascii_case(verb));
                self.words.extend(words.map(Into::into));
            } else if !line.is_empty() {
                self.words.push_back(line.strip_prefix(&lead).unwrap_or(line).trim().into());
            }
        }
        let word = self.words.pop_front();
        // A terminal has shown what was typed. For the rest, the transcript must.
        if !(self.stdin.is_terminal && is_typed_now) {
            writeln!(out, "{}", Escaped(word.as_deref().unwrap_or("").as_bytes()))?;
        }
        Ok(word)
    }
}
