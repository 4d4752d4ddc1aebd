//! Nim as a new game on stacks, which leaves all that it can to the defaults of `StackGame`.

use marbles_lab::ask::OnStacks;
use marbles_lab::games::{Basis, Player, Ruleset, StackGame};
use marbles_lab::{Outcome, Refusal};

use crate::common::plain::positions;

#[derive(Clone)]
pub struct Toy<const IS_SYMMETRIC: bool> {
    /// Which positions its formula calls lost, rightly or not.
    pub claim: Option<fn(&[u64]) -> bool>,
    /// Whether it counts those, so that a check need not visit the won ones.
    pub counts: bool,
}

impl<const IS_SYMMETRIC: bool> Toy<IS_SYMMETRIC> {
    pub const PLAIN: Self = Self { claim: None, counts: false };
}

impl<const IS_SYMMETRIC: bool> Ruleset for Toy<IS_SYMMETRIC> {
    type Position = Vec<u64>;
    type Move = Vec<u64>;

    fn moves(&self, stacks: &Vec<u64>, _: Player) -> impl Iterator<Item = Vec<u64>> {
        self.options(stacks)
    }

    fn after(&self, _: &Vec<u64>, _: Player, next: &Vec<u64>) -> Vec<u64> {
        next.clone()
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl<const IS_SYMMETRIC: bool> OnStacks for Toy<IS_SYMMETRIC> {
    fn notation(&self) -> String {
        "toy".into()
    }

    fn in_words(&self) -> String {
        "Lower one stack.".into()
    }

    fn start(&self, stacks: &[u64]) -> Result<Vec<u64>, Refusal> {
        Ok(stacks.into())
    }

    fn count_by_formula(&self, top: &[u64]) -> Option<[u64; 2]> {
        let (claim, all) = (self.claim.filter(|_| self.counts)?, positions(top));
        Some([all.len(), all.iter().filter(|stacks| claim(stacks)).count()].map(|n| n as u64))
    }
}

impl<const IS_SYMMETRIC: bool> StackGame for Toy<IS_SYMMETRIC> {
    const IS_SYMMETRIC: bool = IS_SYMMETRIC;

    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        (0..stacks.len()).flat_map(move |at| {
            (0..stacks[at]).map(move |left| [&stacks[..at], &[left], &stacks[at + 1..]].concat())
        })
    }

    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        Some((if self.claim?(stacks) { Outcome::Loss } else { Outcome::Win }, Basis::Fitted))
    }
}
