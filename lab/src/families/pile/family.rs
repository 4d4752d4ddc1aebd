//! How a one-pile game is named, and how it looks.

use marbles::Game;

use super::condition::Name;
use super::{Pile, Rules, Solver};
use crate::engine::{AnyGame, Family, Objection, PlayedOn, Words, WrittenPosition};
use crate::expression::Term;
use crate::families::Entry;
use crate::support::{Budget, Meter, Named, Natural, Refusal, invalid};

pub(in crate::families) const ENTRY: Entry = Entry {
    names: "takes such as 1-3,7 or squares or primes, nim, fibonacci-nim, marbles:K, misere-marbles:K, bachet:K, match-picking:K",
    read,
};

const FIBONACCI_NIM: &str = "1-/if:t <= 2 * last or last == 0 and t < n";

fn read(name: &str, is_misere: bool, budget: Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>> {
    let word = name.split([':', ',', '/']).next()?;
    let text = match word {
        "nim" if !name.starts_with("nim:") => name.replacen(word, "1-", 1),
        "fibonacci-nim" if name == word => FIBONACCI_NIM.into(),
        _ if !word.starts_with(char::is_alphabetic) || word.parse::<Game>().is_ok() => name.into(),
        _ => Named::parse(word).map(|_| name.into())?,
    };
    let solver = |rules: Rules| Solver::new(if is_misere { rules.misere() } else { rules }, budget);
    Some(text.parse().map(solver).map(<dyn AnyGame>::new))
}

/// The largest pile that is drawn.
const MAX_DRAWN: u64 = 200;

impl Family for Rules {
    const PLAYED_ON: PlayedOn = PlayedOn::Pile;
    const WORDS: Words = Words {
        noun: "take",
        present: "take",
        past: "took",
        gerund: "Taking",
        is_word: true,
        is_short: true,
    };

    fn name(&self) -> String {
        self.to_string()
    }

    fn moves_in_words(&self) -> String {
        self.in_words().to_string()
    }

    /// The notation and the words of these rules say themselves how play ends.
    fn described(&self, _: bool) -> [String; 2] {
        [self.name(), self.moves_in_words()]
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<Pile, Refusal> {
        let WrittenPosition::Pile(size, history) = given else {
            invalid!(Malformed, "expected a pile")
        };
        let at = Pile::new(size.clone(), *history);
        at.check_takes(self).map(|()| at)
    }

    fn for_pupils(&self) -> [String; 2] {
        let mut rule = self.takes_in_words() + ".";
        if let Some(condition) = self.condition() {
            let clause = condition.expr.clause(&Name::ALL);
            rule += &format!(" A take is allowed only if {clause}.");
            if self.reads_own() || condition.expr.reads(Name::Last as usize) {
                rule += " A take that has not been made yet counts as 0.";
            }
            if clause.contains(Name::First.noun()) {
                rule += " Your mark is 1 if you began the game, and otherwise 0.";
            }
        }
        [self.title(), rule]
    }

    fn instruction(&self) -> String {
        format!("Type how many {} you take.", self.piece()[1])
    }

    fn summary(&self, pile: &Pile) -> String {
        format!("a pile of {}", pile.size)
    }

    fn drawing(&self, pile: &Pile) -> String {
        let mut text = format!("Pile: {}", pile.size);
        text.extend(pile.ban(self).map(|ban| format!(" (banned: {ban})")));
        if self.has_condition() {
            text.extend(pile.last.map(|last| format!(" (last = {last})")));
            text.extend(pile.own.map(|own| format!(" (own = {own})")));
        }
        let piece = if self.game() == Some(Game::MatchPicking) { '|' } else { 'o' };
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

    fn pieces(&self, at: &Pile) -> Option<Vec<u64>> {
        Some(vec![at.size.to_u64()?])
    }

    fn read_move(&self, pile: &Pile, word: &str) -> Result<u64, Objection> {
        let takes = self.numbers();
        Err(Objection::Illegal(match word.parse() {
            Ok(take) if pile.is_legal(take, self) => return Ok(take),
            Ok(take) if !takes.contains(take) => {
                format!("{take} is not allowed: the takes are {takes}.")
            }
            Ok(take) if !pile.size.is_at_least(take) => {
                format!("{take} is too many: the pile has only {}.", pile.size)
            }
            Ok(take) => match self.condition() {
                Some(it) if pile.ban(self) != Some(take) => {
                    format!("{take} does not meet the condition {it}.")
                }
                _ => format!("{take} is banned: that amount has just been taken."),
            },
            Err(_) => return Err(Objection::NoMove),
        }))
    }

    fn last_deed(&self, at: &Pile) -> Option<String> {
        (!at.size.is_at_least(1)).then(|| format!("took the last {}", self.piece()[0]))
    }
}

impl Term for Name {
    fn noun(&self) -> &str {
        match self {
            Self::Pile => "the pile",
            Self::Take => "your take",
            Self::Last => "your opponent's last take",
            Self::Own => "your own last take",
            Self::First => "your mark",
        }
    }

    fn stated(&self, truth: bool) -> Option<&str> {
        let clause = if truth { "you began the game" } else { "your opponent began the game" };
        matches!(self, Self::First).then_some(clause)
    }
}

impl Rules {
    /// What pupils call the game.
    pub(crate) fn title(&self) -> String {
        match self.game() {
            Some(Game::MatchPicking) => "Match Picking".into(),
            Some(Game::Bachet) => "Bachet's Game".into(),
            Some(Game::Marbles) => "Marbles".into(),
            Some(Game::MisereMarbles) => "Misère Marbles".into(),
            _ => self.title_of_takes(),
        }
    }

    /// A title that names the takes, unless a condition decides them.
    pub(crate) fn title_of_takes(&self) -> String {
        let takes =
            self.numbers().to_string().replace(", ", ",").replace(',', ", ").replace('_', " ");
        let takes = takes.replace("-,", " or more,");
        let takes = takes.strip_suffix('-').map_or(takes.clone(), |rest| format!("{rest} or more"));
        let start =
            if self.has_condition() { "Taking Marbles".into() } else { format!("Take {takes}") };
        let ban = if self.is_no_repeat() { ", no repeat" } else { "" };
        format!("{start}{ban}{}", if self.is_misere() { ", misère" } else { "" })
    }
}

/// Writing out a huge number would take longer than solving it.
pub(crate) fn named(size: &Natural, otherwise: &str) -> String {
    if size.0.bits() > 10_000 { otherwise.into() } else { size.to_string() }
}

/// The pile that a winning take leaves, and why it is lost.
pub(crate) fn what_is_left(rules: &Rules, pile: &Pile, take: u64, needs_ban: bool) -> String {
    let left = named(&pile.after(take).size, "the rest");
    if needs_ban {
        format!("{left}, where the only winning take, {take}, is then banned")
    } else if rules.has_condition() {
        format!("{left}, where your opponent then loses")
    } else {
        format!("{left}, a lost pile")
    }
}
