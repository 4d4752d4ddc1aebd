//! Grundy values of a game whose positions fall into parts.

use std::fmt;

use marbles::Outcome;

use super::quantity::{Mex, Quantity};
use super::recursion::{Known, Recursion, each_option, evaluate, hold};
use super::{Basis, Found, Player, Ruleset, Search, Solve};
use crate::support::{Budget, Meter, Refusal};

/// Solves an impartial game whose positions have [`components`](Ruleset::components), by the xor of their
/// Grundy values. It remembers each component that it has solved.
///
/// # Errors
/// Each question has the whole budget, and ends in [`Refusal::Unknown`] if that runs out or play can go
/// on for ever. It is [`Refusal::Invalid`] unless the game is impartial, and a player with no move loses.
pub struct Splits<G: Ruleset> {
    search: Search<G>,
    known: Known<G, u32>,
}

impl<G: Ruleset> Splits<G> {
    /// A solver that has done no work yet.
    pub fn new(game: G, budget: Budget) -> Self {
        Self { search: Search::new(game, budget), known: Default::default() }
    }

    /// This solver under misère play or not. What needs no Grundy value is then left to the generic search.
    #[must_use]
    pub fn with_misere(self, is_misere: bool) -> Self {
        Self { search: self.search.with_misere(is_misere), known: Default::default() }
    }

    /// The Grundy value.
    pub fn grundy(&mut self, position: &G::Position) -> Result<u32, Refusal> {
        self.search.require_grundy_values()?;
        self.ask(|Self { search, known }| {
            let (game, meter) = search.parts();
            let mut xor = 0;
            for part in game.components(position.clone()) {
                meter.spend(1)?;
                xor ^= evaluate(&mut Nimbers(meter), game, game.canonical(part), known)?;
            }
            Ok(xor)
        })
    }

    /// Every winning move.
    pub fn winning_moves(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Refusal> {
        self.ask(|solver| solver.moves_to(position, 0))
    }

    fn has_values(&self) -> bool {
        self.search.require_grundy_values().is_ok()
    }
}

struct Nimbers<'a>(&'a mut Meter);

impl<G: Ruleset> Recursion<G> for Nimbers<'_> {
    type Value = u32;

    fn meter(&mut self) -> &mut Meter {
        self.0
    }

    fn groups(&mut self, game: &G, at: &G::Position) -> Result<Vec<Vec<G::Position>>, Refusal> {
        let options = each_option(game, at, Player::Left, self.0, |option, meter| {
            meter.spend(1)?;
            game.components(option).into_iter().map(|part| hold(game, part, meter)).collect()
        })?;
        if options.is_empty() {
            Mex::at_end(game.ending(at, Player::Left))?;
        }
        Ok(options)
    }

    fn value(&mut self, options: Vec<Vec<u32>>) -> Result<u32, Refusal> {
        let mut mex = Mex::default();
        options.iter().for_each(|parts| mex.add(parts.iter().fold(0, |xor, part| xor ^ part)));
        Ok(mex.value())
    }
}

impl<G: Ruleset> Solve for Splits<G> {
    type Game = G;

    fn rules(&self) -> &G {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<G> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.known = Default::default();
        self.search.forget();
    }

    fn grundy(&mut self, at: &G::Position) -> Found<u64> {
        Ok((self.grundy(at)?.into(), Basis::Search))
    }

    fn outcome(&mut self, at: &G::Position, player: Player) -> Found<Outcome> {
        if !self.has_values() {
            return Solve::outcome(&mut self.search, at, player);
        }
        Ok((Outcome::win_if(self.grundy(at)? > 0), Basis::Search))
    }

    fn winning_moves(&mut self, at: &G::Position, player: Player) -> Found<Vec<G::Move>> {
        if !self.has_values() {
            return Solve::winning_moves(&mut self.search, at, player);
        }
        Ok((self.winning_moves(at)?, Basis::Search))
    }
}

impl<G: Ruleset> fmt::Debug for Splits<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splits").field("solved", &self.known.len()).finish_non_exhaustive()
    }
}
