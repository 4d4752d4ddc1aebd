//! Proves a period by the theorem of Guy and Smith.
//!
//! Let t be the largest take, and s ≥ 1. If G(n + p) = G(n) for s ≤ n < 2s + p + t, it holds for all
//! n ≥ s: every split of a later heap has a part that is large enough to lose p and keep its value.

use marbles::Period;
use marbles::internals::proof::repeat::find_period;

/// The least start and period, if these values of the heaps from 0 prove one.
pub(super) fn prove(values: &[u16], largest_take: usize) -> Option<Period> {
    // The theorem reads the values below 2(s + p) + t. So all those from this heap on must recur.
    let half = values.len().checked_sub(largest_take)? / 2;
    let Period { start, length } = find_period(values.get(1..)?, values.len() - half, 1)?;
    let holds_for_empty = start == 0 && values[0] == values[length as usize];
    Some(Period { start: if holds_for_empty { 0 } else { start + 1 }, length })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_needs_exactly_the_values_that_the_theorem_reads() {
        let values = Vec::from_iter((0..99).map(|n| if n < 20 { 9 + n } else { n % 7 }));
        let needed = 2 * (20 + 7) + 3;
        assert_eq!(prove(&values[..needed - 1], 3), None);
        assert_eq!(prove(&values[..needed], 3), Some(Period { start: 20, length: 7 }));
    }
}
