//! Carries a game's dialogue between the library and stdin and stdout.

use std::collections::VecDeque;
use std::io::Write;

use clap::Args;
use marbles::games::Ruleset;
use marbles::query::Escaped;
use marbles::report::play::{Dialogue, Expert, Narrator, State};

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

pub fn play<E: Expert<Rules: Narrator>>(
    expert: E,
    start: <E::Rules as Ruleset>::Position,
    is_person_first: bool,
    out: &mut Output,
) -> Result {
    out.refuse_json("a game")?;
    let (mut dialogue, opening, mut state) = Dialogue::begin(expert, start, is_person_first)?;
    writeln!(out, "{opening}")?;
    let mut keyboard = Keyboard { words: VecDeque::new(), stdin: Source::stdin() };
    let mut tries = 0;
    while state != State::Over {
        if tries == PATIENCE && !keyboard.stdin.is_terminal {
            return Err(Exit::Data(format!(
                "stdin held no legal {} in {PATIENCE} tries",
                E::Rules::MOVE
            )));
        }
        tries += 1;
        write!(out, "{}", dialogue.prompt())?;
        let Some(word) = keyboard.next::<E::Rules>(out)? else { continue };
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
    fn next<G: Narrator>(&mut self, out: &mut Output) -> Result<Option<String>> {
        let (noun, verb) = (G::MOVE, G::VERB.present);
        out.flush()?;
        let is_typed_now = self.words.is_empty();
        if is_typed_now {
            let line = self.stdin.line(MAX_LINE)?;
            let length = line.len();
            if length == 0 || length as u64 == MAX_LINE {
                writeln!(out)?;
                let what = if length == 0 { "ended" } else { "held an endless line" };
                return Err(Exit::Data(format!(
                    "stdin {what} before the game was over; expected a {noun} or quit"
                )));
            }
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{FEFF}').trim();
            self.words = if G::IS_WORD {
                let words = line.split_whitespace().filter(|word| !word.eq_ignore_ascii_case(verb));
                words.map(Into::into).collect()
            } else {
                let entry =
                    line.strip_prefix(verb).filter(|rest| rest.starts_with(' ')).unwrap_or(line);
                Some(entry.trim())
                    .into_iter()
                    .filter(|entry| !entry.is_empty())
                    .map(Into::into)
                    .collect()
            };
        }
        let word = self.words.pop_front();
        // A terminal has shown what was typed. For the rest, the transcript must.
        if !(self.stdin.is_terminal && is_typed_now) {
            writeln!(out, "{}", Escaped(word.as_deref().unwrap_or("").as_bytes()))?;
        }
        Ok(word)
    }
}
