//! Uses a tape's period: for piles past its end, and for sequences that are read off its rows.

use super::tape::{Recurrence, Tape};
use crate::{Natural, Period, Refusal};

impl<R: Recurrence> Tape<R> {
    /// A pile on the tape that has the same row as `pile`, and the same rows within one take.
    pub(super) fn locate(&mut self, pile: &Natural) -> Result<usize, Refusal> {
        let direct = pile.to_u64().and_then(|pile| pile.try_into().ok()).unwrap_or(usize::MAX);
        let Some(Period { start, length }) = self.reach(direct)? else { return Ok(direct) };
        let start = start + self.depth() as u64;
        Ok((start + (pile.remainder(length) + length - start % length) % length) as usize)
    }

    /// The least period of the values that `read` takes from each row's first cell.
    pub(super) fn period_of<T: PartialEq>(
        &mut self,
        read: impl Fn(R::Cell) -> T,
    ) -> Result<Period, Refusal> {
        let known = self.prove()?;
        let agree = |pile: u64, shift: u64| {
            read(self.cell(pile as usize, 0)) == read(self.cell((pile + shift) as usize, 0))
        };
        // The least period divides every other, so it is reached by dividing out primes.
        let mut length = known.length;
        for prime in prime_factors(known.length) {
            let shorter = length / prime;
            if (known.start..known.start + length - shorter).all(|pile| agree(pile, shorter)) {
                length = shorter;
            }
        }
        let start = (0..known.start).rfind(|&pile| !agree(pile, length)).map_or(0, |pile| pile + 1);
        Ok(Period { start, length })
    }
}

/// The prime factors, each as often as it divides.
fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    let mut factor = 2;
    core::iter::from_fn(move || {
        while !number.is_multiple_of(factor) && factor * factor <= number {
            factor += 1;
        }
        let prime = if number.is_multiple_of(factor) { factor } else { number };
        number /= prime;
        (prime > 1).then_some(prime)
    })
}
