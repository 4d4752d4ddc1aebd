//! A board in the form that the searches use.

use fixedbitset::FixedBitSet;

use super::Board;
use super::symmetry::Symmetry;
use super::vertices::{Position, Vertices, live};
use crate::support::{Limit, Meter};

/// The most vertices in a part that is known by its pattern.
const MAX_PATTERN: usize = 6;

pub(super) struct Masks<const N: usize> {
    pub(super) same: Vec<Vertices<N>>,
    pub(super) different: Vec<Vertices<N>>,
    pub(super) symmetry: Symmetry<N>,
    /// Set if a stone closes at most its two neighbours in number, and does so everywhere alike.
    /// It says whether it closes them to its own colour, and to the other.
    line: Option<[bool; 2]>,
}

impl<const N: usize> Masks<N> {
    /// The steps for one operation on a set.
    pub(super) const STEPS: u64 = 1 + N as u64 / 6;

    pub(super) fn new(board: &Board, meter: &mut Meter) -> Result<Self, Limit> {
        let count = board.same.len();
        // The masks, and a position and the options that wait at each depth of a search.
        meter.claim((count * (64 * N + 16 * count)) as u64)?;
        let reaches = |sets: &[FixedBitSet], reach: usize| {
            let mut sets = sets.iter().enumerate();
            sets.all(|(at, set)| set.ones().eq(at.saturating_sub(reach)..count.min(at + reach + 1)))
        };
        let closes = |sets| [0, 1].into_iter().find(|&reach| reaches(sets, reach));
        let line = closes(&board.same).zip(closes(&board.different));
        let line = line.map(|(same, different)| [same == 1, different == 1]);
        let [same, different] = [&board.same, &board.different]
            .map(|sets| sets.iter().map(|set| set.ones().collect()).collect());
        Ok(Self { same, different, symmetry: Symmetry::new(board, line.is_some()), line })
    }

    #[inline(always)]
    pub(super) fn after<const K: usize>(
        &self,
        mut position: Position<N, K>,
        side: usize,
        vertex: usize,
    ) -> Position<N, K> {
        position[side] = position[side] - self.same[vertex];
        if K == 2 {
            position[1 - side] = position[1 - side] - self.different[vertex];
        }
        position
    }

    /// The vertices that a stone on this one would close to a side that can take them now.
    #[inline]
    pub(super) fn rivals<const K: usize>(
        &self,
        position: &Position<N, K>,
        vertex: usize,
    ) -> Vertices<N> {
        if K == 1 {
            return self.same[vertex] & position[0];
        }
        let sides = (0..K).filter(|&side| position[side].contains(vertex));
        sides.fold(Vertices::NONE, |rivals, side| {
            rivals
                | self.same[vertex] & position[side]
                | self.different[vertex] & position[1 - side]
        })
    }

    /// A bit for each pair of vertices of a small impartial part, which is set if they are rivals.
    /// On a line the length says it all.
    #[inline]
    pub(super) fn pattern<const K: usize>(&self, part: &Vertices<N>) -> Option<u32> {
        if K > 1 {
            return None;
        }
        match part.len() {
            length if self.line.is_some() => return Some(length as u32),
            length if length > MAX_PATTERN => return None,
            _ => {}
        }
        let mut earlier = [0; MAX_PATTERN];
        let mut pattern = 1;
        for (count, vertex) in part.members().enumerate() {
            let rivals = &self.same[vertex];
            pattern = earlier[..count]
                .iter()
                .fold(pattern, |bits, &other| bits << 1 | u32::from(rivals.contains(other)));
            earlier[count] = vertex;
        }
        Some(pattern)
    }

    /// The first part of a position, which no move elsewhere can touch, and the steps that it took.
    #[inline]
    pub(super) fn first_part<const K: usize>(
        &self,
        position: &Position<N, K>,
    ) -> Option<(Vertices<N>, u64)> {
        let all = live(position);
        let seed = all.first()?;
        if let Some([same, different]) = self.line {
            // The part ends at the first vertex that is no rival of the next.
            let mut ends = all;
            for side in 0..K {
                let next = position[side].lowered(1);
                if same {
                    ends = ends - (next & position[side]);
                }
                if different && K == 2 {
                    ends = ends - (next & position[1 - side]);
                }
            }
            return Some((all & Vertices::below(ends.first()? + 1), 4 * K as u64 * Self::STEPS));
        }
        let mut done = Vertices::NONE;
        let mut frontier = Vertices::from_iter([seed]);
        let mut steps = 0;
        while let Some(vertex) = frontier.first() {
            done.insert(vertex);
            let reached = done | frontier | self.rivals(position, vertex);
            steps += 2 * K as u64 * Self::STEPS;
            if reached == all {
                return Some((all, steps));
            }
            frontier = reached - done;
        }
        Some((done, steps))
    }
}
