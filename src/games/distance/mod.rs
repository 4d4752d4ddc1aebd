//! Distance games on graphs, such as Col, Snort and Node-Kayles.
//!
//! Left places blue stones and Right red ones, on empty vertices. A stone may not lie at a distance
//! in D from one of the different colour, nor at a distance in S from one of the same colour. A
//! player who cannot place loses.
//!
//! ```
//! use marbles::Budget;
//! use marbles::games::distance::{Class, DistanceGame, Graph};
//!
//! let analysis = DistanceGame::node_kayles().analyse(&Graph::path(5), &[], &[], Budget::default())?;
//! assert_eq!((analysis.class, analysis.grundy), (Class::Next, Some(3)));
//! assert_eq!(analysis.left, [2]);
//! # Ok::<(), marbles::Refusal>(())
//! ```

mod graph;
mod parse;
mod search;

use alloc::vec::Vec;
use core::fmt;

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::refusal::invalid;
use crate::{Budget, Limit, Refusal, Set};
use search::{Search, Vertices};

pub use graph::Graph;

/// The most vertices under any budget. It bounds the depth of the recursion.
const MAX_VERTICES: usize = 2048;

/// The rules of a distance game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DistanceGame {
    /// D: the distances at which stones of different colours may not lie.
    pub different: Set,
    /// S: the distances at which stones of the same colour may not lie.
    pub same: Set,
}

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
    /// No stone may touch one of its own colour.
    pub fn col() -> Self {
        Self { different: Set::default(), same: [1].into() }
    }

    /// No stone may touch one of the other colour.
    pub fn snort() -> Self {
        Self { different: [1].into(), same: Set::default() }
    }

    /// No stone may touch another.
    pub fn node_kayles() -> Self {
        Self { different: [1].into(), same: [1].into() }
    }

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
        let meter = Meter::new(budget);
        match graph.vertices {
            0..=64 => self.analyse_with::<u64>(graph, [blue, red], meter),
            65..=128 => self.analyse_with::<u128>(graph, [blue, red], meter),
            129..=MAX_VERTICES => self.analyse_with::<BigUint>(graph, [blue, red], meter),
            _ => Err(Limit::Size.into()),
        }
    }

    fn analyse_with<V: Vertices>(
        &self,
        graph: &Graph,
        stones: [&[usize]; 2],
        meter: Meter,
    ) -> Result<Analysis, Refusal> {
        let mut search = Search::<V>::new(graph, meter)?;
        for vertex in 0..graph.vertices {
            let (distances, edges) = graph.distances(vertex);
            search.meter.spend(8 * edges + graph.vertices as u64)?;
            let closed = |banned: &Set| {
                let near = distances.iter().filter(|(_, distance)| banned.contains(*distance));
                near.fold(V::of(vertex), |set, &(other, _)| set | V::of(other))
            };
            search.different.push(closed(&self.different));
            search.same.push(closed(&self.same));
        }

        let all = (0..graph.vertices).fold(V::default(), |set, vertex| set | V::of(vertex));
        let mut open = [all.clone(), all];
        for (side, colour) in ["blue", "red"].into_iter().enumerate() {
            for &vertex in stones[side] {
                if vertex >= graph.vertices || V::of(vertex) & &open[side] == V::default() {
                    invalid!(
                        "a {colour} stone cannot lie on {}; it needs a vertex that is empty and \
                         at no banned distance from another stone",
                        graph.label(vertex)
                    );
                }
                open[side] = open[side].without(&search.same[vertex]);
                open[1 - side] = open[1 - side].without(&search.different[vertex]);
            }
        }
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
