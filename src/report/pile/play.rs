//! The words of a one-pile game.

use alloc::string::{String, ToString};

use super::explanation::what_is_left;
use crate::families::pile::{PileWithHistory, Solver};
use crate::lookup::Game;
use crate::report::play::{Narrator, Objection, Verb, no_legal};
use crate::support::Refusal;

/// The largest pile that is drawn.
const MAX_DRAWN: u64 = 200;

impl Narrator for Solver {
    const MOVE: &str = "take";
    const VERB: Verb = Verb { present: "take", past: "took", gerund: "Taking" };
    const IS_WORD: bool = true;

    fn introduction(&self) -> String {
        self.rules().in_words().to_string()
    }

    fn instruction(&self) -> String {
        format!("Type how many {} you take.", self.rules().piece()[1])
    }

    fn summary(&self, PileWithHistory { pile, .. }: &PileWithHistory) -> String {
        format!("a pile of {}", pile.size)
    }

    fn name(&self, take: &u64) -> String {
        take.to_string()
    }

    fn drawing(&self, PileWithHistory { pile, own, .. }: &PileWithHistory) -> String {
        let mut text = format!("Pile: {}", pile.size);
        text.extend(pile.ban(self.rules()).map(|ban| format!(" (banned: {ban})")));
        if self.rules().has_condition() {
            text.extend(pile.last.map(|last| format!(" (last = {last})")));
            text.extend(own.map(|own| format!(" (own = {own})")));
        }
        let piece = if self.rules().game() == Some(Game::MatchPicking) { '|' } else { 'o' };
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

    fn read_move(
        &self,
        at @ PileWithHistory { pile, .. }: &PileWithHistory,
        word: &str,
    ) -> Result<u64, Objection> {
        let takes = self.rules().numbers();
        Err(Objection::Illegal(match word.parse() {
            Ok(take) if at.is_legal(take, self.rules()) => return Ok(take),
            Ok(take) if !takes.contains(take) => {
                format!("{take} is not allowed: the takes are {takes}.")
            }
            Ok(take) if !pile.size.is_at_least(take) => {
                format!("{take} is too many: the pile has only {}.", pile.size)
            }
            Ok(take) => match self.rules().condition() {
                Some(it) if pile.ban(self.rules()) != Some(take) => {
                    format!("{take} does not meet the condition {it}.")
                }
                _ => format!("{take} is banned: I have just taken that amount."),
            },
            Err(_) => return Err(Objection::NoMove),
        }))
    }

    fn what_is_left(
        &mut self,
        PileWithHistory { pile, .. }: &PileWithHistory,
        &take: &u64,
    ) -> Result<Option<String>, Refusal> {
        let needs_ban = self.needs_ban(pile, take)?;
        Ok(Some(what_is_left(self.rules(), pile, take, needs_ban)))
    }

    fn last_words(
        &self,
        PileWithHistory { pile, .. }: &PileWithHistory,
        is_person_stuck: bool,
    ) -> String {
        if pile.size.is_at_least(1) {
            return no_legal(Self::MOVE, is_person_stuck);
        }
        format!(
            "{} took the last {}.",
            if is_person_stuck { "I" } else { "You" },
            self.rules().piece()[0]
        )
    }
}
