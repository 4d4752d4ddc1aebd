//! The position of a game in progress, and the turns that led to it.

use alloc::vec::Vec;

use super::expert::{Expert, Move, Position};
use crate::games::{Player, Ruleset};
use crate::search::Refusal;

pub struct Match<E: Expert> {
    expert: E,
    position: Position<E>,
    to_move: Player,
    turns: Vec<Turn<E>>,
}

pub struct Turn<E: Expert> {
    pub position: Position<E>,
    pub player: Player,
    pub made: Move<E>,
}

impl<E: Expert> Match<E> {
    pub fn new(expert: E, position: Position<E>, to_move: Player) -> Self {
        Self { expert, position, to_move, turns: Vec::new() }
    }

    pub fn rules(&self) -> &E::Rules {
        self.expert.rules()
    }

    pub fn expert(&mut self) -> &mut E {
        &mut self.expert
    }

    pub fn position(&self) -> &Position<E> {
        &self.position
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    pub fn has_begun(&self) -> bool {
        !self.turns.is_empty()
    }

    /// The winner, once the game is over.
    pub fn winner(&self) -> Option<Player> {
        let Self { position, to_move, .. } = self;
        if self.rules().moves(position, *to_move).next().is_some() {
            return None;
        }
        let wins = self.rules().ending(position, *to_move).is_win();
        Some(if wins { *to_move } else { to_move.opponent() })
    }

    pub fn winning_moves(&mut self) -> Result<Vec<Move<E>>, Refusal> {
        self.expert.winning_moves(&self.position, self.to_move)
    }

    pub fn best_move(&mut self) -> Result<Option<Move<E>>, Refusal> {
        self.expert.best_move(&self.position, self.to_move)
    }

    /// Makes a move if it is legal, and says whether it was.
    pub fn play(&mut self, made: Move<E>) -> bool {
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

    /// The first turn on which `player` let a win go, with the moves that would have kept it.
    #[allow(clippy::type_complexity)]
    pub fn first_slip(
        &mut self,
        player: Player,
    ) -> Result<Option<(&Turn<E>, Vec<Move<E>>)>, Refusal> {
        for turn in self.turns.iter().filter(|turn| turn.player == player) {
            let next = self.expert.rules().after(&turn.position, player, &turn.made);
            let winning = self.expert.winning_moves(&turn.position, player)?;
            if !winning.is_empty() && self.expert.is_won(&next, player.opponent())? {
                return Ok(Some((turn, winning)));
            }
        }
        Ok(None)
    }
}
