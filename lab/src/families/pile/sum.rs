//! The takes that leave a given Grundy value, which is what a sum asks of its parts.

use super::{Pile, Sequence, Solver};
use crate::support::Refusal;

impl Solver {
    /// The takes that leave the Grundy value `target`, which may be above the pile's own.
    pub(super) fn takes_to(&mut self, pile: &Pile, target: u64) -> Result<Vec<u64>, Refusal> {
        if let Some((unlisted, search)) = self.unlisted(Some(&pile.size))? {
            return unlisted.takes_to(pile, Sequence::Grundy, target, search);
        }
        if let Some(range) = self.plain_range() {
            return self.takes_in(range.takes_to(&pile.size, target));
        }
        let (values, rules, meter) = self.values(pile.size.to_u64())?;
        let at = values.locate(&pile.size, meter)?;
        meter.spend(rules.takes().len().min(at as u64))?;
        let fitting =
            rules.takes().iter().enumerate().take_while(|&(_, take)| pile.size.is_at_least(take));
        let hits = |&(rank, take): &(usize, u64)| {
            pile.ban(rules) != Some(take) && values.get(at - take as usize, Some(rank)) == target
        };
        Ok(fitting.filter(hits).map(|(_, take)| take).collect())
    }
}
