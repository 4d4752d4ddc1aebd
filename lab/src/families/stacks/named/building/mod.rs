//! Building Nim.

mod levels;
mod rule;
pub(super) mod starts;

use levels::search;
use marbles::Outcome;
use rule::KnownCase;

use super::boxes::{Visit, check_count, check_searched};
use super::game::{MoveList, searched_moves};
use super::{Answer, OnStacks, StackGame, Statement};
use crate::engine::nim::{nim_moves, nim_sum};
use crate::engine::rule::by_rule_or_search;
use crate::engine::{Basis, Player, Ruleset};
use crate::support::{Meter, Refusal, invalid};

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

    /// Who wins the empty start, by search.
    pub(crate) fn search_start(self, count: usize, meter: &mut Meter) -> Result<Outcome, Refusal> {
        search(&vec![0; count], self.tokens, meter, |_, _| {})
    }

    /// The winning placements, each as the place of its stack.
    fn winning_places(
        self,
        stacks: &[u64],
        left: u64,
        meter: &mut Meter,
    ) -> Result<(Vec<usize>, Basis), Refusal> {
        // Wherever a formula gives a win, all placements are as good as each other.
        let by_formula = |outcome: Outcome, _: &mut Meter| {
            Ok(if outcome.is_win() { (0..stacks.len()).collect() } else { Vec::new() })
        };
        by_rule_or_search(self.formula(stacks), meter, by_formula, |meter| {
            self.searched_places(stacks, left, meter)
        })
    }

    fn searched_places(
        self,
        stacks: &[u64],
        left: u64,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Refusal> {
        let mut sorted = stacks.to_vec();
        sorted.sort_unstable();
        sorted.reverse();
        let placed = self.tokens - left;
        let mut heights = Vec::new();
        search(stacks, left, meter, |position, outcome| {
            if !outcome.is_win() && position.iter().sum::<u64>() == placed + 1 {
                heights.extend(
                    sorted
                        .iter()
                        .zip(position)
                        .find(|(from, to)| from != to)
                        .map(|(&from, _)| from),
                );
            }
        })?;
        Ok((0..stacks.len()).filter(|&place| heights.contains(&stacks[place])).collect())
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

fn raised(stacks: &[u64], place: usize) -> Vec<u64> {
    let mut option = stacks.to_vec();
    option[place] += 1;
    option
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

    fn is_legal(&self, position: &BuildingPosition, _: Player, next: &Vec<u64>) -> bool {
        let mut changed = position.stacks.iter().zip(next).filter(|(from, to)| from != to);
        let is_step = |(&from, &to): (&u64, &u64)| {
            if position.unplaced > 0 { to == from + 1 } else { to < from }
        };
        position.stacks.len() == next.len()
            && changed.next().is_some_and(is_step)
            && changed.next().is_none()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn canonical(&self, mut position: BuildingPosition) -> BuildingPosition {
        position.stacks.sort_unstable();
        position
    }

    fn heap_bytes(&self, position: &BuildingPosition) -> usize {
        16 + size_of_val(&position.stacks[..])
    }

    fn check(&self, position: &BuildingPosition, _: Player) -> Result<u64, Refusal> {
        check_searched(position.stacks.len()).map(|()| 0)
    }
}

impl AsRef<[u64]> for BuildingPosition {
    fn as_ref(&self) -> &[u64] {
        &self.stacks
    }
}

impl OnStacks for Building {
    fn notation(&self) -> String {
        format!("building:{}", self.tokens)
    }

    fn is_nim(&self, position: &BuildingPosition) -> bool {
        position.unplaced == 0
    }

    fn in_words(&self) -> String {
        format!(
            "Building Nim: add one token a turn until the stacks hold {}, then play Nim.",
            self.tokens
        )
    }

    fn start(&self, stacks: &[u64]) -> Result<BuildingPosition, Refusal> {
        self.position(stacks)
    }

    /// Stacks that the Nim has lowered are those of a game with fewer tokens.
    fn at(&self, position: &BuildingPosition) -> Self {
        Self { tokens: position.stacks.iter().sum::<u64>() + position.unplaced }
    }

    fn remark(position: &BuildingPosition) -> Option<String> {
        Some(match position.unplaced {
            0 => "Nim: lower one stack".into(),
            left => format!("{left} left to place"),
        })
    }
}

impl StackGame for Building {
    const IS_SYMMETRIC: bool = true;

    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        let places = if matches!(self.left(stacks), Ok(1..)) { stacks.len() } else { 0 };
        (0..places).map(|place| raised(stacks, place))
    }

    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let left = self.left(stacks).ok()?;
        let rule = KnownCase::of(self.tokens, stacks.len() as u64);
        if left == 0 {
            return Some((Outcome::win_if(nim_sum(stacks) != 0), Basis::Formula));
        }
        Some((Outcome::win_if(!rule.is_lost(self.tokens, left)?), rule.basis()))
    }

    fn solve_within(&self, stacks: &[u64], meter: &mut Meter) -> Result<Answer, Refusal> {
        let left = self.left(stacks)?;
        if left == 0 && meter.budget.is_search_only {
            let (moves, basis) = self.moves_within(stacks, meter)?;
            return Ok(Answer::new(moves.into_iter().next(), basis));
        }
        if left == 0 {
            return Ok(Answer::new(nim_moves(stacks).next(), Basis::Formula));
        }
        let (places, basis) = self.winning_places(stacks, left, meter)?;
        let tallest = places
            .into_iter()
            .rev()
            .max_by_key(|&place| (basis == Basis::Search).then_some(stacks[place]));
        Ok(Answer::new(tallest.map(|place| raised(stacks, place)), basis))
    }

    fn moves_within(
        &self,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Result<(Vec<Vec<u64>>, Basis), Refusal> {
        let left = self.left(stacks)?;
        if left == 0 && meter.budget.is_search_only {
            return searched_moves(self, stacks, meter);
        }
        if left == 0 {
            return Ok((MoveList::filtered(nim_moves(stacks), meter, |_| true)?, Basis::Formula));
        }
        let (places, basis) = self.winning_places(stacks, left, meter)?;
        let moves = places.into_iter().map(|place| raised(stacks, place));
        Ok((MoveList::filtered(moves, meter, |_| true)?, basis))
    }

    fn statement(&self, count: usize) -> Result<Option<Statement>, Refusal> {
        check_count(count).map(|()| Some(KnownCase::of(self.tokens, count as u64).statement()))
    }

    fn search_box_within(
        &self,
        count: usize,
        height: u64,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        check_count(count)?;
        let mut ascending = vec![0; count];
        search(&vec![0; count], self.tokens, meter, |stacks, outcome| {
            if stacks[0] <= height {
                ascending.iter_mut().zip(stacks.iter().rev()).for_each(|(to, &from)| *to = from);
                visit(&ascending, outcome);
            }
        })?;
        Ok(())
    }
}
