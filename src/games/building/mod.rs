//! Building Nim.

mod levels;

use alloc::vec;
use alloc::vec::Vec;

use levels::search;

use super::nim::{nim_move, nim_sum};
use super::stacks::{check_count, sealed::Sealed};
use super::{Answer, Basis, Player, Ruleset, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Limit, Refusal, invalid};

/// Building Nim: the players take turns to put one token on any stack, until all are placed. Then
/// they play Nim on those stacks, and the turns go on alternating.
///
/// As a [`Ruleset`], its moves go on into the Nim. A [`StackGame`] sees only the stacks, which do not
/// tell the two phases apart. So there the options are the placements, and once all tokens are
/// placed the answer is that of Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    /// The number of tokens, those already on the stacks included.
    pub tokens: u64,
}

/// A position of Building Nim, in either phase.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BuildingPosition {
    /// The heights of the stacks.
    pub stacks: Vec<u64>,
    /// The tokens that are not placed yet. The Nim begins when there are none.
    pub unplaced: u64,
}

impl Building {
    /// The position in which these stacks have been built.
    ///
    /// # Errors
    /// If there is no stack, or the stacks hold more than all the tokens.
    pub fn position(self, stacks: &[u64]) -> Result<BuildingPosition, Refusal> {
        Ok(BuildingPosition { stacks: stacks.to_vec(), unplaced: self.left(stacks)? })
    }

    /// The tokens that are not placed yet.
    fn left(self, stacks: &[u64]) -> Result<u64, Refusal> {
        check_count(stacks.len())?;
        let placed: u128 = stacks.iter().map(|&stack| u128::from(stack)).sum();
        match u128::from(self.tokens).checked_sub(placed) {
            Some(left) => Ok(left as u64),
            None => {
                invalid!(
                    Illegal,
                    "the stacks hold {placed} tokens; at most T = {} are allowed",
                    self.tokens
                )
            }
        }
    }
}

impl Ruleset for Building {
    type Position = BuildingPosition;
    /// The heights after the move.
    type Move = Vec<u64>;

    fn moves(&self, position: &BuildingPosition, _: Player) -> impl Iterator<Item = Vec<u64>> {
        let BuildingPosition { stacks, unplaced } = position;
        stacks.iter().enumerate().flat_map(move |(place, &height)| {
            let (lowest, choices) = if *unplaced > 0 { (height + 1, 1) } else { (0, height) };
            (0..choices).map(move |choice| {
                let mut next = stacks.clone();
                next[place] = lowest + choice;
                next
            })
        })
    }

    fn after(&self, position: &BuildingPosition, _: Player, next: &Vec<u64>) -> BuildingPosition {
        BuildingPosition { stacks: next.clone(), unplaced: position.unplaced.saturating_sub(1) }
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn heap_bytes(&self, position: &BuildingPosition) -> usize {
        16 + size_of_val(&position.stacks[..])
    }
}

impl Sealed for Building {}

impl StackGame for Building {
    const IS_SYMMETRIC: bool = true;

    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        let places = if matches!(self.left(stacks), Ok(1..)) { stacks.len() } else { 0 };
        (0..places).map(|place| {
            let mut option = stacks.to_vec();
            option[place] += 1;
            option
        })
    }

    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let (tokens, left, count) = (self.tokens, self.left(stacks).ok()?, stacks.len() as u64);
        let wins = match count {
            _ if left == 0 => nim_sum(stacks) != 0,
            // The xor cannot end as 0, so whoever opens the Nim wins, whatever is placed.
            _ if tokens % 2 == 1 || count == 1 => left % 2 == 0,
            _ if left < tokens => return None,
            _ if count % 2 == 0 => false,
            3 => !(u128::from(tokens) + 2).is_power_of_two(),
            5 => tokens > 8,
            _ if tokens <= count + 3 => false,
            _ => return Some((Outcome::Win, Basis::Conjecture)),
        };
        Some((Outcome::win_if(wins), Basis::Formula))
    }

    fn solve(&self, stacks: &[u64], budget: Budget) -> Result<Answer, Refusal> {
        let left = self.left(stacks)?;
        if left == 0 {
            return Ok(Answer::new(nim_move(stacks), Basis::Formula));
        }
        // Wherever a formula gives a win, all placements are as good as each other.
        let by_formula = |(outcome, basis): (Outcome, _)| {
            Answer::new(self.options(stacks).next().filter(|_| outcome.is_win()), basis)
        };
        let known = self.formula(stacks);
        if let Some(known @ (_, Basis::Formula)) = known {
            return Ok(by_formula(known));
        }
        match search(stacks, left, budget, |_, _| {}) {
            Ok(height) => {
                let raised =
                    height.and_then(|height| stacks.iter().position(|&stack| stack == height));
                Ok(Answer::new(
                    raised.and_then(|place| self.options(stacks).nth(place)),
                    Basis::Search,
                ))
            }
            Err(Refusal::Unknown(unknown)) if unknown.limit == Limit::Cancelled => {
                Err(Refusal::Unknown(unknown))
            }
            Err(refusal) => known.map(by_formula).ok_or(refusal),
        }
    }

    fn search_box(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal> {
        check_count(count)?;
        let mut ascending = vec![0; count];
        search(&vec![0; count], self.tokens, budget, |stacks, outcome| {
            if stacks[0] <= height {
                ascending.iter_mut().zip(stacks.iter().rev()).for_each(|(to, &from)| *to = from);
                visit(&ascending, outcome);
            }
        })?;
        Ok(())
    }
}
