//! The value of a position of any [`Ruleset`].

use super::{Forms, Value};
use crate::engine::recursion::{Recursion, each_option, evaluate, hold};
use crate::engine::{Player, Ruleset};
use crate::support::{Meter, Refusal};

impl Forms {
    /// The value of a position under normal play, from every move of both players.
    ///
    /// # Errors
    /// Also if the moves, in any order of the players, can lead back to a position.
    pub fn of<G: Ruleset>(&mut self, game: &G, position: &G::Position) -> Result<Value, Refusal> {
        evaluate(self, game, game.canonical(position.clone()), &mut Default::default())
    }
}

impl<G: Ruleset> Recursion<G> for Forms {
    type Value = Value;

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn groups(&mut self, game: &G, at: &G::Position) -> Result<Vec<Vec<G::Position>>, Refusal> {
        let side = |player| {
            each_option(game, at, player, &mut self.meter, |it, meter| hold(game, it, meter))
        };
        [Player::Left, Player::Right].into_iter().map(side).collect()
    }

    fn value(&mut self, sides: Vec<Vec<Value>>) -> Result<Value, Refusal> {
        Ok(self.canonical(sides.try_into().expect("there are two players"))?)
    }
}
