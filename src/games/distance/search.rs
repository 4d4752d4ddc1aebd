//! Searches a distance game. A position is the sets of vertices that each player may still take.

use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::Graph;
use crate::Limit;
use crate::budget::Meter;
use crate::memo::{LOOK_UP_STEPS, remember};

/// A set of vertices: a machine word where the board fits one.
pub(super) trait Vertices:
    Clone
    + Default
    + Eq
    + Hash
    + From<u8>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + for<'a> BitAnd<&'a Self, Output = Self>
{
    fn first(&self) -> Option<usize>;
    fn count(&self) -> u64;

    fn of(vertex: usize) -> Self {
        Self::from(1) << vertex
    }

    fn without(&self, other: &Self) -> Self {
        (self.clone() & other) ^ self.clone()
    }

    fn members(&self) -> impl Iterator<Item = usize> + use<Self> {
        let mut rest = self.clone();
        core::iter::from_fn(move || {
            rest.first().inspect(|&vertex| rest = core::mem::take(&mut rest) ^ Self::of(vertex))
        })
    }
}

macro_rules! word_of_vertices {
    ($($word:ty),*) => {$(
        impl Vertices for $word {
            fn first(&self) -> Option<usize> {
                (*self != 0).then(|| self.trailing_zeros() as usize)
            }

            fn count(&self) -> u64 {
                self.count_ones().into()
            }
        }
    )*};
}
word_of_vertices!(u64, u128);

impl Vertices for BigUint {
    fn first(&self) -> Option<usize> {
        self.trailing_zeros().map(|zeros| zeros as usize)
    }

    fn count(&self) -> u64 {
        self.count_ones()
    }
}

pub(super) struct Search<V> {
    /// For each vertex, those that a stone on it closes to the other colour, itself included.
    pub(super) different: Vec<V>,
    /// Likewise for its own colour.
    pub(super) same: Vec<V>,
    pub(super) meter: Meter,
    /// The bytes that one set holds on the heap, and the steps that handling one takes.
    set_bytes: u64,
    set_steps: u64,
    translation: usize,
    outcomes: HashMap<(V, V), bool>,
    values: HashMap<V, u32>,
}

impl<V: Vertices> Search<V> {
    pub(super) fn new(graph: &Graph, mut meter: Meter) -> Result<Self, Limit> {
        let (vertices, is_word) = (graph.vertices as u64, graph.vertices <= 128);
        let (set_bytes, set_steps) =
            if is_word { (0, 2) } else { (vertices / 4 + 32, vertices / 16 + 40) };
        // The two masks of each vertex, and the options that wait at each depth of the search.
        meter.claim(vertices * (2 * set_bytes + 16 * vertices))?;
        let (different, same) = (Vec::new(), Vec::new());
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
            (mine.clone() & &self.same[vertex]).count()
                + theirs.without(&self.different[vertex]).count()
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
            let (mut part, mut frontier) = (V::default(), V::of(seed));
            while let Some(vertex) = frontier.first() {
                part = part | V::of(vertex);
                frontier = (frontier | self.same[vertex].clone()).without(&part) & &live;
            }
            self.meter.spend(LOOK_UP_STEPS + part.count() * 3 * self.set_steps)?;
            live = live.without(&part);
            // Moved as far down as it goes, a part meets its copies from elsewhere on the board.
            sum ^= self.grundy_of_part(part >> (seed - seed % self.translation))?;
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
