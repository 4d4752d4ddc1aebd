//! What to take from a lost pile: the take that gives the opponent the best chance to go wrong.

/// How many of the first legal takes are weighed. A game may have a million.
pub const CANDIDATES: usize = 32;

/// Among the takes weighed so far, the first that leaves the smallest share of winning replies.
pub struct Resistance {
    /// It is none until a take has been weighed.
    pub take: Option<u64>,
    /// That share, as a fraction.
    share: (u128, u128),
}

impl Resistance {
    /// Before any take has been weighed.
    pub const NONE: Self = Self { take: None, share: (1, 0) };

    /// Weighs a take after which the opponent has that many winning and legal replies.
    pub const fn weigh(&mut self, take: u64, winning: u64, legal: u64) {
        // An opponent who wins by being stuck cannot go wrong, which is worse than any share.
        let share = if legal == 0 { (2, 1) } else { (winning as u128, legal as u128) };
        if share.0 * self.share.1 < self.share.0 * share.1 {
            *self = Self { take: Some(take), share };
        }
    }
}
