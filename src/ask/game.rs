//! The position of a game in progress, and the turns that led to it.

use alloc::vec::Vec;

use crate::engine::{Move, Player, Position, Ruleset, Solve};
use crate::support::Refusal;

pub struct Match<S: Solve> {
    pub solver: S,
    position: Position<S>,
    to_move: Player,
    turns: Vec<Turn<S>>,
}

pub struct Turn<S: Solve> {
    pub position: Position<S>,
    player: Player,
    pub made: Move<S>,
}

impl<S: Solve> Match<S> {
    pub fn new(solver: S, position: Position<S>, to_move: Player) -> Self {
        Self { solver, position, to_move, turns: Vec::new() }
    }

    pub fn rules(&self) -> &S::Game {
        self.solver.rules()
    }

    pub fn position(&self) -> &Position<S> {
        &self.position
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    pub fn has_begun(&self) -> bool {
        !self.turns.is_empty()
    }

    /// The winner, once the game is over.
    pub fn winner(&mut self) -> Option<Player> {
        let outcome = self.solver.search().ending(&self.position, self.to_move)?;
        Some(if outcome.is_win() { self.to_move } else { self.to_move.opponent() })
    }

    pub fn best_move(&mut self) -> Result<Option<Move<S>>, Refusal> {
        self.solver.best_move(&self.position, self.to_move)
    }

    /// Makes a move if it is legal, and says whether it was.
    pub fn play(&mut self, made: Move<S>) -> bool {
        let player = self.to_move;
        let is_legal = self.rules().is_legal(&self.position, player, &made);
        if is_legal {
            let next = self.rules().after(&self.position, player, &made);
            let position = core::mem::replace(&mut self.position, next);
            self.turns.push(Turn { position, player, made });
            self.to_move = player.opponent();
        }
        is_legal
    }

    /// Goes back to before the last move of `player`, and says whether there was one.
    pub fn undo(&mut self, player: Player) -> bool {
        let Some(last) = self.turns.iter().rposition(|turn| turn.player == player) else {
            return false;
        };
        (self.position, self.to_move) = (self.turns[last].position.clone(), player);
        self.turns.truncate(last);
        true
    }

    /// The first turn on which `player` let a win go.
    pub fn first_slip(&mut self, player: Player) -> Result<Option<&Turn<S>>, Refusal> {
        for turn in self.turns.iter().filter(|turn| turn.player == player) {
            let Turn { position, made, .. } = turn;
            let next = self.solver.rules().after(position, player, made);
            if self.solver.outcome(position, player)?.0.is_win()
                && self.solver.outcome(&next, player.opponent())?.0.is_win()
            {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }
}
