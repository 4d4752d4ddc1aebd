//! What is known of a range of takes without a search.

use std::ops::RangeInclusive;

use marbles::{Game, Period};

use super::Rules;
use crate::support::Natural;

/// The takes A to B with no ban. Any take can be answered so that the two add up to A + B.
#[derive(Clone, Copy)]
pub(super) struct PlainRange {
    least: u64,
    most: u64,
    /// Under misère all is as under normal play, with the pile A smaller.
    shift: u64,
}

impl PlainRange {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let (least, most) = rules.plain_range()?;
        Some(Self { least, most, shift: if rules.is_misere() { least } else { 0 } })
    }

    fn round(self) -> u128 {
        u128::from(self.least) + u128::from(self.most)
    }

    /// How far the pile is into its round.
    fn excess(self, pile: &Natural) -> u128 {
        let remainder = match (u64::try_from(self.round()), &pile.0) {
            (Ok(round), _) => pile.remainder(round).into(),
            (_, pile) => (pile % self.round()).try_into().unwrap_or(0),
        };
        (remainder + self.round() - u128::from(self.shift)) % self.round()
    }

    /// It is 0 for a lost pile. Under normal play it is the Grundy value.
    pub(super) fn value(self, pile: &Natural) -> u64 {
        (self.excess(pile) / u128::from(self.least)) as u64
    }

    pub(super) fn next_lost(self, pile: u64) -> u64 {
        let excess = self.excess(&pile.into());
        if excess < self.least.into() {
            pile
        } else {
            pile.saturating_add((self.round() - excess) as u64)
        }
    }

    /// The takes that leave this value, within the round and then in the one before.
    pub(super) fn takes_to(self, pile: &Natural, value: u64) -> [RangeInclusive<u64>; 2] {
        let least = i128::from(self.least);
        let round = self.round() as i128;
        let first = i128::from(value).saturating_mul(least).min(round);
        let most = pile.to_u64().unwrap_or(u64::MAX).min(self.most);
        [0, round].map(|before| {
            let from = self.excess(pile) as i128 + before;
            let (low, high) =
                ((from + 1 - round.min(first + least)).max(least), (from - first).min(most.into()));
            if low <= high { low as u64..=high as u64 } else { RangeInclusive::new(1, 0) }
        })
    }

    /// Each round is two takes. Under misère the loser then takes once more.
    pub(super) fn remoteness(self, pile: u64) -> u64 {
        let Some(rest) = pile.checked_sub(self.shift) else { return 0 };
        let rounds = (u128::from(rest) / self.round()) as u64;
        2 * rounds + u64::from(self.value(&pile.into()) > 0) + u64::from(self.shift > 0)
    }

    /// The start and the period. Under misère the piles below A are won without a take.
    pub(super) fn period(self, is_of_moves: bool) -> (u64, Natural) {
        (if is_of_moves { self.shift } else { 0 }, Natural(self.round().into()))
    }
}

/// The main game's outcome period, if m = K + 1 has an even number of factors 2.
///
/// The lost piles are then the multiples of m, by induction from one multiple to the next:
///
/// 1. From a multiple, any take t but m/2 is answered by m − t, which reaches the multiple below.
/// 2. A pile of r mod m is won by the take r. Call r *fragile* if no other take wins.
/// 3. Another take t wins only if it leaves a fragile t, so it is r/2 or (m + r)/2.
/// 4. So an odd r is fragile. An even r is fragile exactly if its halves are not, and they have one
///    factor 2 fewer.
/// 5. m/2 has an odd number of factors 2, so it is not fragile. The take m/2 therefore loses too.
pub(super) fn period_of_multiples(rules: &Rules) -> Option<Period> {
    let length = rules.takes().largest().checked_add(1)?;
    let applies = rules.game() == Some(Game::Marbles) && length.trailing_zeros().is_multiple_of(2);
    applies.then_some(Period { start: 0, length })
}
