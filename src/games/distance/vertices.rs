//! Sets of vertices: a machine word where the board fits one, and a bit set otherwise.

use core::hash::Hash;

use fixedbitset::FixedBitSet;

pub(super) trait Vertices: Clone + Eq + Hash {
    /// The empty set on a board of that many vertices.
    fn none_of(vertices: usize) -> Self;
    fn insert(&mut self, vertex: usize);
    fn members(&self) -> impl Iterator<Item = usize>;
    fn count(&self) -> u64;
    fn or(&self, other: &Self) -> Self;
    fn and(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    /// The set with `by` taken from each member.
    fn lowered(&self, by: usize) -> Self;

    fn first(&self) -> Option<usize> {
        self.members().next()
    }

    fn collect(vertices: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::none_of(vertices);
        members.into_iter().for_each(|vertex| set.insert(vertex));
        set
    }
}

macro_rules! word_of_vertices {
    ($($word:ty),*) => {$(
        impl Vertices for $word {
            fn none_of(_: usize) -> Self {
                0
            }

            fn insert(&mut self, vertex: usize) {
                *self |= 1 << vertex;
            }

            fn members(&self) -> impl Iterator<Item = usize> {
                let rests = core::iter::successors(Some(*self), |rest| Some(rest & rest.wrapping_sub(1)));
                rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
            }

            fn count(&self) -> u64 {
                self.count_ones().into()
            }

            fn or(&self, other: &Self) -> Self {
                self | other
            }

            fn and(&self, other: &Self) -> Self {
                self & other
            }

            fn without(&self, other: &Self) -> Self {
                self & !other
            }

            fn lowered(&self, by: usize) -> Self {
                self >> by
            }
        }
    )*};
}
word_of_vertices!(u64, u128);

impl Vertices for FixedBitSet {
    fn none_of(vertices: usize) -> Self {
        Self::with_capacity(vertices)
    }

    fn insert(&mut self, vertex: usize) {
        self.put(vertex);
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        self.ones()
    }

    fn count(&self) -> u64 {
        self.count_ones(..) as u64
    }

    fn or(&self, other: &Self) -> Self {
        self | other
    }

    fn and(&self, other: &Self) -> Self {
        self & other
    }

    fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.difference_with(other);
        rest
    }

    fn lowered(&self, by: usize) -> Self {
        Self::collect(self.len(), self.ones().map(|vertex| vertex - by))
    }
}
