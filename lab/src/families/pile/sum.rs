//! The takes that leave a given Grundy value, which is what a sum asks of its parts.

use super::{Pile, Sequence, Solver};
use crate::engine::Solve;
use crate::support::Refusal;

impl Solver {
    /// Asks the same game under normal play, if it is a subtraction game. Those are tame, by Ferguson's theorem.
    pub(super) fn if_tame<T>(
        &mut self,
        question: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let (rules, meter) = self.search.parts();
        if !rules.is_set() || meter.budget.is_search_only {
            return Ok(None);
        }
        let normal = self
            .normal
            .get_or_insert_with(|| Self::new(rules.clone().normal(), meter.budget).into());
        normal.borrowing(meter, question).map(Some)
    }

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
