//! How a sum is written: `GAME POSITION... [+ GAME POSITION...]...`.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::engine::{AnyGame, Form, Given, Opaque, Sum};
use crate::families::{Entry, game_among};
use crate::query::Escaped;
use crate::support::{Budget, Refusal, invalid};

/// All the positions are held at once.
const MAX_PARTS: usize = 2_000_000;

/// Reads one position of a game, and names it if it is at fault.
pub fn position(game: &dyn AnyGame, text: &str) -> Result<Given, Refusal> {
    let place = |refusal: Refusal| {
        refusal.within(format_args!("the position '{}'", Escaped(text.as_bytes())))
    };
    let form = game.about().form;
    let read = Given::read(form, text);
    if read.is_err() && form == Form::Pile && Given::read(Form::Stacks, text).is_ok() {
        let several = || {
            invalid!(
                Malformed,
                "a position of this game is one pile; 'sum' takes several, with spaces between them"
            )
        };
        return several().map_err(place);
    }
    read.map_err(place)
}

/// The games of a sum, and its parts, each with the index of its game.
#[derive(Default)]
pub struct Terms {
    pub games: Vec<Box<dyn AnyGame>>,
    pub parts: Vec<(usize, Given)>,
}

impl Terms {
    /// `more` adds the positions that `-` stands for.
    pub fn read<E: From<Refusal>>(
        families: &[Entry],
        words: &[String],
        budget: Budget,
        mut more: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut terms = Self::default();
        for term in words.split(|word| word == "+") {
            let (name, positions) = terms.begin(term, words)?;
            let place =
                format!("part {}, the game '{}'", terms.parts.len() + 1, Escaped(name.as_bytes()));
            let mut game = game_among(families, name, budget).map_err(|it| it.within(place))?;
            // People look for a part under the name that they gave it.
            game.rename(name);
            terms.games.push(game);
            for text in positions {
                if text == "-" { more(&mut terms)? } else { terms.add(text)? }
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

    /// Adds a position of the last game.
    pub fn add(&mut self, text: &str) -> Result<(), Refusal> {
        let (index, part) = (self.games.len() - 1, self.parts.len() + 1);
        if part > MAX_PARTS {
            invalid!(OutOfRange, "a sum has at most {MAX_PARTS} parts");
        }
        let game = &*self.games[index];
        let place = |it: Refusal| it.within(format_args!("part {part}, of {}", game.about().name));
        self.parts.push((index, position(game, text).map_err(place)?));
        Ok(())
    }

    /// The sum, and its parts as they were given.
    pub fn sum(self, budget: Budget) -> Result<(Sum, Vec<(usize, Given)>), Refusal> {
        Ok((Sum::new(self.games, &self.parts, budget)?, self.parts))
    }

    /// The whole as one game, and its start. A lone part is simply its own game.
    pub fn game(mut self, budget: Budget) -> Result<(Box<dyn AnyGame>, Opaque), Refusal> {
        if let [(_, given)] = &self.parts[..] {
            let mut game = self.games.remove(0);
            return game.position(given).map(|start| (game, start));
        }
        let (sum, _) = self.sum(budget)?;
        let start = Opaque::new(sum.start.clone());
        Ok((<dyn AnyGame>::new(sum), start))
    }
}
