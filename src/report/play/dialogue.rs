//! A person's game against the program: a typed word goes in, and the lines to show come out.

use alloc::format;
use alloc::string::String;

use super::expert::{Expert, Move, Position};
use super::record::Match;
use crate::games::{Player, Ruleset};
use crate::search::Refusal;

const PERSON: Player = Player::Left;

/// The words of one game.
pub trait Narrator: Ruleset {
    /// What a move is called.
    const MOVE: &str;

    fn introduction(&self) -> String;
    fn drawing(&self, position: &Self::Position) -> String;
    /// The legal move that a word stands for, or the reason why there is none.
    fn read_move(&self, position: &Self::Position, word: &str) -> Result<Self::Move, String>;
    /// What the program says as it moves.
    fn announcement(&self, made: &Self::Move) -> String;
    fn hint(&self, winning: &[Self::Move]) -> String;
    /// Says that the person made one move where others would have won.
    fn slip(&self, position: &Self::Position, made: &Self::Move, winning: &[Self::Move]) -> String;
}

/// Where the dialogue stands after a word.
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
        // Solving the start solves what can follow it, so the budget cannot end a game part way.
        dialogue.0.best_move()?;
        let (rules, noun) = (dialogue.0.rules().introduction(), E::Rules::MOVE);
        let (lines, state) = dialogue.go_on()?;
        Ok((dialogue, format!("{rules}\nType a {noun}, or hint, undo or quit.\n{lines}"), state))
    }

    pub fn prompt(&self) -> String {
        format!("Your {}: ", E::Rules::MOVE)
    }

    /// Acts on one word in lower case, and gives the lines up to the next question.
    pub fn hear(&mut self, word: &str) -> Result<(String, State), Refusal> {
        let reply = match word {
            "quit" | "q" | "exit" => return Ok(("Game abandoned.".into(), State::Over)),
            "undo" | "u" if self.0.undo(PERSON) => return self.go_on(),
            "undo" | "u" => "There is nothing to undo.".into(),
            "hint" | "h" | "?" => match &self.0.winning_moves()?[..] {
                [] => format!("No {} wins against best play.", E::Rules::MOVE),
                winning => self.0.rules().hint(winning),
            },
            _ => match self.0.rules().read_move(self.0.position(), word) {
                Ok(made) => return self.play(made),
                Err(reason) => reason,
            },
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
            let announcement = self.0.rules().announcement(&best);
            let (lines, state) = self.play(best)?;
            return Ok((format!("{drawing}\n{announcement}\n{lines}"), state));
        }
        Ok((drawing, State::Moved))
    }

    /// Says who won, and where the person let a win go. Against best play that happens only once.
    fn review(&mut self, winner: Player) -> Result<String, Refusal> {
        let stuck = if self.0.to_move() == PERSON { "You have" } else { "I have" };
        let verdict = if winner == PERSON { "You win!" } else { "I win." };
        let ending = format!("{stuck} no legal {}. {verdict}", E::Rules::MOVE);
        Ok(match self.0.first_slip(PERSON)? {
            Some((turn, winning)) => {
                let (position, made) = (turn.position.clone(), turn.made.clone());
                format!("{ending}\n{}", self.0.rules().slip(&position, &made, &winning))
            }
            None if winner == PERSON => ending,
            None => ending + "\nYou made no mistake: the game was lost from the start.",
        })
    }
}
