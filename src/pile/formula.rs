//! What is known of the takes 1 to K without a search.

use super::Rules;
use crate::lookup::{Game, Period};
use crate::search::Natural;

/// The takes 1 to K with no ban. Any take can be answered so that the two add up to K + 1.
#[derive(Clone, Copy)]
pub(super) struct PlainRange {
    round: u64,
    misere: bool,
}

impl PlainRange {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        rules
            .is_plain_range()
            .then(|| Self { round: rules.takes().largest() + 1, misere: rules.is_misere() })
    }

    /// How far the pile is above a lost one. Under normal play this is its Grundy value.
    pub(super) fn excess(self, pile: &Natural) -> u64 {
        (pile.remainder(self.round) + self.round - u64::from(self.misere)) % self.round
    }

    pub(super) fn next_lost(self, pile: u64) -> u64 {
        pile + (self.round - self.excess(&pile.into())) % self.round
    }

    /// The take that leaves the excess `target`.
    pub(super) fn take_to(self, pile: &Natural, target: u64) -> Option<u64> {
        let take =
            (target < self.round).then(|| (self.excess(pile) + self.round - target) % self.round);
        take.filter(|&take| take > 0 && pile.is_at_least(take))
    }

    /// Each round is two takes. Under misère the loser then takes the last one.
    pub(super) fn remoteness(self, pile: u64) -> u64 {
        let Some(rest) = pile.checked_sub(self.misere.into()) else { return 0 };
        2 * (rest / self.round) + u64::from(rest % self.round > 0) + u64::from(self.misere)
    }

    /// The period of outcomes and of Grundy values.
    pub(super) fn period(self) -> Period {
        Period { start: 0, length: self.round }
    }

    pub(super) fn period_of_moves(self) -> Period {
        // Under misère the empty pile is won like pile K + 1, but without a take.
        Period { start: self.misere.into(), length: self.round }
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
    let length = rules.takes().largest() + 1;
    let applies = rules.game() == Some(Game::Marbles) && length.trailing_zeros().is_multiple_of(2);
    applies.then_some(Period { start: 0, length })
}
