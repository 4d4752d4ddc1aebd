use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::{ArgMatches, Command};
use marbles::query::Escaped;
use marbles::solve::{Pile, Solver};
use marbles::{Game, Natural, Rules};

use crate::failure::{Failure, Result};
use crate::streams::{self, Input};
use crate::words::list;
use crate::{args, output::Output};

/// The largest pile that is drawn.
const MAX_DRAWN: u64 = 200;
const MAX_LINE: u64 = 1 << 16;
/// How many entries in a row may come from a pipe without a take, which could go on for ever.
const PATIENCE: usize = 1000;

pub fn command() -> Command {
    args::command(
        "play",
        "Play against the program: type a take, or hint, undo or quit",
        "marbles:4 21",
    )
    .args([args::rules(), args::pile(), args::flag("second", "Let the program start")])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    out.refuse_json("play")?;
    let mut solver = args::solver(matches);
    let rules = solver.rules().clone();
    let mut pile = Pile::fresh(args::get::<Natural>(matches, "N"));
    // Every later pile is smaller, so the budget cannot end a game that has begun.
    solver.best_take(&pile).map_err(Failure::of_solver)?;
    writeln!(out, "{}\nType a take, or hint, undo or quit.", rules.in_words())?;

    let mut keyboard = Keyboard {
        words: VecDeque::new(),
        stdin: streams::stdin(),
        is_terminal: io::stdin().is_terminal(),
    };
    // Each pile that the player has faced, and what they took.
    let mut turns: Vec<(Pile, u64)> = Vec::new();
    let mut is_players_turn = !matches.get_flag("second");
    loop {
        writeln!(out, "\n{}", drawing(&pile, &rules))?;
        if pile.legal_takes(&rules).next().is_none() {
            break;
        }
        let take = if is_players_turn {
            match ask(&mut keyboard, &mut solver, &pile, !turns.is_empty(), out)? {
                Choice::Take(take) => {
                    turns.push((pile.clone(), take));
                    take
                }
                Choice::Undo => {
                    pile = turns.pop().map_or(pile, |(earlier, _)| earlier);
                    continue;
                }
                Choice::Quit => return Ok(writeln!(out, "Game abandoned.")?),
            }
        } else {
            let best = solver.best_take(&pile)?.expect("a take is legal");
            writeln!(out, "I take {best}.")?;
            best
        };
        pile = pile.play(take, &rules).expect("both players' takes are checked");
        is_players_turn = !is_players_turn;
    }

    let has_won = is_players_turn == rules.is_misere();
    let stuck = if is_players_turn { "You have" } else { "I have" };
    writeln!(out, "{stuck} no legal take. {}", if has_won { "You win!" } else { "I win." })?;
    review(&mut solver, &turns, has_won, out)
}

fn drawing(pile: &Pile, rules: &Rules) -> String {
    let mut text = format!("Pile: {}", pile.size);
    if let Some(last) = pile.last.filter(|_| rules.is_no_repeat()) {
        text += &format!(" (banned: {last})");
    }
    let piece = if rules.game() == Some(Game::MatchPicking) { '|' } else { 'o' };
    for index in 0..pile.size.to_u64().filter(|&size| size <= MAX_DRAWN).unwrap_or(0) {
        match (index % 50, index % 5) {
            (0, _) => text += "\n  ",
            (_, 0) => text += " ",
            _ => {}
        }
        text.push(piece);
    }
    text
}

enum Choice {
    Take(u64),
    Undo,
    Quit,
}

/// Asks until the player makes a legal take, takes one back or gives up.
fn ask(
    keyboard: &mut Keyboard,
    solver: &mut Solver,
    pile: &Pile,
    can_undo: bool,
    out: &mut Output,
) -> Result<Choice> {
    let rules = solver.rules().clone();
    let patience = if keyboard.is_terminal { usize::MAX } else { PATIENCE };
    for _ in 0..patience {
        let Some(word) = keyboard.next(out)? else { continue };
        let reply = match (&*word, word.parse::<u64>()) {
            ("quit" | "q" | "exit", _) => return Ok(Choice::Quit),
            ("undo" | "u", _) if can_undo => return Ok(Choice::Undo),
            ("undo" | "u", _) => "There is nothing to undo.".into(),
            ("hint" | "h" | "?", _) => match &solver.winning_takes(pile)?[..] {
                [] => "No take wins against best play.".into(),
                takes => format!("Taking {} wins.", list(takes, "or")),
            },
            (_, Ok(take)) if pile.play(take, &rules).is_some() => return Ok(Choice::Take(take)),
            (_, Ok(take)) if !rules.takes().contains(take) => {
                format!("{take} is not allowed: the takes are {}.", rules.takes())
            }
            (_, Ok(take)) if Natural::from(take) > pile.size => {
                format!("{take} is too many: the pile has only {}.", pile.size)
            }
            (_, Ok(take)) => format!("{take} is banned: I have just taken that amount."),
            (_, Err(_)) => format!(
                "'{}' is no take. Type one of {}, or hint, undo or quit.",
                Escaped(word.as_bytes()),
                rules.takes()
            ),
        };
        writeln!(out, "{reply}")?;
    }
    Err(Failure::Data(format!("stdin held no legal take in {PATIENCE} tries")))
}

struct Keyboard {
    /// The rest of the last line.
    words: VecDeque<String>,
    stdin: Input,
    is_terminal: bool,
}

impl Keyboard {
    /// Prompts for the next word. A blank line has none.
    fn next(&mut self, out: &mut Output) -> Result<Option<String>> {
        write!(out, "Your take: ")?;
        out.flush()?;
        let is_typed_now = self.words.is_empty();
        if is_typed_now {
            let mut line = Vec::new();
            let length = (&mut self.stdin)
                .take(MAX_LINE)
                .read_until(b'\n', &mut line)
                .map_err(streams::unreadable)?;
            if length == 0 || length as u64 == MAX_LINE {
                writeln!(out)?;
                let what = if length == 0 { "ended" } else { "held an endless line" };
                return Err(Failure::Data(format!(
                    "stdin {what} before the game was over; expected a take or quit"
                )));
            }
            let line = String::from_utf8_lossy(&line).to_lowercase();
            self.words = line
                .trim_start_matches('\u{FEFF}')
                .split_whitespace()
                .filter(|&word| word != "take")
                .map(Into::into)
                .collect();
        }
        let word = self.words.pop_front();
        // A terminal has shown what was typed. For the rest, the transcript must.
        if !(self.is_terminal && is_typed_now) {
            writeln!(out, "{}", Escaped(word.as_deref().unwrap_or("").as_bytes()))?;
        }
        Ok(word)
    }
}

/// Shows where the player let a win go. Against a perfect opponent that can happen only once.
fn review(solver: &mut Solver, turns: &[(Pile, u64)], has_won: bool, out: &mut Output) -> Result {
    for (pile, take) in turns {
        let winning = solver.winning_takes(pile)?;
        if !winning.is_empty() && !winning.contains(take) {
            let (size, winning) = (&pile.size, list(&winning, "or"));
            return Ok(writeln!(
                out,
                "You let a win go at a pile of {size}: you took {take}, but {winning} would have \
                 won."
            )?);
        }
    }
    if !has_won {
        writeln!(out, "You made no mistake: the game was lost from the start.")?;
    }
    Ok(())
}
