//! Building Nim.

mod levels;
mod rule;
pub(super) mod starts;

use std::rc::Rc;

use levels::search;
use marbles::Outcome;
use rule::KnownCase;

use crate::engine::nim::{lowered, nim_sum};
use crate::engine::rule::by_rule_or_search;
use crate::engine::{Basis, Found, Listing, Player, Ruleset};
use crate::families::stacks::Statement;
use crate::families::stacks::boxes::{Visit, check_count, check_searched};
use crate::families::stacks::move_list::MoveList;
use crate::support::{Meter, Refusal, invalid};

/// Building Nim: the players take turns to put one token on any stack, until all are placed. Then
/// they play Nim on those stacks, and the turns go on alternating.
///
/// As a [`Ruleset`], its moves go on into the Nim. Bare stacks do not tell the two phases apart, so they are
/// taken to have been built: the Nim has begun only if they hold all the tokens.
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
        by_rule_or_search(self.known_outcome(stacks), meter, by_formula, |meter| {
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

    pub(super) fn known_outcome(self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let left = self.left(stacks).ok()?;
        let rule = KnownCase::of(self.tokens, stacks.len() as u64);
        if left == 0 {
            return Some((Outcome::win_if(nim_sum(stacks) != 0), Basis::Formula));
        }
        Some((Outcome::win_if(!rule.is_lost(self.tokens, left)?), rule.basis()))
    }

    pub(super) fn stated_rule(self, count: usize) -> Statement {
        KnownCase::of(self.tokens, count as u64).statement()
    }

    /// It searches all the positions within its tokens, whatever the height.
    pub(super) fn visit_cube(
        self,
        top: &[u64],
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        let mut ascending = vec![0; top.len()];
        let searched = search(&vec![0; top.len()], self.tokens, meter, |stacks, outcome| {
            if stacks[0] <= top[0] {
                ascending.iter_mut().zip(stacks.iter().rev()).for_each(|(to, &from)| *to = from);
                visit(&ascending, outcome);
            }
        });
        searched.map(drop)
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

impl BuildingPosition {
    pub(crate) fn options(&self) -> impl Iterator<Item = Vec<u64>> + use<> {
        let stacks = Rc::<[u64]>::from(&self.stacks[..]);
        let unplaced = self.unplaced;
        (0..stacks.len()).flat_map(move |place| {
            let (lowest, choices) =
                if unplaced > 0 { (stacks[place] + 1, 1) } else { (0, stacks[place]) };
            let stacks = Rc::clone(&stacks);
            (0..choices).map(move |choice| lowered(&stacks, (place, lowest + choice)))
        })
    }

    pub(crate) fn after(&self, stacks: Vec<u64>) -> Self {
        Self { stacks, unplaced: self.unplaced.saturating_sub(1) }
    }

    pub(crate) fn is_move(&self, next: &[u64]) -> bool {
        let mut changed = self.stacks.iter().zip(next).filter(|(from, to)| from != to);
        let is_step =
            |(&from, &to): (&u64, &u64)| if self.unplaced > 0 { to == from + 1 } else { to < from };
        self.stacks.len() == next.len()
            && changed.next().is_some_and(is_step)
            && changed.next().is_none()
    }

    /// What the stacks do not show.
    pub(crate) fn phase(&self) -> String {
        match self.unplaced {
            0 => "Nim: lower one stack".into(),
            left => format!("{left} left to place"),
        }
    }

    /// Under normal play. It is none once the Nim has begun.
    pub(super) fn winning_placements(
        &self,
        listing: Listing,
        meter: &mut Meter,
    ) -> Option<Found<Vec<Vec<u64>>>> {
        let Self { stacks, unplaced } = self;
        let game = Building { tokens: stacks.iter().sum::<u64>() + unplaced };
        let found = (*unplaced > 0).then(|| game.winning_places(stacks, *unplaced, meter))?;
        Some(found.and_then(|(mut places, basis)| {
            if listing == Listing::OneMove {
                let tallest = places
                    .iter()
                    .rev()
                    .max_by_key(|&&place| (basis == Basis::Search).then_some(stacks[place]));
                places = tallest.into_iter().copied().collect();
            }
            let moves = places.into_iter().map(|place| raised(stacks, place));
            Ok((MoveList::filtered(moves, meter, |_| true)?, basis))
        }))
    }
}

impl Ruleset for Building {
    type Position = BuildingPosition;
    /// The heights after the move.
    type Move = Vec<u64>;

    fn moves(&self, position: &BuildingPosition, _: Player) -> impl Iterator<Item = Vec<u64>> {
        position.options()
    }

    fn after(&self, position: &BuildingPosition, _: Player, next: &Vec<u64>) -> BuildingPosition {
        position.after(next.clone())
    }

    fn is_legal(&self, position: &BuildingPosition, _: Player, next: &Vec<u64>) -> bool {
        position.is_move(next)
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
