//! A board with its rules and the stones that lie on it.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::games::Player;
use crate::games::distance::{Board, DistanceGame, Graph, Openings};
use crate::search::{Budget, Refusal};

pub struct Setting {
    pub game: DistanceGame,
    pub board: Board,
    pub start: Stones,
}

/// A position that also knows its stones. The solver needs only what they leave open.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stones {
    pub open: Openings,
    /// Whose stone lies on each vertex.
    pub(super) owners: Vec<Option<Player>>,
}

impl Setting {
    pub fn new(
        game: &DistanceGame,
        graph: &Graph,
        blue: &[usize],
        red: &[usize],
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let board = Board::new(game, graph, budget)?;
        let mut start =
            Stones { open: board.position(blue, red)?, owners: vec![None; graph.vertices()] };
        for (player, stones) in [(Player::Left, blue), (Player::Right, red)] {
            stones.iter().for_each(|&vertex| start.owners[vertex] = Some(player));
        }
        Ok(Self { game: game.clone(), board, start })
    }

    pub(super) fn bans_in_words(&self) -> String {
        let DistanceGame { different, same } = &self.game;
        format!(
            "Banned distances: {{{different}}} between different colours, {{{same}}} within a colour."
        )
    }
}
