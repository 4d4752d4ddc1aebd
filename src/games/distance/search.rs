//! Searches a distance game. A position is the sets of vertices that each player may still take.
//!
//! Both searches keep their stack on the heap, since a game may have thousands of moves.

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
    /// Whether each vertex closes just its two neighbours in number. A part is then a run of them.
    is_line: bool,
    outcomes: HashMap<(V, V), bool>,
    values: HashMap<V, u32>,
}

/// A partisan position, as the vertices of the player to move and of the other, that is being tried.
struct Turn<V> {
    position: (V, V),
    /// The best comes last.
    untried: Vec<(u64, usize)>,
}

/// A part of an impartial position whose value is being worked out.
struct Part<V> {
    vertices: V,
    untried: V,
    /// The values of the options so far.
    options: Vec<u32>,
    /// The position that waits for it.
    rest: V,
    sum: u32,
}

impl<V: Vertices> Search<V> {
    pub(super) fn new(graph: &Graph, board: &Board, mut meter: Meter) -> Result<Self, Limit> {
        let (vertices, is_word) = (graph.vertices as u64, graph.vertices <= 128);
        let (set_bytes, set_steps) =
            if is_word { (0, 1) } else { (vertices / 4 + 32, vertices / 256 + 6) };
        // The two masks of each vertex, and the options that wait at each depth of the search.
        meter.claim(vertices * (2 * set_bytes + 16 * vertices))?;
        let convert = |set: &FixedBitSet| V::collect(graph.vertices, set.ones());
        let [different, same] =
            [&board.different, &board.same].map(|sets| sets.iter().map(convert).collect());
        let closes_neighbours = |(vertex, set): (usize, &FixedBitSet)| {
            set.ones().eq(vertex.saturating_sub(1)..graph.vertices.min(vertex + 2))
        };
        Ok(Self {
            different,
            same,
            meter,
            set_bytes,
            set_steps,
            translation: graph.translation(),
            is_line: board.same.iter().enumerate().all(closes_neighbours),
            outcomes: HashMap::new(),
            values: HashMap::new(),
        })
    }

    pub(super) fn solved(&self) -> u64 {
        (self.outcomes.len() + self.values.len()) as u64
    }

    /// Whether the player who may take `mine` wins by taking `vertex`.
    pub(super) fn wins_by(&mut self, vertex: usize, mine: &V, theirs: &V) -> Result<bool, Limit> {
        let mut stack = Vec::new();
        let mut opponent_wins = self.place(vertex, mine, theirs, &mut stack)?;
        while let Some(Turn { position, untried }) = stack.last_mut() {
            let wins = opponent_wins == Some(false);
            opponent_wins = match untried.pop().filter(|_| !wins) {
                Some((_, vertex)) => {
                    let (mine, theirs) = position.clone();
                    self.place(vertex, &mine, &theirs, &mut stack)?
                }
                None => {
                    let Some(Turn { position, .. }) = stack.pop() else { break };
                    remember(
                        &mut self.outcomes,
                        position,
                        wins,
                        2 * self.set_bytes,
                        &mut self.meter,
                    )?;
                    Some(wins)
                }
            };
        }
        Ok(opponent_wins == Some(false))
    }

    /// Says whether the opponent wins after a placement, or else puts that turn on the stack.
    fn place(
        &mut self,
        vertex: usize,
        mine: &V,
        theirs: &V,
        stack: &mut Vec<Turn<V>>,
    ) -> Result<Option<bool>, Limit> {
        self.meter.spend(LOOK_UP_STEPS + 8 * self.set_steps)?;
        let position = (theirs.without(&self.different[vertex]), mine.without(&self.same[vertex]));
        if let Some(&wins) = self.outcomes.get(&position) {
            return Ok(Some(wins));
        }
        // Placements that leave the best balance of free vertices are tried first: they cut off most.
        let (mine, theirs) = &position;
        let loss = |vertex: usize| {
            mine.and(&self.same[vertex]).count() + theirs.without(&self.different[vertex]).count()
        };
        let mut untried = Vec::from_iter(mine.members().map(|vertex| (loss(vertex), vertex)));
        untried.sort_unstable_by(|a, b| b.cmp(a));
        self.meter.spend(untried.len() as u64 * 6 * self.set_steps)?;
        stack.push(Turn { position, untried });
        Ok(None)
    }

    /// The Grundy value of an impartial position: the xor over the parts of its conflict graph.
    pub(super) fn grundy(&mut self, mut live: V) -> Result<u32, Limit> {
        let (mut stack, mut sum) = (Vec::<Part<V>>::new(), 0);
        loop {
            if let Some(vertices) = self.split_off_part(&mut live)? {
                if let Some(value) = self.values.get(&vertices) {
                    sum ^= value;
                    continue;
                }
                stack.push(Part {
                    untried: vertices.clone(),
                    vertices,
                    options: Vec::new(),
                    rest: live,
                    sum,
                });
            } else {
                let Some(part) = stack.last_mut() else { return Ok(sum) };
                part.options.push(sum);
            }
            let part = stack.last_mut().expect("both branches leave one");
            (live, sum) = match part.untried.pop_first() {
                Some(vertex) => (part.vertices.without(&self.same[vertex]), 0),
                None => {
                    let Part { vertices, options, rest, sum, .. } =
                        stack.pop().expect("it is there");
                    let mex = (0..).take_while(|value| options.contains(value)).count() as u32;
                    remember(&mut self.values, vertices, mex, self.set_bytes, &mut self.meter)?;
                    (rest, sum ^ mex)
                }
            };
        }
    }

    /// Removes the part that holds the first vertex. Copies of a part come out equal, because each
    /// is moved as near to vertex 0 as it goes.
    fn split_off_part(&mut self, live: &mut V) -> Result<Option<V>, Limit> {
        let Some(seed) = live.first() else { return Ok(None) };
        let (size, shift) = (self.same.len(), seed - seed % self.translation);
        if self.is_line {
            self.meter.spend(LOOK_UP_STEPS + 4 * self.set_steps)?;
            let length = live.run_length(seed);
            *live = live.without(&V::run(size, seed..seed + length));
            return Ok(Some(V::run(size, 0..length)));
        }
        let (mut part, mut frontier) = (V::none_of(size), V::collect(size, [seed]));
        while let Some(vertex) = frontier.first() {
            part.insert(vertex);
            frontier = frontier.or(&self.same[vertex]).without(&part).and(live);
        }
        self.meter.spend(LOOK_UP_STEPS + part.count() * (6 * self.set_steps - 4))?;
        *live = live.without(&part);
        Ok(Some(part.lowered(shift)))
    }
}
