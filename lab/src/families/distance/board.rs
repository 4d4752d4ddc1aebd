//! A distance game on one graph, as a [`Ruleset`].

use fixedbitset::FixedBitSet;

use super::DistanceGame;
use super::automorphisms::Automorphisms;
use super::graph::{Graph, MAX_VERTICES};
use crate::engine::{Player, Ruleset};
use crate::support::{Budget, Limit, Meter, Refusal, Set, invalid};

/// A distance game on one graph. A move is the vertex on which a stone is placed.
#[derive(Clone, Debug)]
pub struct Board {
    graph: Graph,
    /// For each vertex, those that a stone on it closes to the other colour, itself included.
    pub(super) different: Vec<FixedBitSet>,
    /// Likewise for its own colour.
    pub(super) same: Vec<FixedBitSet>,
    pub(super) automorphisms: Automorphisms,
    pub(super) is_impartial: bool,
}

/// A position of a distance game: the vertices that each player may still take.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Openings(pub(super) [FixedBitSet; 2]);

impl Board {
    /// Works out which vertices a stone on each vertex closes.
    ///
    /// # Errors
    /// If the budget runs out, or if there are over 2048 vertices.
    pub fn new(game: &DistanceGame, graph: &Graph, budget: Budget) -> Result<Self, Refusal> {
        Self::within(game, graph, &mut Meter::new(budget))
    }

    pub(super) fn within(
        game: &DistanceGame,
        graph: &Graph,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let vertices = graph.vertices();
        if vertices > MAX_VERTICES {
            return Err(Limit::Size.into());
        }
        meter.claim((vertices * vertices / 4) as u64)?;
        let mut different = Vec::new();
        let mut same = Vec::new();
        for vertex in 0..vertices {
            let (distances, edges) = graph.distances(vertex);
            meter.spend(8 * edges + vertices as u64)?;
            let closed = |banned: &Set| {
                let near = distances.iter().filter(|(_, distance)| banned.contains(*distance));
                let mut set = FixedBitSet::with_capacity(vertices);
                set.extend(near.map(|&(other, _)| other).chain([vertex]));
                set
            };
            different.push(closed(&game.different));
            same.push(closed(&game.same));
        }
        let automorphisms = Automorphisms::of(graph);
        let is_impartial = game.different == game.same;
        Ok(Self { graph: graph.clone(), different, same, automorphisms, is_impartial })
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The position in which Left's stones lie on the `blue` vertices and Right's on the `red`.
    ///
    /// # Errors
    /// If those stones break the rules.
    pub fn position(&self, blue: &[usize], red: &[usize]) -> Result<Openings, Refusal> {
        let mut all = FixedBitSet::with_capacity(self.same.len());
        all.insert_range(..);
        let mut position = Openings([all.clone(), all]);
        for (player, colour, stones) in [(Player::Left, "blue", blue), (Player::Right, "red", red)]
        {
            for vertex in stones {
                if *vertex >= self.same.len() {
                    invalid!(
                        Illegal,
                        "a {colour} stone cannot lie on {vertex}; the vertices are those below {}",
                        self.same.len()
                    );
                }
                if !self.is_legal(&position, player, vertex) {
                    invalid!(
                        Illegal,
                        "a {colour} stone cannot lie on {}; it needs a vertex that is empty and \
                         at no banned distance from another stone",
                        self.graph.label(*vertex)
                    );
                }
                position = self.after(&position, player, vertex);
            }
        }
        Ok(position)
    }
}

impl Ruleset for Board {
    type Position = Openings;
    type Move = usize;

    fn moves(&self, position: &Openings, player: Player) -> impl Iterator<Item = usize> {
        position.0[player as usize].ones()
    }

    fn after(&self, position: &Openings, player: Player, &vertex: &usize) -> Openings {
        let mut next = position.clone();
        next.0[player as usize].difference_with(&self.same[vertex]);
        next.0[player.opponent() as usize].difference_with(&self.different[vertex]);
        next
    }

    fn heap_bytes(&self, _: &Openings) -> usize {
        64 + self.same.len() / 4
    }
}
