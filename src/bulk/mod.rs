//! Many look-ups at once.
//!
//! A run of piles is narrowed to 16 bits. One multiplication then folds each into the first period. If
//! that period is short, its masks fit a few registers, and a shuffle looks them up.

#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod x86;

use crate::lookup::{Period, Table};

/// The piles that are answered together.
const BLOCK: usize = 32;
/// The blocks that are narrowed together.
const RUN: usize = 8;
/// The most rows that a shuffle looks up.
const ROWS: usize = 64;

/// A type of pile for [`Table::winning_masks`]: `u16`, `u32` or `u64`.
pub trait PileSize: Copy + Into<u64> + sealed::Sealed {}

mod sealed {
    pub trait Sealed: core::ops::BitOr<Output = Self> + Default {}
}

macro_rules! pile_sizes {
    ($($type:ty),*) => {$(
        impl PileSize for $type {}
        impl sealed::Sealed for $type {}
    )*};
}
pile_sizes!(u16, u32, u64);

/// The code that answers the blocks. Unstable: public only for the tests and the benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "no processor has them all")]
enum Set {
    Avx512,
    Avx2,
    Neon,
    Portable,
}

impl Lanes {
    /// Those that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let has = |set: &Set| match set {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Set::Avx512 | Set::Avx2 => x86::has(*set),
            Set::Neon => cfg!(all(
                target_arch = "aarch64",
                target_endian = "little",
                target_feature = "neon"
            )),
            _ => *set == Set::Portable,
        };
        [Set::Avx512, Set::Avx2, Set::Neon, Set::Portable].into_iter().filter(has).map(Self)
    }

    /// [`Table::winning_masks`], by this code.
    pub fn fill<P: PileSize>(self, table: &Table, piles: &[P], masks: &mut [u32]) -> usize {
        let count = piles.len().min(masks.len());
        let fold = Divisor::new(table.period());
        let mask = |pile| table.winning_moves(pile).bits() as u32;
        let is_short = table.k() <= 16 && usize::from(fold.start + fold.length) <= ROWS;
        // Unpacking the rows pays only if they are fewer than the piles.
        let whole = if is_short && count >= 2 * ROWS { count / BLOCK * BLOCK } else { 0 };
        if whole > 0 {
            let rows = core::array::from_fn(|row| mask(row as u64) as u16);
            self.answer(Job {
                fold,
                rows,
                piles: piles[..whole].as_chunks().0,
                masks: masks[..whole].as_chunks_mut().0,
            });
        }
        for (answer, &pile) in masks[whole..count].iter_mut().zip(&piles[whole..]) {
            *answer = mask(fold.alike(pile.into()).into());
        }
        count
    }

    fn answer<P: PileSize>(self, job: Job<P>) {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Set::Avx512 | Set::Avx2 => x86::answer(self.0, job),
            #[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
            Set::Neon => neon::answer(job),
            _ => {
                let fold = job.fold;
                let rows = job.rows;
                job.each_run(|piles, masks| {
                    // Apart from the look-ups, this loop becomes vector code on most processors.
                    piles.as_flattened_mut().iter_mut().for_each(|pile| *pile = fold.row(*pile));
                    for (mask, &row) in
                        masks.as_flattened_mut().iter_mut().zip(piles.as_flattened())
                    {
                        *mask = rows[usize::from(row) % ROWS].into();
                    }
                });
            }
        }
    }
}

impl Table {
    /// Gives each pile the [bits](crate::Moves::bits) of its winning moves, in the same place of `masks`.
    ///
    /// It stops at the end of the shorter slice, and returns how many piles it has answered. It is fastest for
    /// piles below 2^16 and k up to 10, where it uses AVX-512, AVX2 or NEON.
    ///
    /// ```
    /// let table = marbles::Table::new(marbles::Game::Marbles, 4)?;
    /// let mut masks = [0; 3];
    /// table.winning_masks(&[5_u16, 6, 9], &mut masks);
    /// assert_eq!(masks, [0, 0b0101, 0b1010]);
    /// # Ok::<(), marbles::Error>(())
    /// ```
    pub fn winning_masks<P: PileSize>(&self, piles: &[P], masks: &mut [u32]) -> usize {
        Lanes::available().next().unwrap_or(Lanes(Set::Portable)).fill(self, piles, masks)
    }
}

/// A period, made ready for multiplying in place of dividing. Each quotient may fall short by one.
#[derive(Clone, Copy)]
struct Divisor {
    start: u16,
    length: u16,
    /// 2^64 / length, rounded down and kept below 2^64.
    reciprocal: u64,
}

impl Divisor {
    fn new(Period { start, length }: Period) -> Self {
        Self { start: start as u16, length: length as u16, reciprocal: u64::MAX / length.max(1) }
    }

    fn short_reciprocal(self) -> u16 {
        (self.reciprocal >> 48) as u16
    }

    /// A pile within the first two periods that has the same answer.
    #[inline(always)]
    fn alike(self, pile: u64) -> u16 {
        let past = pile.saturating_sub(self.start.into());
        let periods = ((u128::from(past) * u128::from(self.reciprocal)) >> 64) as u64;
        (pile - periods * u64::from(self.length)) as u16
    }

    /// The one within the first period. Each kernel does the same on its lanes.
    #[inline(always)]
    fn row(self, pile: u16) -> u16 {
        let past = pile.saturating_sub(self.start);
        let periods = ((u32::from(past) * u32::from(self.short_reciprocal())) >> 16) as u16;
        let rest = past - periods * self.length;
        rest.min(rest.wrapping_sub(self.length)) + (pile - past)
    }
}

struct Job<'a, P> {
    fold: Divisor,
    rows: [u16; ROWS],
    piles: &'a [[P; BLOCK]],
    masks: &'a mut [[u32; BLOCK]],
}

impl<P: PileSize> Job<'_, P> {
    /// Gives `answer` the blocks, as piles of 16 bits that have the same answers.
    #[inline(always)]
    fn each_run(self, answer: impl Fn(&mut [[u16; BLOCK]], &mut [[u32; BLOCK]])) {
        let mut buffer = [[0; BLOCK]; RUN];
        for (piles, masks) in self.piles.chunks(RUN).zip(self.masks.chunks_mut(RUN)) {
            let narrow = &mut buffer[..piles.len()];
            let piles = piles.as_flattened();
            let mut bits = P::default();
            for (it, &pile) in narrow.as_flattened_mut().iter_mut().zip(piles) {
                (*it, bits) = (pile.into() as u16, bits | pile);
            }
            if bits.into() > u16::MAX.into() {
                let lanes = narrow.as_flattened_mut().iter_mut().zip(piles);
                lanes.for_each(|(it, &pile)| *it = self.fold.alike(pile.into()));
            }
            answer(narrow, masks);
        }
    }

    #[inline(always)]
    #[allow(dead_code, reason = "not every processor has vectors")]
    fn each_block(self, answer: impl Fn([u16; BLOCK], &mut [u32; BLOCK])) {
        self.each_run(|piles, masks| {
            piles.iter().zip(masks).for_each(|(&piles, masks)| answer(piles, masks))
        });
    }
}
