//! Chooses how to solve a position of Circular Nim.

use std::iter::successors;
use std::ops::ControlFlow::{self, Break, Continue};

use marbles::Outcome;

use super::game::LostWhen;
use super::shape::Shape;
use super::{Circular, columns, count, statement};
use crate::engine::Basis;
use crate::engine::nim::nim_moves;
use crate::families::stacks::boxes::{self, Measure, Table, Visit, check_count, is_cube};
use crate::families::stacks::game::{MoveList, ruleset_of_options};
use crate::families::stacks::{Answer, OnStacks, StackGame, Statement};
use crate::support::{Meter, Refusal, invalid};

/// About what it takes to build one more move from a formula.
const STEPS_PER_MOVE: u64 = 500;

impl Circular {
    fn check(self, count: usize) -> Result<(), Refusal> {
        check_count(count)?;
        if !(1..=count).contains(&self.window) {
            invalid!(
                OutOfRange,
                "the window is {}; it must be from 1 to the number of stacks, {count}",
                self.window
            );
        }
        Ok(())
    }

    /// Whether `next` lowers some stacks, all within one window.
    fn is_move(self, stacks: &[u64], next: &[u64]) -> bool {
        next.iter().zip(stacks).all(|(next, stack)| next <= stack)
            && self.is_one_window(stacks, next, 0..stacks.len())
    }

    /// Whether some of the stacks at these places differ, and one window holds all that do.
    fn is_one_window(
        self,
        stacks: &[u64],
        next: &[u64],
        places: impl Iterator<Item = usize>,
    ) -> bool {
        let mut changed = places.filter(|&place| stacks[place] != next[place]);
        let Some(first) = changed.next() else { return false };
        let gaps = changed
            .chain([first + stacks.len()])
            .scan(first, |last, place| Some(place - std::mem::replace(last, place)));
        gaps.max().is_some_and(|gap| stacks.len() - gap < self.window)
    }

    fn searched_moves(
        self,
        stacks: &[u64],
        is_misere: bool,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u64>>, Refusal> {
        let mut list = MoveList::new(meter);
        let mut listed = Ok(());
        // The search does not pay for empty stacks, and there may be thousands.
        let filled = Vec::from_iter((0..stacks.len()).filter(|&place| stacks[place] > 0));
        Shape::new(stacks, self.window, false)?.visit_lost(is_misere, meter, &mut |next| {
            if self.is_one_window(stacks, next, filled.iter().copied()) {
                listed = listed.and_then(|()| list.push(next.to_vec()));
            }
        })?;
        list.finish(listed)
    }

    /// The search finds only the lost positions. Those between them are the won ones.
    fn visit_all(
        self,
        top: &[u64],
        is_misere: bool,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        let shape = Shape::new(top, self.window, true)?;
        meter.admit(shape.needs(boxes::size(top).saturating_mul(top.len() as u64).div_ceil(2))?)?;
        let mut stacks = vec![0; top.len()];
        let mut goes_on = true;
        let mut visit_up_to = |lost: &[u64]| {
            let mut is_won = true;
            while goes_on && is_won {
                is_won = stacks != lost;
                visit(&stacks, Outcome::win_if(is_won));
                goes_on = boxes::advance(&mut stacks, top);
            }
        };
        shape.visit_lost(is_misere, meter, &mut visit_up_to)?;
        visit_up_to(&[]);
        Ok(())
    }

    /// The least of the readings.
    fn least_alike(self, mut stacks: Vec<u64>) -> Vec<u64> {
        let mut mirrored = Vec::from_iter(stacks.iter().rev().copied());
        turn_to_least(&mut stacks);
        turn_to_least(&mut mirrored);
        stacks.min(mirrored)
    }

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
                columns::winning_moves(&formula, stacks, self.window, visit)
            }
            None => Continue(()),
        }
    }
}

/// Takes linear time: a start that loses a comparison rules out all the starts that it passed.
fn turn_to_least(ring: &mut [u64]) {
    let count = ring.len();
    let mut starts = [0, 1];
    let mut agreed = 0;
    let wrapped = |place: usize| if place < count { place } else { place - count };
    while starts[0].max(starts[1]).max(agreed) < count {
        let [first, second] = starts.map(|start| ring[wrapped(start + agreed)]);
        agreed += 1;
        if first != second {
            let loser = usize::from(first < second);
            starts[loser] += std::mem::take(&mut agreed);
            starts[loser] += usize::from(starts[0] == starts[1]);
        }
    }
    ring.rotate_left(starts[0].min(starts[1]));
}

ruleset_of_options!(Circular);

impl OnStacks for Circular {
    const IS_ON_CIRCLE: bool = true;

    fn notation(&self) -> String {
        format!("circular:{}", self.window)
    }

    fn is_nim(&self, _: &Vec<u64>) -> bool {
        self.window == 1
    }

    fn in_words(&self) -> String {
        format!(
            "Circular Nim: lower any of the stacks in a window of {} on the circle.",
            self.window
        )
    }

    fn start(&self, stacks: &[u64]) -> Result<Vec<u64>, Refusal> {
        self.check(stacks.len()).map(|()| stacks.into())
    }

    fn family_of(&self, stacks: &[u64]) -> Option<u8> {
        self.family(stacks)
    }

    fn table(
        &self,
        top: &[u64],
        measure: Measure,
        is_misere: bool,
        meter: &mut Meter,
    ) -> Option<Result<Table, Refusal>> {
        let shape = Shape::new(top, self.window, false);
        Some(shape.and_then(|shape| shape.table(measure, is_misere, meter)))
    }

    fn visit_box(
        &self,
        top: &[u64],
        is_misere: bool,
        wants_wins: bool,
        meter: &mut Meter,
        visit: Visit,
    ) -> Option<Result<(), Refusal>> {
        if wants_wins {
            return Some(self.visit_all(top, is_misere, meter, visit));
        }
        let shape = Shape::new(top, self.window, true);
        Some(shape.and_then(|shape| {
            shape.visit_lost(is_misere, meter, &mut |lost| visit(lost, Outcome::Loss))
        }))
    }

    fn misere_moves(
        &self,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Option<Result<Vec<Vec<u64>>, Refusal>> {
        Some(self.searched_moves(stacks, true, meter))
    }

    fn count_by_formula(&self, top: &[u64]) -> Option<[u64; 2]> {
        match self.rule(top.len()) {
            None => Some([0, 0]),
            Some(LostWhen::Readings(formula)) if is_cube(top) => {
                Some([boxes::size(top), count::count_lost(&formula, top.len(), top[0])])
            }
            _ => None,
        }
    }
}

impl StackGame for Circular {
    const IS_SYMMETRIC: bool = false;

    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        // A window that starts at an empty stack offers nothing that the next one does not.
        (0..stacks.len()).filter(|&start| stacks[start] > 0).flat_map(move |start| {
            // The window's stacks count down like the wheels of an odometer.
            let count_down = move |option: &Vec<u64>| {
                let mut next = option.clone();
                for place in
                    (start..start + self.window.min(stacks.len())).map(|place| place % stacks.len())
                {
                    if next[place] > 0 {
                        next[place] -= 1;
                        return Some(next);
                    }
                    next[place] = stacks[place];
                }
                None
            };
            successors(Some(stacks.to_vec()), count_down).skip(1)
        })
    }

    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        self.known_outcome(stacks)
    }

    fn solve_within(&self, stacks: &[u64], meter: &mut Meter) -> Result<Answer, Refusal> {
        self.check(stacks.len())?;
        Ok(match self.known_outcome(stacks).filter(|_| !meter.budget.is_search_only) {
            Some((Outcome::Loss, basis)) => Answer::new(None, basis),
            Some((_, basis)) => Answer::new(self.moves_by_rule(stacks, Break).break_value(), basis),
            None => {
                let moves = self.searched_moves(stacks, false, meter)?;
                Answer::new(moves.into_iter().next(), Basis::Search)
            }
        })
    }

    fn moves_within(
        &self,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Result<(Vec<Vec<u64>>, Basis), Refusal> {
        self.check(stacks.len())?;
        if !meter.budget.is_search_only
            && let Some((outcome, basis)) = self.known_outcome(stacks)
        {
            if !outcome.is_win() {
                return Ok((Vec::new(), basis));
            }
            let mut list = MoveList::new(meter);
            let visit = |next| {
                meter
                    .spend(STEPS_PER_MOVE)
                    .and_then(|()| list.push(next))
                    .map_or_else(Break, Continue)
            };
            let stopped = self.moves_by_rule(stacks, visit).break_value();
            return Ok((list.finish(stopped.map_or(Ok(()), Err))?, basis));
        }
        Ok((self.searched_moves(stacks, false, meter)?, Basis::Search))
    }

    fn statement(&self, count: usize) -> Result<Option<Statement>, Refusal> {
        self.check(count).map(|()| statement::statement(*self, count))
    }

    fn search_box_within(
        &self,
        count: usize,
        height: u64,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        self.check(count)?;
        self.visit_all(&vec![height; count], false, meter, visit)
    }
}
