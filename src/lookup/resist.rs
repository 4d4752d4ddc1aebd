//! What to take from a lost pile: the take that gives the opponent the best chance to go wrong.

/// How many takes are weighed. A game may have a million.
const CANDIDATES: usize = 32;

/// The opponent's choices after a take.
#[derive(Clone, Copy)]
pub(crate) struct Replies {
    pub(crate) winning: u64,
    pub(crate) legal: u64,
}

impl Replies {
    /// The share that wins, as a fraction. An opponent who wins by being stuck cannot go wrong at
    /// all, which counts as worse than any share.
    fn share(self) -> (u128, u128) {
        if self.legal == 0 { (2, 1) } else { (self.winning.into(), self.legal.into()) }
    }
}

/// The take, among the first few, that leaves the smallest share of winning replies.
pub(crate) fn most_stubborn<E>(
    takes: impl Iterator<Item = u64>,
    mut replies: impl FnMut(u64) -> Result<Replies, E>,
) -> Result<Option<u64>, E> {
    let mut best = None;
    for take in takes.take(CANDIDATES) {
        let share = replies(take)?.share();
        if best.is_none_or(|(_, (part, whole))| share.0 * whole < part * share.1) {
            best = Some((take, share));
        }
    }
    Ok(best.map(|(take, _)| take))
}
