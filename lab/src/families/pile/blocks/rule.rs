//! How one block follows from the one before.

use crate::support::{Limit, Meter};

/// A bit for each offset from 0 to k, and then a spare word of zeros.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Offsets(pub(super) Vec<u64>);

impl Offsets {
    pub(super) fn none(k: u64, meter: &mut Meter) -> Result<Self, Limit> {
        // Each set is worked out once, at a few steps a word.
        meter.spend(k / 16 + 16)?;
        meter.claim(64)?;
        meter.filled(0, k / 64 + 2).map(Self)
    }

    /// What [`none`](Self::none) has claimed.
    pub(super) fn bytes(&self) -> u64 {
        64 + size_of_val(&self.0[..]) as u64
    }

    pub(super) fn contains(&self, offset: u64) -> bool {
        self.0.get(offset as usize / 64).is_some_and(|word| word >> (offset % 64) & 1 == 1)
    }

    /// The 32 bits from `first` on, each moved to twice its place.
    fn doubled(&self, first: u64) -> u64 {
        let word = |index: u64| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let bits = ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u32;
        let masks = [
            (16, 0x0000_FFFF),
            (8, 0x00FF_00FF),
            (4, 0x0F0F_0F0F),
            (2, 0x3333_3333),
            (1, 0x5555_5555),
        ];
        masks.iter().fold(bits.into(), |bits: u64, (shift, mask)| {
            (bits | bits << shift) & (mask << 32 | mask)
        })
    }
}

/// A take other than r that may win the pile at the offset r.
pub(super) enum Rival {
    /// It wins if that same offset is fragile in this block.
    Within(u64),
    /// It wins if that same offset is fragile in the block before.
    Before(u64),
    /// It wins, by leaving the extra pile of a long block.
    Sure(u64),
}

/// The rule for a block, given the length of the block before.
#[derive(Clone, Copy)]
pub(super) struct BlockRule {
    pub(super) k: u64,
    pub(super) gap: u64,
}

impl BlockRule {
    /// The offset whose being fragile makes a block long, if k + 1 is even.
    pub(super) fn middle(k: u64) -> Option<u64> {
        (k % 2 == 1).then_some(k.div_ceil(2))
    }

    pub(super) fn length(k: u64, fragile: &Offsets) -> u64 {
        k + 1 + u64::from(Self::middle(k).is_some_and(|middle| fragile.contains(middle)))
    }

    /// The rivals of an offset from 1 to k.
    pub(super) fn rivals(self, offset: u64) -> impl Iterator<Item = Rival> {
        let half =
            |number: u64| Some(number / 2).filter(|&half| 2 * half == number && half <= self.k);
        let sure = (self.beaten_for_sure() == Some(offset)).then_some(Rival::Sure(offset + 1));
        [half(offset).map(Rival::Within), half(self.gap + offset).map(Rival::Before), sure]
            .into_iter()
            .flatten()
    }

    fn beaten_for_sure(self) -> Option<u64> {
        if self.gap > self.k + 1 { Some(Self::middle(self.k)? - 1) } else { None }
    }

    /// For the 64 offsets of one word, those whose rival in each block is in the given set.
    #[inline(always)]
    pub(super) fn rivals_in(self, word: usize, within: &Offsets, before: &Offsets) -> [u64; 2] {
        let first = 32 * word as u64;
        [within.doubled(first), before.doubled(self.gap.div_ceil(2) + first) << (self.gap % 2)]
    }

    /// Works out a block: an offset is fragile if none of its rivals wins.
    ///
    /// A block is one set of offsets, or else two: those that are surely fragile, and those that
    /// may be. Each of the two follows from the other.
    pub(super) fn next<const SETS: usize>(
        self,
        before: &[Offsets; SETS],
        block: &mut [Offsets; SETS],
    ) {
        let last = self.k as usize / 64;
        let sure = self.beaten_for_sure().unwrap_or(0);
        // The first word depends on itself. Each pass settles one more halving.
        for word in std::iter::repeat_n(0, 6).chain(1..=last) {
            let up_to_k = if word == last { u64::MAX >> (63 - self.k % 64) } else { u64::MAX };
            let offset_zero = u64::from(word == 0);
            let surely_beaten = u64::from(word as u64 == sure / 64) << (sure % 64);
            let open = up_to_k & !offset_zero & !surely_beaten;
            for (set, other) in (0..SETS).zip((0..SETS).rev()) {
                let [within, earlier] = self.rivals_in(word, &block[other], &before[other]);
                block[set].0[word] = open & !(within | earlier);
            }
        }
    }
}
