//! Several piles at once, by the Sprague–Grundy theorem.

use marbles::Outcome;

use super::{Pile, Sequence, Solver};
use crate::engine::Solve;
use crate::support::{Needs, Refusal};

/// The answer for several piles, of which a turn changes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sum {
    /// Who wins.
    pub outcome: Outcome,
    /// The xor of the piles' Grundy values.
    pub grundy: u64,
    /// Every winning move, by pile and then by take.
    pub moves: Vec<SumMove>,
}

/// A take from one of several piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SumMove {
    /// The pile's index, from 0.
    pub pile: usize,
    /// The amount.
    pub take: u64,
}

impl Solver {
    /// Solves several piles. Under no-repeat each pile keeps its own ban.
    pub fn sum(&mut self, piles: &[Pile]) -> Result<Sum, Refusal> {
        self.ask(|it| it.add_up(piles))
    }

    fn add_up(&mut self, piles: &[Pile]) -> Result<Sum, Refusal> {
        self.search.require_grundy_values()?;
        let values = piles.iter().map(|pile| self.grundy(pile)).collect::<Result<Vec<_>, _>>()?;
        let grundy = values.iter().fold(0, |sum, value| sum ^ value);
        let mut moves = Vec::new();
        for (index, (pile, value)) in piles.iter().zip(values).enumerate() {
            let takes = self.takes_to(pile, value ^ grundy)?;
            self.meter().admit(Needs::at_least(0, 64 * (moves.len() + takes.len()) as u64))?;
            moves.extend(takes.into_iter().map(|take| SumMove { pile: index, take }));
        }
        Ok(Sum { outcome: Outcome::win_if(grundy != 0), grundy, moves })
    }

    /// The takes that leave the Grundy value `target`, which may be above the pile's own.
    pub(super) fn takes_to(&mut self, pile: &Pile, target: u64) -> Result<Vec<u64>, Refusal> {
        if let Some((unlisted, search)) = self.unlisted(Some(&pile.size))? {
            return unlisted.takes_to(&pile.clone().into(), Sequence::Grundy, target, search);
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
