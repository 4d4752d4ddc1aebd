//! Sequences that repeat from some point on.

/// A proven period: from the pile `start` on, a sequence repeats every `length` piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    /// The first pile of the repeating part, also known as the preperiod.
    pub start: u64,
    /// The number of piles after which it repeats.
    pub length: u64,
}

impl Period {
    /// The smallest pile that the period shows to have the same value as `pile`.
    ///
    /// ```
    /// let period = marbles::Period { start: 8, length: 3 };
    /// assert_eq!([2, 8, 11, 1000].map(|pile| period.fold(pile)), [2, 8, 8, 10]);
    /// ```
    #[inline(always)]
    pub const fn fold(self, pile: u64) -> u64 {
        if pile < self.start { pile } else { self.fold_past(pile - self.start) }
    }

    /// Folds the pile that lies `distance` past the start.
    #[inline(always)]
    pub(crate) const fn fold_past(self, distance: u64) -> u64 {
        self.start + remainder(distance, self.length)
    }

    /// The number of piles that hold the whole sequence.
    pub const fn end(self) -> u64 {
        self.start + self.length
    }
}

/// `number % divisor`, with no way to panic.
#[inline(always)]
const fn remainder(mut number: u64, divisor: u64) -> u64 {
    if cfg!(any(target_pointer_width = "64", target_family = "wasm")) || divisor >= 1 << 31 {
        return if divisor > 0 { number % divisor } else { 0 };
    }
    // On a small processor, the compiler's 64-bit division is several times the size of the tables.
    let mut rest = 0_u32;
    let mut bits = 0;
    while bits < u64::BITS {
        rest = rest << 1 | (number >> 63) as u32;
        if rest >= divisor as u32 {
            rest -= divisor as u32;
        }
        (number, bits) = (number << 1, bits + 1);
    }
    rest as u64
}
