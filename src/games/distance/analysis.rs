//! Who wins a board, and by which placements.

use alloc::vec::Vec;
use core::fmt;

use fixedbitset::FixedBitSet;

use super::search::Search;
use super::vertices::Vertices;
use super::{Board, DistanceGame, Graph, Openings};
use crate::search::{Budget, Limit, Meter, Refusal};

/// Who wins with best play. It prints as N, P, L or R.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Whoever starts.
    Next,
    /// Whoever does not start.
    Previous,
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Next => "N",
            Self::Previous => "P",
            Self::Left => "L",
            Self::Right => "R",
        })
    }
}

/// The solution of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The outcome class.
    pub class: Class,
    /// The vertices on which Left wins by starting.
    pub left: Vec<usize>,
    /// The vertices on which Right wins by starting.
    pub right: Vec<usize>,
    /// The Grundy value, if D = S. Otherwise the game is partisan and has none.
    pub grundy: Option<u32>,
}

impl DistanceGame {
    /// Solves a board on which the `blue` and `red` vertices already hold stones.
    ///
    /// # Errors
    /// If those stones break the rules, if the budget runs out, or if there are over 2048 vertices.
    pub fn analyse(
        &self,
        graph: &Graph,
        blue: &[usize],
        red: &[usize],
        budget: Budget,
    ) -> Result<Analysis, Refusal> {
        let mut meter = Meter::new(budget);
        let board = Board::metered(self, graph, &mut meter)?;
        let position = board.position(blue, red)?;
        match graph.vertices() {
            0..=64 => self.analyse_with::<u64>(graph, &board, &position, meter),
            65..=128 => self.analyse_with::<u128>(graph, &board, &position, meter),
            _ => self.analyse_with::<FixedBitSet>(graph, &board, &position, meter),
        }
    }

    fn analyse_with<V: Vertices>(
        &self,
        graph: &Graph,
        board: &Board,
        position: &Openings,
        meter: Meter,
    ) -> Result<Analysis, Refusal> {
        let mut search = Search::<V>::new(graph, board, meter)?;
        let open = position.0.each_ref().map(|set| V::collect(graph.vertices(), set.ones()));
        self.analyse_position(&mut search, &open)
            .map_err(|limit| limit.after(search.solved(), "positions"))
    }

    fn analyse_position<V: Vertices>(
        &self,
        search: &mut Search<V>,
        open: &[V; 2],
    ) -> Result<Analysis, Limit> {
        let is_impartial = self.different == self.same;
        let grundy = is_impartial.then(|| search.grundy(open[0].clone())).transpose()?;
        let mut winning = |mine: &V, theirs: &V| {
            let mut vertices = Vec::new();
            for vertex in mine.members() {
                let wins = if is_impartial {
                    search.grundy(mine.without(&search.same[vertex]))? == 0
                } else {
                    search.wins_by(vertex, mine, theirs)?
                };
                vertices.extend(wins.then_some(vertex));
            }
            Ok(vertices)
        };
        let left = winning(&open[0], &open[1])?;
        // Players with the same free vertices have the same game.
        let right = if open[0] == open[1] { left.clone() } else { winning(&open[1], &open[0])? };
        let class = match (left.is_empty(), right.is_empty()) {
            (false, false) => Class::Next,
            (true, true) => Class::Previous,
            (false, true) => Class::Left,
            (true, false) => Class::Right,
        };
        Ok(Analysis { class, left, right, grundy })
    }
}
