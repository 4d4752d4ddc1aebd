//! How a sum is written: `GAME POSITION... [+ GAME POSITION...]...`.

use marbles::query::Escaped;

use super::{position, positions};
use crate::engine::{AnyGame, AnyPosition, Sum, WrittenPosition};
use crate::families::{Entry, game_among};
use crate::support::{Budget, Limit, Refusal, invalid};

/// All the positions are held at once.
const MAX_PARTS: usize = 2_000_000;

/// The games of a sum, and its parts, each with the index of its game.
pub struct Terms {
    pub games: Vec<Box<dyn AnyGame>>,
    pub parts: Vec<(usize, WrittenPosition)>,
    /// The bytes that further parts may take.
    room: u64,
}

impl Terms {
    /// `more` adds the positions that `-` stands for.
    pub fn read<E: From<Refusal>>(
        families: &[Entry],
        words: &[String],
        budget: Budget,
        mut more: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut terms = Self { games: Vec::new(), parts: Vec::new(), room: budget.memory };
        for term in words.split(|word| word == "+") {
            let (name, typed) = terms.begin(term, words)?;
            let place =
                format!("part {}, the game '{}'", terms.parts.len() + 1, Escaped(name.as_bytes()));
            let mut game = game_among(families, name, budget).map_err(|it| it.within(place))?;
            // People look for a part under the name that they gave it.
            game.rename(name);
            terms.games.push(game);
            for typed in typed.chunk_by(|a, b| a != "-" && b != "-") {
                if typed == ["-"] { more(&mut terms)? } else { terms.add_typed(typed)? }
            }
        }
        Ok(terms)
    }

    fn begin<'a>(
        &self,
        term: &'a [String],
        all: &[String],
    ) -> Result<(&'a str, &'a [String]), Refusal> {
        if all.iter().filter(|word| *word == "-").count() > 1 {
            invalid!(Malformed, "only one game's positions can come from stdin");
        }
        match term {
            [name, positions @ ..] if !positions.is_empty() => Ok((name, positions)),
            _ => invalid!(
                Malformed,
                "part {} needs a GAME and a POSITION, as in: kayles 5 + 2,3,5 9 10",
                self.parts.len() + 1
            ),
        }
    }

    /// The game that further positions belong to.
    pub fn last_game(&self) -> &dyn AnyGame {
        &*self.games[self.games.len() - 1]
    }

    fn add_typed(&mut self, words: &[String]) -> Result<(), Refusal> {
        let game = self.last_game();
        let at_fault = || words.iter().position(|word| position(game, word).is_err()).unwrap_or(0);
        let place = |it: Refusal| {
            it.within(format_args!(
                "part {}, of {}",
                self.parts.len() + 1 + at_fault(),
                game.about().name
            ))
        };
        positions(game, words, true)
            .map_err(place)?
            .into_iter()
            .try_for_each(|given| self.add(given))
    }

    /// Adds a position of the last game.
    pub fn add(&mut self, given: WrittenPosition) -> Result<(), Refusal> {
        if self.parts.len() == MAX_PARTS {
            invalid!(OutOfRange, "a sum has at most {MAX_PARTS} parts");
        }
        self.room = self.room.checked_sub(given.bytes()).ok_or(Limit::Memory)?;
        self.parts.push((self.games.len() - 1, given));
        Ok(())
    }

    /// The sum, and its parts as they were given.
    pub fn sum(self, budget: Budget) -> Result<(Sum, Vec<(usize, WrittenPosition)>), Refusal> {
        Ok((Sum::new(self.games, &self.parts, budget)?, self.parts))
    }

    /// The whole as one game, and its start. A lone part is simply its own game.
    pub fn game(mut self, budget: Budget) -> Result<(Box<dyn AnyGame>, AnyPosition), Refusal> {
        if let [(_, given)] = &self.parts[..] {
            let mut game = self.games.remove(0);
            return game.position(given).map(|start| (game, start));
        }
        let (sum, _) = self.sum(budget)?;
        let start = AnyPosition::new(sum.start.clone());
        Ok((<dyn AnyGame>::new(sum), start))
    }
}
