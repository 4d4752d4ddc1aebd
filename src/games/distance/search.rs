//! Searches a distance game. A position is the sets of vertices that each player may still take.

use alloc::vec::Vec;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::vertices::Vertices;
use super::{Board, Graph};
use crate::search::memo::{LOOK_UP_STEPS, remember};
use crate::search::{Limit, Meter};

pub(super) struct Search<V> {
    /// The sets of the [`Board`], in the fastest form that fits.
    different: Vec<V>,
    pub(super) same: Vec<V>,
    meter: Meter,
    /// The bytes that one set holds on the heap, and the steps that handling one takes.
    set_bytes: u64,
    set_steps: u64,
    translation: usize,
    outcomes: HashMap<(V, V), bool>,
    values: HashMap<V, u32>,
}

impl<V: Vertices> Search<V> {
    pub(super) fn new(graph: &Graph, board: &Board, mut meter: Meter) -> Result<Self, Limit> {
        let (vertices, is_word) = (graph.vertices as u64, graph.vertices <= 128);
        let (set_bytes, set_steps) =
            if is_word { (0, 2) } else { (vertices / 4 + 32, vertices / 16 + 40) };
        // The two masks of each vertex, and the options that wait at each depth of the search.
        meter.claim(vertices * (2 * set_bytes + 16 * vertices))?;
        let convert = |set: &FixedBitSet| V::collect(graph.vertices, set.ones());
        let [different, same] =
            [&board.different, &board.same].map(|sets| sets.iter().map(convert).collect());
        Ok(Self {
            different,
            same,
            meter,
            set_bytes,
            set_steps,
            translation: graph.translation(),
            outcomes: HashMap::new(),
            values: HashMap::new(),
        })
    }

    pub(super) fn solved(&self) -> u64 {
        (self.outcomes.len() + self.values.len()) as u64
    }

    /// Whether the player who may take `mine` wins by taking `vertex`.
    pub(super) fn wins_by(&mut self, vertex: usize, mine: &V, theirs: &V) -> Result<bool, Limit> {
        self.meter.spend(LOOK_UP_STEPS + 4 * self.set_steps)?;
        let next = (theirs.without(&self.different[vertex]), mine.without(&self.same[vertex]));
        if let Some(&wins) = self.outcomes.get(&next) {
            return Ok(!wins);
        }
        // Placements that leave the best balance of free vertices come first: they cut off most.
        let (mine, theirs) = &next;
        let loss = |vertex: usize| {
            mine.and(&self.same[vertex]).count() + theirs.without(&self.different[vertex]).count()
        };
        let mut options: Vec<_> = mine.members().map(|vertex| (loss(vertex), vertex)).collect();
        options.sort_unstable();
        self.meter.spend(options.len() as u64 * 3 * self.set_steps)?;
        let mut wins = false;
        for (_, vertex) in options {
            wins = self.wins_by(vertex, mine, theirs)?;
            if wins {
                break;
            }
        }
        remember(&mut self.outcomes, next, wins, 2 * self.set_bytes, &mut self.meter)?;
        Ok(!wins)
    }

    /// The Grundy value of an impartial position: the xor over the parts of its conflict graph.
    pub(super) fn grundy(&mut self, mut live: V) -> Result<u32, Limit> {
        let mut sum = 0;
        while let Some(seed) = live.first() {
            let (mut part, mut frontier) =
                (V::none_of(self.same.len()), V::collect(self.same.len(), [seed]));
            while let Some(vertex) = frontier.first() {
                part.insert(vertex);
                frontier = frontier.or(&self.same[vertex]).without(&part).and(&live);
            }
            self.meter.spend(LOOK_UP_STEPS + part.count() * 3 * self.set_steps)?;
            live = live.without(&part);
            // Copies of a part share one entry, because each is moved as near to vertex 0 as it goes.
            sum ^= self.grundy_of_part(part.lowered(seed - seed % self.translation))?;
        }
        Ok(sum)
    }

    fn grundy_of_part(&mut self, part: V) -> Result<u32, Limit> {
        if let Some(&value) = self.values.get(&part) {
            return Ok(value);
        }
        let mut options = Vec::new();
        for vertex in part.members() {
            options.push(self.grundy(part.without(&self.same[vertex]))?);
        }
        let mex = (0..).take_while(|value| options.contains(value)).count() as u32;
        remember(&mut self.values, part, mex, self.set_bytes, &mut self.meter)?;
        Ok(mex)
    }
}
