//! A person's game against the program: a typed entry goes in, and the lines to show come out.

use alloc::string::String;
use alloc::vec::Vec;

use super::narrator::{Narrator, Objection, no_legal};
use crate::ask::Match;
use crate::engine::{Move, Player, Position, Ruleset};
use crate::query::Escaped;
use crate::support::Refusal;
use crate::support::words::{MAX_LISTED, list};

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

pub struct Dialogue<N: Narrator>(Match<N>);

impl<N: Narrator> Dialogue<N> {
    /// Begins a game, and gives the lines up to the first question.
    pub fn begin(
        solver: N,
        start: Position<N>,
        is_person_first: bool,
    ) -> Result<(Self, String, State), Refusal> {
        let first = if is_person_first { PERSON } else { PERSON.opponent() };
        let mut dialogue = Self(Match::new(solver, start, first));
        // A game whose start is out of reach is refused before it begins.
        dialogue.0.best_move()?;
        let (rules, how) = (dialogue.0.solver.introduction(), dialogue.0.solver.instruction());
        let (lines, state) = dialogue.go_on()?;
        Ok((
            dialogue,
            format!("{rules}\n{how} Or type hint, why, undo, help or quit.\n{lines}"),
            state,
        ))
    }

    pub fn prompt(&self) -> String {
        format!("Your {}: ", N::MOVE)
    }

    /// Acts on one entry, and gives the lines up to the next question.
    pub fn hear(&mut self, entry: &str) -> Result<(String, State), Refusal> {
        // A move comes first, since a vertex may have the name of a command.
        match self.0.solver.read_move(self.0.position(), entry) {
            Ok(made) => return self.play(made),
            Err(Objection::Illegal(reason)) => return Ok((reason, State::Waiting)),
            Err(Objection::NoMove) => {}
        }
        let reply = match &*entry.to_lowercase() {
            "quit" | "q" | "exit" => return Ok(("Game abandoned.".into(), State::Over)),
            "undo" | "u" if self.0.undo(PERSON) => return self.go_on(),
            "undo" | "u" => "There is nothing to undo.".into(),
            "hint" | "h" | "?" => match self.winning(&self.0.position().clone())? {
                None => format!("No {} wins against best play.", N::MOVE),
                Some(winning) => format!("{} {winning} wins.", N::VERB.gerund),
            },
            "why" => self.why()?,
            "help" => {
                let rules = &self.0.solver;
                format!("{}\n{} Or else:\n{COMMANDS}", rules.introduction(), rules.instruction())
            }
            _ => format!(
                "'{}' is no {}. {} Or type help.",
                Escaped(entry.as_bytes()),
                N::MOVE,
                self.0.solver.instruction()
            ),
        };
        Ok((reply, State::Waiting))
    }

    fn play(&mut self, made: Move<N>) -> Result<(String, State), Refusal> {
        self.0.play(made);
        self.go_on()
    }

    /// Shows the position, and moves or ends the game if the person has nothing to do.
    fn go_on(&mut self) -> Result<(String, State), Refusal> {
        let drawing = format!("\n{}", self.0.solver.drawing(self.0.position()));
        if let Some(winner) = self.0.winner() {
            return Ok((format!("{drawing}\n{}", self.review(winner)?), State::Over));
        }
        if self.0.to_move() != PERSON
            && let Some(best) = self.0.best_move()?
        {
            let announcement = format!("I {} {}.", N::VERB.present, self.0.solver.name(&best));
            let (lines, state) = self.play(best)?;
            return Ok((format!("{drawing}\n{announcement}\n{lines}"), state));
        }
        Ok((drawing, State::Moved))
    }

    /// The person's winning moves, by name. Where moves are long, one is enough.
    fn winning(&mut self, at: &Position<N>) -> Result<Option<String>, Refusal> {
        let solver = &mut self.0.solver;
        let moves = if N::IS_SHORT {
            solver.winning_moves(at, PERSON)?.0
        } else {
            Vec::from_iter(solver.winning_move(at, PERSON)?.0)
        };
        let names = Vec::from_iter(moves.iter().map(|made| solver.name(made)));
        Ok((!names.is_empty()).then(|| list(&names, "or")))
    }

    /// A winning move with the answer to each reply, or else the reply that beats each move.
    fn why(&mut self) -> Result<String, Refusal> {
        let position = self.0.position().clone();
        let is_won = self.0.solver.outcome(&position, PERSON)?.0.is_win();
        let (Some(best), true) = (self.0.best_move()?, is_won) else {
            let answers = self.answers(&position, PERSON)?;
            return Ok(format!("No {} wins against best play.{answers}", N::MOVE));
        };
        let (name, left) =
            (self.0.solver.name(&best), self.0.rules().after(&position, PERSON, &best));
        let leaves = self.0.solver.what_is_left(&position, &best)?;
        let leaves = leaves.map_or(String::new(), |left| format!(" It leaves {left}."));
        let answers = self.answers(&left, PERSON.opponent())?;
        Ok(format!("{} {name} wins.{leaves}{answers}", N::VERB.gerund))
    }

    /// A line for each move of `loser`, with the answer that beats it.
    fn answers(&mut self, position: &Position<N>, loser: Player) -> Result<String, Refusal> {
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
        let (verb, mut text) = (N::VERB.present, String::new());
        for made in moves.iter().take(MAX_LISTED) {
            let next = self.0.rules().after(position, loser, made);
            let answer = match self.0.solver.best_move(&next, loser.opponent())? {
                Some(answer) => format!("{verb} {}", self.0.solver.name(&answer)),
                None => "have won".into(),
            };
            text += &format!("\n  If {one} {verb} {}, {other} {answer}.", self.0.solver.name(made));
        }
        Ok(if moves.len() > MAX_LISTED { text + "\n  ..." } else { text })
    }

    /// Says who won, and where the person let a win go. Against best play that happens only once.
    fn review(&mut self, winner: Player) -> Result<String, Refusal> {
        let is_person_stuck = self.0.to_move() == PERSON;
        let reason = if self.0.has_begun() {
            self.0.solver.last_words(self.0.position(), is_person_stuck)
        } else {
            no_legal(N::MOVE, is_person_stuck)
        };
        let ending = format!("{reason} {}", if winner == PERSON { "You win!" } else { "I win." });
        Ok(
            match self.0.first_slip(PERSON)?.map(|turn| (turn.position.clone(), turn.made.clone()))
            {
                Some((position, made)) => format!(
                    "{ending}\nYou let a win go at {}: you {} {}, but {} would have won.",
                    self.0.solver.summary(&position),
                    N::VERB.past,
                    self.0.solver.name(&made),
                    self.winning(&position)?.unwrap_or_default()
                ),
                None if winner == PERSON => ending,
                None => ending + "\nYou made no mistake: the game was lost from the start.",
            },
        )
    }
}
