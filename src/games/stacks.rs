//! What the games on several stacks have in common.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::Basis;
use crate::lookup::Outcome;
use crate::search::{Budget, Natural, Needs, Refusal, invalid};

/// The most stacks in a position.
const MAX_STACKS: usize = 10_000;

/// A game whose position is a list of stack heights, under normal play.
///
/// This trait holds the formulas and fast searches of three games. Their rules are also a
/// [`Ruleset`](super::Ruleset), which is the trait to implement for a game of your own.
///
/// ```
/// use marbles::Budget;
/// use marbles::games::{Circular, StackGame};
///
/// let answer = Circular { window: 2 }.solve(&[3, 5, 4, 2], Budget::default())?;
/// assert_eq!(answer.winning_move, Some(vec![3, 2, 3, 2]));
/// # Ok::<(), marbles::Refusal>(())
/// ```
///
/// # Errors
/// [`Refusal::Invalid`] if the game cannot be played on that many stacks, or on those heights.
/// [`Refusal::Unknown`] if a search would pass the budget, which is decided before it begins.
pub trait StackGame: sealed::Sealed {
    /// Whether the order of the stacks plays no part.
    const IS_SYMMETRIC: bool;

    /// The positions that one move can reach. Some may come more than once.
    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>>;

    /// The outcome, where it is known without a search.
    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)>;

    /// The outcome and a winning move, by formula if there is one and otherwise by search.
    fn solve(&self, stacks: &[u64], budget: Budget) -> Result<Answer, Refusal>;

    /// Solves by search every position of `count` stacks that are at most `height`.
    ///
    /// Of a symmetric game it visits only the positions in ascending order. Building Nim has
    /// only those within its tokens, and searches all of them whatever the height.
    fn search_box(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal>;

    /// Like [`search_box`](Self::search_box), and counts what it visits.
    fn census(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<Census, Refusal> {
        // Counting the orders of a position is quadratic in the number of stacks.
        let share = if Self::IS_SYMMETRIC { 1 + count as u64 / 32 } else { 1 };
        let budget = budget.with_steps(budget.steps / share);
        let (mut positions, mut lost, mut ordered) = (0, 0, BigUint::ZERO);
        self.search_box(count, height, budget, |stacks, outcome| {
            positions += 1;
            if !outcome.is_win() {
                lost += 1;
                if Self::IS_SYMMETRIC { ordered += orders(stacks) } else { ordered += 1_u8 }
            }
            visit(stacks, outcome);
        })
        .map_err(|refusal| {
            refusal.map_needs(|needs| {
                Some(Needs { steps: needs?.steps.checked_mul(share)?, ..needs? })
            })
        })?;
        Ok(Census { positions, lost, lost_in_any_order: Natural(ordered) })
    }
}

/// Only this crate implements the trait, so that it can gain methods.
pub(super) mod sealed {
    pub trait Sealed {}
}

/// The solution of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Who wins.
    pub outcome: Outcome,
    /// The stacks after a winning move, in the order given. It is there exactly for a win.
    pub winning_move: Option<Vec<u64>>,
    /// What the answer rests on.
    pub basis: Basis,
}

impl Answer {
    pub(super) fn new(winning_move: Option<Vec<u64>>, basis: Basis) -> Self {
        Self { outcome: Outcome::win_if(winning_move.is_some()), winning_move, basis }
    }
}

/// The counts of a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The positions that were visited.
    pub positions: u64,
    /// The lost ones among them.
    pub lost: u64,
    /// The lost positions when each order of the stacks counts.
    pub lost_in_any_order: Natural,
}

/// The number of distinct orders of sorted stacks: a multinomial coefficient.
fn orders(sorted: &[u64]) -> BigUint {
    let ranks = sorted.chunk_by(u64::eq).flat_map(|equal| 1..=equal.len());
    ranks.zip(1_usize..).fold(BigUint::from(1_u8), |orders, (rank, placed)| orders * placed / rank)
}

pub(super) fn check_count(count: usize) -> Result<(), Refusal> {
    if !(1..=MAX_STACKS).contains(&count) {
        invalid!(OutOfRange, "there are {count} stacks; from 1 to {MAX_STACKS} are allowed");
    }
    Ok(())
}

/// Implements [`Ruleset`](super::Ruleset) for a game that its `options` describe in full.
macro_rules! ruleset_of_options {
    ($game:ty) => {
        impl $crate::games::Ruleset for $game {
            /// The heights of the stacks.
            type Position = Vec<u64>;
            /// The heights after the move.
            type Move = Vec<u64>;

            fn moves(
                &self,
                stacks: &Vec<u64>,
                _: $crate::games::Player,
            ) -> impl Iterator<Item = Vec<u64>> {
                self.options(stacks)
            }

            fn after(&self, _: &Vec<u64>, _: $crate::games::Player, next: &Vec<u64>) -> Vec<u64> {
                next.clone()
            }

            fn is_impartial(&self) -> bool {
                true
            }

            fn heap_bytes(&self, stacks: &Vec<u64>) -> usize {
                16 + size_of_val(&stacks[..])
            }
        }
    };
}
pub(super) use ruleset_of_options;
