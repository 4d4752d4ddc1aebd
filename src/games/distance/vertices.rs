//! Sets of vertices: a machine word where the board fits one, and a bit set otherwise.

use core::hash::Hash;
use core::ops::Range;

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
    /// The vertices of a range that is not empty.
    fn run(vertices: usize, range: Range<usize>) -> Self;
    /// How many members follow each other from `first` on.
    fn run_length(&self, first: usize) -> usize;
    fn pop_first(&mut self) -> Option<usize>;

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

            fn run(_: usize, range: Range<usize>) -> Self {
                Self::MAX >> (Self::BITS as usize - range.len()) << range.start
            }

            fn run_length(&self, first: usize) -> usize {
                (self >> first).trailing_ones() as usize
            }

            fn pop_first(&mut self) -> Option<usize> {
                self.first().inspect(|_| *self &= *self - 1)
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

    fn run(vertices: usize, range: Range<usize>) -> Self {
        let mut set = Self::with_capacity(vertices);
        set.insert_range(range);
        set
    }

    fn run_length(&self, first: usize) -> usize {
        const BITS: usize = usize::BITS as usize;
        let words = &self.as_slice()[first / BITS..];
        let in_first = (words[0] >> (first % BITS)).trailing_ones() as usize;
        if first % BITS + in_first < BITS {
            return in_first;
        }
        let full = words[1..].iter().take_while(|&&word| word == usize::MAX).count();
        in_first + full * BITS + words.get(1 + full).map_or(0, |word| word.trailing_ones() as usize)
    }

    fn pop_first(&mut self) -> Option<usize> {
        self.minimum().inspect(|&vertex| self.remove(vertex))
    }
}
