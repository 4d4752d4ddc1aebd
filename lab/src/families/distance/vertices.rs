//! Sets of vertices, as N machine words.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

/// The vertices that each of K sides may still take. K is 2, or 1 if the game is impartial.
pub(super) type Position<const N: usize, const K: usize> = [Vertices<N>; K];

/// The vertices that any side may take.
pub(super) fn live<const N: usize, const K: usize>(position: &Position<N, K>) -> Vertices<N> {
    position[0] | position[K - 1]
}

/// Changes the set of each side. `array::map` would not always be inlined.
#[inline(always)]
pub(super) fn each<const N: usize, const K: usize>(
    mut position: Position<N, K>,
    change: impl Fn(Vertices<N>) -> Vertices<N>,
) -> Position<N, K> {
    for open in &mut position {
        *open = change(*open);
    }
    position
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vertices<const N: usize>([u64; N]);

impl<const N: usize> Vertices<N> {
    pub(super) const NONE: Self = Self([0; N]);

    /// The vertices below `end`.
    #[inline]
    pub(super) fn below(end: usize) -> Self {
        let mut words = [0; N];
        words[..end / 64].fill(u64::MAX);
        if let Some(word) = words.get_mut(end / 64) {
            *word = (1 << (end % 64)) - 1;
        }
        Self(words)
    }

    // The remainders change nothing. They spare a bounds check, and keep one word in a register.
    pub(super) fn insert(&mut self, vertex: usize) {
        self.0[vertex / 64 % N] |= 1 << (vertex % 64);
    }

    pub(super) fn contains(&self, vertex: usize) -> bool {
        self.0[vertex / 64 % N] >> (vertex % 64) & 1 == 1
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(64 * at + self.0[at].trailing_zeros() as usize)
    }

    pub(super) fn pop_first(&mut self) -> Option<usize> {
        self.first().inspect(|vertex| self.0[vertex / 64 % N] ^= 1 << (vertex % 64))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        let mut at = 0;
        let mut word = self.0[0];
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let vertex = 64 * at + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(vertex)
        })
    }

    /// The set with `by` taken from each member. Those below `by` drop out.
    #[inline(always)]
    pub(super) fn lowered(&self, by: usize) -> Self {
        let word = |at: usize| self.0.get(at + by / 64).map_or(0, |&word| u128::from(word));
        let mut lowered = Self::NONE;
        for at in 0..N {
            lowered.0[at] = ((word(at + 1) << 64 | word(at)) >> (by % 64)) as u64;
        }
        lowered
    }
}

/// A position in a hash table. An array would also hash its length, and would not be inlined.
#[derive(PartialEq, Eq)]
pub(super) struct Key<const N: usize, const K: usize>(pub(super) Position<N, K>);

impl<const N: usize, const K: usize> Hash for Key<N, K> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for set in &self.0 {
            set.0.iter().for_each(|&word| hasher.write_u64(word));
        }
    }
}

impl<const N: usize> FromIterator<usize> for Vertices<N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::NONE;
        for vertex in members {
            set.insert(vertex);
        }
        set
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $name for Vertices<N> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for (word, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *word;
                    *word = $word;
                }
                self
            }
        }
    };
}
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
