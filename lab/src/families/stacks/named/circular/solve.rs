//! The winning moves of Circular Nim, and the counts of a box, by its formulas.

use std::ops::ControlFlow::{self, Break, Continue};

use super::game::LostWhen;
use super::{Circular, columns, count};
use crate::engine::nim::nim_moves;
use crate::engine::{Found, Listing};
use crate::families::stacks::boxes::{is_cube, size};
use crate::families::stacks::move_list::MoveList;
use crate::support::Meter;

/// About what it takes to build one more move from a formula.
const STEPS_PER_MOVE: u64 = 500;

impl Circular {
    /// Visits the winning moves from a position that the rule calls won.
    fn moves_by_rule<B>(
        self,
        stacks: &[u64],
        mut visit: impl FnMut(Vec<u64>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let count = stacks.len();
        match self.rule(count) {
            Some(LostWhen::Nim) => nim_moves(stacks).try_for_each(visit),
            Some(LostWhen::AllEmpty) => visit(vec![0; count]),
            Some(LostWhen::AllEqual) => {
                visit(vec![stacks.iter().copied().fold(u64::MAX, u64::min); count])
            }
            Some(LostWhen::Readings(formula)) => {
                columns::winning_moves(formula, stacks, self.window, visit)
            }
            None => Continue(()),
        }
    }

    /// It is none if the game has no formula.
    pub(crate) fn moves_by_formula(
        self,
        stacks: &[u64],
        listing: Listing,
        meter: &mut Meter,
    ) -> Option<Found<Vec<Vec<u64>>>> {
        let (outcome, basis) = self.known_outcome(stacks)?;
        if !outcome.is_win() {
            return Some(Ok((Vec::new(), basis)));
        }
        if listing == Listing::OneMove {
            return Some(Ok((
                self.moves_by_rule(stacks, Break).break_value().into_iter().collect(),
                basis,
            )));
        }
        let mut list = MoveList::new(meter);
        let visit = |next| {
            meter.spend(STEPS_PER_MOVE).and_then(|()| list.push(next)).map_or_else(Break, Continue)
        };
        let stopped = self.moves_by_rule(stacks, visit).break_value();
        Some(list.finish(stopped.map_or(Ok(()), Err)).map(|moves| (moves, basis)))
    }

    pub(crate) fn count_by_formula(self, top: &[u64]) -> Option<[u64; 2]> {
        match self.rule(top.len()) {
            None => Some([0, 0]),
            Some(LostWhen::Readings(formula)) if is_cube(top) => {
                Some([size(top), count::count_lost(formula, top.len(), top[0])])
            }
            _ => None,
        }
    }
}
