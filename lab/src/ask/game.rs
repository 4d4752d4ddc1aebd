//! The position of a game in progress, and the turns that led to it.

use crate::engine::{AnyGame, AnyMove, AnyPosition, Player, Sequence};
use crate::support::Refusal;

pub struct Match {
    pub game: Box<dyn AnyGame>,
    position: AnyPosition,
    to_move: Player,
    turns: Vec<Turn>,
}

#[derive(Clone)]
pub struct Turn {
    pub position: AnyPosition,
    player: Player,
    pub mv: AnyMove,
}

impl Match {
    pub fn new(game: Box<dyn AnyGame>, position: AnyPosition, to_move: Player) -> Self {
        Self { game, position, to_move, turns: Vec::new() }
    }

    pub fn position(&self) -> &AnyPosition {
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
        let outcome = self.game.ending(&self.position, self.to_move)?;
        Some(if outcome.is_win() { self.to_move } else { self.to_move.opponent() })
    }

    pub fn best_move(&mut self) -> Result<Option<AnyMove>, Refusal> {
        self.game.best_move(&self.position, self.to_move)
    }

    /// Makes a move, which must be legal.
    pub fn play(&mut self, mv: AnyMove) {
        let player = self.to_move;
        let next = self.game.after(&self.position, player, &mv);
        let position = std::mem::replace(&mut self.position, next);
        self.turns.push(Turn { position, player, mv });
        self.to_move = player.opponent();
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
    pub fn first_slip(&mut self, player: Player) -> Result<Option<Turn>, Refusal> {
        for turn in self.turns.iter().filter(|turn| turn.player == player) {
            let next = self.game.after(&turn.position, player, &turn.mv);
            if self.game.term(&turn.position, player, Sequence::Outcome)? == 1
                && self.game.term(&next, player.opponent(), Sequence::Outcome)? == 1
            {
                return Ok(Some(turn.clone()));
            }
        }
        Ok(None)
    }
}
