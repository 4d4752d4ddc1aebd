//! A person's game against the program: a typed entry goes in, and the lines to show come out.

use marbles::query::Escaped;

use crate::ask::{Match, Turn};
use crate::engine::{
    About, AnyGame, AnyMove, AnyPosition, Listing, Objection, Player, Question, Sequence, Words,
};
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

pub struct Dialogue(Match);

impl Dialogue {
    /// Begins a game, and gives the lines up to the first question.
    pub fn begin(
        game: Box<dyn AnyGame>,
        start: AnyPosition,
        is_person_first: bool,
    ) -> Result<(Self, String, State), Refusal> {
        let first = if is_person_first { PERSON } else { PERSON.opponent() };
        let mut dialogue = Self(Match::new(game, start, first));
        // A game whose start is out of reach is refused before it begins.
        dialogue.0.best_move()?;
        let About { in_words: rules, instruction: how, .. } = dialogue.0.game.about().clone();
        let (lines, state) = dialogue.go_on()?;
        Ok((
            dialogue,
            format!("{rules}\n{how} Or type hint, why, undo, help or quit.\n{lines}"),
            state,
        ))
    }

    pub fn words(&self) -> Words {
        self.0.game.about().words
    }

    pub fn prompt(&self) -> String {
        format!("Your {}: ", self.words().noun)
    }

    /// Acts on one entry, and gives the lines up to the next question.
    pub fn hear(&mut self, entry: &str) -> Result<(String, State), Refusal> {
        // A move comes first, since a vertex may have the name of a command.
        match self.0.game.read_move(self.0.position(), entry) {
            Ok(mv) => return self.play(mv),
            Err(Objection::Illegal(reason)) => return Ok((reason, State::Waiting)),
            Err(Objection::NoMove) => {}
        }
        let reply = match &*entry.to_lowercase() {
            "quit" | "q" | "exit" => return Ok(("Game abandoned.".into(), State::Over)),
            "undo" | "u" if self.0.undo(PERSON) => return self.go_on(),
            "undo" | "u" => "There is nothing to undo.".into(),
            "hint" | "h" | "?" => self.hint()?,
            "why" => self.why()?,
            "help" => {
                let About { in_words, instruction, .. } = self.0.game.about();
                format!("{in_words}\n{instruction} Or else:\n{COMMANDS}")
            }
            _ => format!(
                "'{}' is no {}. {} Or type help.",
                Escaped(entry.as_bytes()),
                self.words().noun,
                self.0.game.about().instruction
            ),
        };
        Ok((reply, State::Waiting))
    }

    fn play(&mut self, mv: AnyMove) -> Result<(String, State), Refusal> {
        self.0.play(mv);
        self.go_on()
    }

    /// Shows the position, and moves or ends the game if the person has nothing to do.
    fn go_on(&mut self) -> Result<(String, State), Refusal> {
        let drawing = format!("\n{}", self.0.game.drawing(self.0.position()));
        if let Some(winner) = self.0.winner() {
            return Ok((format!("{drawing}\n{}", self.review(winner)?), State::Over));
        }
        if self.0.to_move() != PERSON
            && let Some(best) = self.0.best_move()?
        {
            let announcement = format!(
                "I {} {}.",
                self.words().present,
                self.0.game.move_name(self.0.position(), &best)
            );
            let (lines, state) = self.play(best)?;
            return Ok((format!("{drawing}\n{announcement}\n{lines}"), state));
        }
        Ok((drawing, State::Moved))
    }

    /// The person's winning moves, by name. Where moves are long, one is enough.
    fn winning(&mut self, at: &AnyPosition) -> Result<Option<String>, Refusal> {
        let listing = if self.words().is_short { Listing::AllMoves } else { Listing::OneMove };
        let moves =
            self.0.game.solve(at, PERSON, Question { listing, ..Question::default() })?.moves;
        let names = Vec::from_iter(moves.iter().map(|mv| self.0.game.move_name(at, mv)));
        Ok((!names.is_empty()).then(|| list(&names, "or")))
    }

    /// What wins, and the game's own reason if it has one.
    fn hint(&mut self) -> Result<String, Refusal> {
        let position = self.0.position().clone();
        let verdict = match self.winning(&position)? {
            None => format!("No {} wins against best play.", self.words().noun),
            Some(winning) => format!("{} {winning} wins.", self.words().gerund),
        };
        Ok(self.0.game.reason(&position)?.into_iter().fold(verdict, |text, why| text + "\n" + &why))
    }

    /// A winning move with the answer to each reply, or else the reply that beats each move.
    fn why(&mut self) -> Result<String, Refusal> {
        let position = self.0.position().clone();
        let is_won = self.0.game.term(&position, PERSON, Sequence::Outcome)? == 1;
        let (Some(best), true) = (self.0.best_move()?, is_won) else {
            let answers = self.answers(&position, PERSON)?;
            return Ok(format!("No {} wins against best play.{answers}", self.words().noun));
        };
        let name = self.0.game.move_name(&position, &best);
        let left = self.0.game.after(&position, PERSON, &best);
        let leaves = self.0.game.what_is_left(&position, &best)?;
        let leaves = leaves.map_or(String::new(), |left| format!(" It leaves {left}."));
        let answers = self.answers(&left, PERSON.opponent())?;
        Ok(format!("{} {name} wins.{leaves}{answers}", self.words().gerund))
    }

    /// A line for each move of `loser`, with the answer that beats it.
    fn answers(&mut self, position: &AnyPosition, loser: Player) -> Result<String, Refusal> {
        // A game may give a move more than once.
        let mut moves = Vec::new();
        for mv in self.0.game.moves(position, loser) {
            if moves.len() > MAX_LISTED {
                break;
            }
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        }
        if moves.is_empty() {
            return Ok("\nThat ends the game.".into());
        }
        let [one, other] = if loser == PERSON { ["you", "I"] } else { ["I", "you"] };
        let verb = self.words().present;
        let mut text = String::new();
        for mv in moves.iter().take(MAX_LISTED) {
            let next = self.0.game.after(position, loser, mv);
            let answer = match self.0.game.best_move(&next, loser.opponent())? {
                Some(answer) => format!("{verb} {}", self.0.game.move_name(&next, &answer)),
                None => "have won".into(),
            };
            text += &format!(
                "\n  If {one} {verb} {}, {other} {answer}.",
                self.0.game.move_name(position, mv)
            );
        }
        Ok(if moves.len() > MAX_LISTED { text + "\n  ..." } else { text })
    }

    /// Says who won, and where the person let a win go. Against best play that happens only once.
    fn review(&mut self, winner: Player) -> Result<String, Refusal> {
        let [stuck, other] = if self.0.to_move() == PERSON { ["You", "I"] } else { ["I", "You"] };
        let reason = match self.0.game.last_deed(self.0.position()).filter(|_| self.0.has_begun()) {
            Some(deed) => format!("{other} {deed}."),
            None => format!("{stuck} have no legal {}.", self.words().noun),
        };
        let ending = format!("{reason} {}", if winner == PERSON { "You win!" } else { "I win." });
        Ok(match self.0.first_slip(PERSON)? {
            Some(Turn { position, mv, .. }) => format!(
                "{ending}\nYou let a win go at {}: you {} {}, but {} would have won.",
                self.0.game.summary(&position),
                self.words().past,
                self.0.game.move_name(&position, &mv),
                self.winning(&position)?.unwrap_or_default()
            ),
            None if winner == PERSON => ending,
            None => ending + "\nYou made no mistake: the game was lost from the start.",
        })
    }
}
