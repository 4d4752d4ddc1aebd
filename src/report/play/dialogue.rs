//! A person's game against the program: a typed entry goes in, and the lines to show come out.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::expert::{Expert, Move, Position};
use super::narrator::{Narrator, Objection, no_legal};
use super::record::Match;
use crate::games::{Player, Ruleset};
use crate::query::Escaped;
use crate::report::words::{MAX_LISTED, list};
use crate::search::Refusal;

const PERSON: Player = Player::Left;

const COMMANDS: &str = "\
hint  names what wins, if anything does
why   gives the reason, with the answer to each reply
undo  takes back your last turn
help  shows this again
quit  abandons the game";

/// Where the dialogue stands after an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The person faces a new position.
    Moved,
    /// The person faces the same position as before.
    Waiting,
    Over,
}

pub struct Dialogue<E: Expert>(Match<E>);

impl<E: Expert<Rules: Narrator>> Dialogue<E> {
    /// Begins a game, and gives the lines up to the first question.
    pub fn begin(
        expert: E,
        start: Position<E>,
        is_person_first: bool,
    ) -> Result<(Self, String, State), Refusal> {
        let first = if is_person_first { PERSON } else { PERSON.opponent() };
        let mut dialogue = Self(Match::new(expert, start, first));
        // A game whose start is out of reach is refused before it begins.
        dialogue.0.best_move()?;
        let (rules, how) = (dialogue.0.rules().introduction(), dialogue.0.rules().instruction());
        let (lines, state) = dialogue.go_on()?;
        Ok((
            dialogue,
            format!("{rules}\n{how} Or type hint, why, undo, help or quit.\n{lines}"),
            state,
        ))
    }

    pub fn prompt(&self) -> String {
        format!("Your {}: ", E::Rules::MOVE)
    }

    /// Acts on one entry, and gives the lines up to the next question.
    pub fn hear(&mut self, entry: &str) -> Result<(String, State), Refusal> {
        // A move comes first, since a vertex may have the name of a command.
        match self.0.rules().read_move(self.0.position(), entry) {
            Ok(made) => return self.play(made),
            Err(Objection::Illegal(reason)) => return Ok((reason, State::Waiting)),
            Err(Objection::NoMove) => {}
        }
        let reply = match &*entry.to_lowercase() {
            "quit" | "q" | "exit" => return Ok(("Game abandoned.".into(), State::Over)),
            "undo" | "u" if self.0.undo(PERSON) => return self.go_on(),
            "undo" | "u" => "There is nothing to undo.".into(),
            "hint" | "h" | "?" => match &self.0.winning_moves()?[..] {
                [] => format!("No {} wins against best play.", E::Rules::MOVE),
                winning => format!("{} {} wins.", E::Rules::VERB.gerund, self.any_of(winning)),
            },
            "why" => self.why()?,
            "help" => {
                let rules = self.0.rules();
                format!("{}\n{} Or else:\n{COMMANDS}", rules.introduction(), rules.instruction())
            }
            _ => format!(
                "'{}' is no {}. {} Or type help.",
                Escaped(entry.as_bytes()),
                E::Rules::MOVE,
                self.0.rules().instruction()
            ),
        };
        Ok((reply, State::Waiting))
    }

    fn play(&mut self, made: Move<E>) -> Result<(String, State), Refusal> {
        self.0.play(made);
        self.go_on()
    }

    /// Shows the position, and moves or ends the game if the person has nothing to do.
    fn go_on(&mut self) -> Result<(String, State), Refusal> {
        let drawing = format!("\n{}", self.0.rules().drawing(self.0.position()));
        if let Some(winner) = self.0.winner() {
            return Ok((format!("{drawing}\n{}", self.review(winner)?), State::Over));
        }
        if self.0.to_move() != PERSON
            && let Some(best) = self.0.best_move()?
        {
            let announcement =
                format!("I {} {}.", E::Rules::VERB.present, self.0.rules().name(&best));
            let (lines, state) = self.play(best)?;
            return Ok((format!("{drawing}\n{announcement}\n{lines}"), state));
        }
        Ok((drawing, State::Moved))
    }

    fn any_of(&self, moves: &[Move<E>]) -> String {
        list(&Vec::from_iter(moves.iter().map(|made| self.0.rules().name(made))), "or")
    }

    /// A winning move with the answer to each reply, or else the reply that beats each move.
    fn why(&mut self) -> Result<String, Refusal> {
        let position = self.0.position().clone();
        let Some(best) = self.0.winning_moves()?.pop() else {
            let answers = self.answers(&position, PERSON)?;
            return Ok(format!("No {} wins against best play.{answers}", E::Rules::MOVE));
        };
        let (name, left) =
            (self.0.rules().name(&best), self.0.rules().after(&position, PERSON, &best));
        let leaves = self.0.expert().what_is_left(&position, &best)?;
        let leaves = leaves.map_or(String::new(), |left| format!(" It leaves {left}."));
        let answers = self.answers(&left, PERSON.opponent())?;
        Ok(format!("{} {name} wins.{leaves}{answers}", E::Rules::VERB.gerund))
    }

    /// A line for each move of `loser`, with the answer that beats it.
    fn answers(&mut self, position: &Position<E>, loser: Player) -> Result<String, Refusal> {
        // A game may give a move more than once.
        let mut moves = Vec::new();
        for made in self.0.rules().moves(position, loser) {
            if moves.len() > MAX_LISTED {
                break;
            }
            if !moves.contains(&made) {
                moves.push(made);
            }
        }
        if moves.is_empty() {
            return Ok("\nThat ends the game.".into());
        }
        let [one, other] = if loser == PERSON { ["you", "I"] } else { ["I", "you"] };
        let (verb, mut text) = (E::Rules::VERB.present, String::new());
        for made in moves.iter().take(MAX_LISTED) {
            let next = self.0.rules().after(position, loser, made);
            let answer = match self.0.expert().best_move(&next, loser.opponent())? {
                Some(answer) => format!("{verb} {}", self.0.rules().name(&answer)),
                None => "have won".into(),
            };
            text +=
                &format!("\n  If {one} {verb} {}, {other} {answer}.", self.0.rules().name(made));
        }
        Ok(if moves.len() > MAX_LISTED { text + "\n  ..." } else { text })
    }

    /// Says who won, and where the person let a win go. Against best play that happens only once.
    fn review(&mut self, winner: Player) -> Result<String, Refusal> {
        let is_person_stuck = self.0.to_move() == PERSON;
        let reason = if self.0.has_begun() {
            self.0.rules().last_words(self.0.position(), is_person_stuck)
        } else {
            no_legal(E::Rules::MOVE, is_person_stuck)
        };
        let ending = format!("{reason} {}", if winner == PERSON { "You win!" } else { "I win." });
        Ok(match self.0.first_slip(PERSON)? {
            Some((turn, winning)) => {
                let (position, made) = (turn.position.clone(), turn.made.clone());
                format!(
                    "{ending}\nYou let a win go at {}: you {} {}, but {} would have won.",
                    self.0.rules().summary(&position),
                    E::Rules::VERB.past,
                    self.0.rules().name(&made),
                    self.any_of(&winning)
                )
            }
            None if winner == PERSON => ending,
            None => ending + "\nYou made no mistake: the game was lost from the start.",
        })
    }
}
