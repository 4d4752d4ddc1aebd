//! The winning moves of Circular Nim for huge stacks, each in time linear in their number of bits.
//!
//! A clause is all the conditions of one case of a formula. For every reading, clause and window, a
//! search builds a position that meets the clause, one column of bits at a time from the top. What
//! the higher columns have added to a condition is a small number, or else already decides it. So
//! each column has only a few states.

use std::array::from_fn;
use std::ops::ControlFlow;

use hashbrown::HashSet;

use super::formulas::{Formula, MAX_PLACES};
use crate::expression::{Expr, Linear, Operator};

const MAX_CONDITIONS: usize = 16;

/// One small number for each condition of a clause.
type Sums = [i8; MAX_CONDITIONS];

/// Conditions of the form L = 0, L ≥ 0 or L > 0, where L is linear in the stacks.
#[derive(Default)]
struct Clause {
    /// What each letter adds to each L.
    weights: [Sums; MAX_PLACES],
    /// At or below this, lower columns cannot bring L back to 0.
    floor: Sums,
    /// At or above this, lower columns cannot bring L down to 0.
    ceiling: Sums,
    /// The least final value: 1 for a strict inequality.
    least: Sums,
    is_equality: [bool; MAX_CONDITIONS],
    /// The letters whose xor must be 0.
    xor: u8,
}

impl Clause {
    fn new<'a>(conditions: impl Iterator<Item = &'a Expr>) -> Self {
        let mut clause =
            Self { floor: [-1; MAX_CONDITIONS], ceiling: [1; MAX_CONDITIONS], ..Self::default() };
        for (index, condition) in conditions.enumerate() {
            let Expr::Binary(relation, sides) = condition else {
                unreachable!("it is a comparison")
            };
            let Some(form) = Linear::difference(&sides[1], &sides[0]) else {
                clause.xor = condition.names().iter().map(|letter| 1 << letter).sum();
                continue;
            };
            let weights = || form.factors.values().map(|&factor| factor as i8);
            form.factors
                .iter()
                .for_each(|(&letter, &factor)| clause.weights[letter][index] = factor as i8);
            clause.floor[index] = -weights().filter(|&it| it > 0).sum::<i8>().max(1);
            clause.ceiling[index] = (-weights().filter(|&it| it < 0).sum::<i8>()).max(1);
            clause.least[index] = (*relation == Operator::Less).into();
            clause.is_equality[index] = *relation == Operator::Equal;
        }
        clause
    }

    fn is_met(&self, sums: Sums) -> bool {
        (0..MAX_CONDITIONS)
            .all(|i| if self.is_equality[i] { sums[i] == 0 } else { sums[i] >= self.least[i] })
    }

    /// The sums after one more column, in which bit i is letter i's, if the clause can still hold.
    fn append(&self, sums: Sums, column: u8) -> Option<Sums> {
        let mut next = sums.map(|sum| 2 * sum);
        for letter in (0..MAX_PLACES).filter(|letter| column >> letter & 1 == 1) {
            next = from_fn(|i| next[i] + self.weights[letter][i]);
        }
        let fails = |i: usize| {
            (next[i] <= self.floor[i]) | (self.is_equality[i] & (next[i] >= self.ceiling[i]))
        };
        let is_open = (column & self.xor).count_ones().is_multiple_of(2)
            && !(0..MAX_CONDITIONS).fold(false, |any, i| any | fails(i));
        is_open.then(|| from_fn(|i| next[i].min(self.ceiling[i])))
    }
}

/// A depth-first search for the positions that meet a clause and differ only inside a window.
struct ColumnSearch<'a, F> {
    clause: &'a Clause,
    window: u8,
    /// The given position's columns, lowest first. Those that have been filled are overwritten.
    columns: Vec<u8>,
    dead_ends: &'a mut HashSet<(usize, u8, Sums)>,
    found: F,
}

impl<B, F: FnMut(&[u8]) -> ControlFlow<B>> ColumnSearch<'_, F> {
    /// Fills the lowest `left` columns in every way, and says whether there was one. The `tight`
    /// letters have not been lowered so far.
    fn fill(&mut self, left: usize, tight: u8, sums: Sums) -> ControlFlow<B, bool> {
        let Some(bit) = left.checked_sub(1) else {
            let is_met = tight != self.window && self.clause.is_met(sums);
            if is_met {
                (self.found)(&self.columns)?;
            }
            return ControlFlow::Continue(is_met);
        };
        if !self.dead_ends.insert((bit, tight, sums)) {
            return ControlFlow::Continue(false);
        }
        let given = self.columns[bit];
        let mut has_way = false;
        let fixed = given & !self.window;
        let free = self.window & (given | !tight);
        let subsets =
            std::iter::successors(Some(free), |&subset| Some(subset.checked_sub(1)? & free));
        for column in subsets.map(|subset| fixed | subset) {
            if let Some(sums) = self.clause.append(sums, column) {
                self.columns[bit] = column;
                has_way |= self.fill(bit, tight & (column | !given), sums)?;
            }
        }
        self.columns[bit] = given;
        if has_way {
            self.dead_ends.remove(&(bit, tight, sums));
        }
        ControlFlow::Continue(has_way)
    }
}

/// The 2n ways to list the stacks, each as the places of the letters a, b, c, ...
fn readings(count: usize) -> impl Iterator<Item = [usize; MAX_PLACES]> {
    let reading = move |start, step| from_fn(|letter| (start + letter * step) % count);
    (0..count).flat_map(move |start| [reading(start, 1), reading(start, count - 1)])
}

/// Visits the lost positions that one move reaches. Some may come more than once.
pub(super) fn winning_moves<B>(
    Formula { shared, cases, .. }: &Formula,
    stacks: &[u64],
    window: usize,
    mut visit: impl FnMut(Vec<u64>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let count = stacks.len();
    let bits =
        (u64::BITS - stacks.iter().fold(0, |any, stack| any | stack).leading_zeros()) as usize;
    let mut dead_ends = HashSet::new();
    for case in cases {
        let clause = Clause::new(shared.iter().chain(case));
        for reading in readings(count) {
            let column = |bit| {
                (0..count)
                    .map(|letter| ((stacks[reading[letter]] >> bit) as u8 & 1) << letter)
                    .sum()
            };
            let found = |columns: &[u8]| {
                let mut next = stacks.to_vec();
                for (letter, &place) in reading[..count].iter().enumerate() {
                    next[place] = columns
                        .iter()
                        .rfold(0, |stack, column| stack << 1 | u64::from(column >> letter & 1));
                }
                visit(next)
            };
            let columns = (0..bits).map(column).collect();
            let mut search = ColumnSearch {
                clause: &clause,
                window: 0,
                columns,
                dead_ends: &mut dead_ends,
                found,
            };
            for start in 0..count {
                search.window = (start..start + window).map(|letter| 1 << (letter % count)).sum();
                search.dead_ends.clear();
                search.fill(bits, search.window, Sums::default())?;
            }
        }
    }
    ControlFlow::Continue(())
}
