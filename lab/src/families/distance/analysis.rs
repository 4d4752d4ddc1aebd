//! Who wins a board, by which placements, and which search finds that out.

use super::masks::Masks;
use super::parts::{Nimbers, SumOfParts};
use super::whole::Whole;
use super::{Board, Class, DistanceGame, Graph, Openings};
use crate::engine::values::{Forms, SharedForm};
use crate::support::{Budget, Limit, Meter, Refusal};

/// The solution of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The outcome class.
    pub class: Class,
    /// The vertices on which Left wins by starting.
    pub left: Vec<usize>,
    /// The vertices on which Right wins by starting.
    pub right: Vec<usize>,
    /// The Grundy value, if D = S. Otherwise the game is partisan and has none.
    pub grundy: Option<u32>,
}

impl DistanceGame {
    /// Solves a board on which the `blue` and `red` vertices already hold stones.
    ///
    /// # Errors
    /// If those stones break the rules, if the budget runs out, or if there are over 2048 vertices.
    pub fn analyse(
        &self,
        graph: &Graph,
        blue: &[usize],
        red: &[usize],
        budget: Budget,
    ) -> Result<Analysis, Refusal> {
        let meter = &mut Meter::new(budget);
        let board = Board::within(self, graph, meter)?;
        board.analyse(&board.position(blue, red)?, meter)
    }
}

#[derive(Clone, Copy)]
enum Method {
    /// Adds the values of the parts. That suits a board that falls apart.
    Parts,
    /// Looks only for who wins. That suits a board that does not, or whose values are large.
    Whole,
}

impl Board {
    /// A partisan position may take two searches, which share the budget.
    pub(super) fn analyse(
        &self,
        position: &Openings,
        meter: &mut Meter,
    ) -> Result<Analysis, Refusal> {
        let whole = meter.steps_left();
        let mut attempt = |method, steps| {
            Ok(meter.share(steps, |it| solve(self, position, method, false, it))?.0)
        };
        if self.is_impartial {
            return attempt(Method::Parts, whole);
        }
        // Nothing tells which method will do, so both get short tries first.
        for steps in [whole / 1024, whole / 32] {
            for method in [Method::Whole, Method::Parts] {
                if let Some(analysis) = unless_spent(attempt(method, steps))? {
                    return Ok(analysis);
                }
            }
        }
        // Without D the values stay small, and a board with few edges falls apart at once.
        let falls_apart = self.different.iter().all(|closed| closed.count_ones(..) == 1)
            && self.graph().edges().nth(self.graph().vertices()).is_none();
        let [first, second] = if falls_apart {
            [Method::Parts, Method::Whole]
        } else {
            [Method::Whole, Method::Parts]
        };
        match attempt(first, whole / 8 * 7) {
            Err(refusal) if refusal.is_spent() => {
                unless_spent(attempt(second, whole))?.ok_or(refusal)
            }
            result => result,
        }
    }

    /// Also gives the canonical form.
    pub(super) fn evaluate(
        &self,
        position: &Openings,
        meter: &mut Meter,
    ) -> Result<(Analysis, SharedForm), Refusal> {
        solve(self, position, Method::Parts, true, meter)
    }
}

fn unless_spent<T>(result: Result<T, Refusal>) -> Result<Option<T>, Refusal> {
    result.map(Some).or_else(|refusal| if refusal.is_spent() { Ok(None) } else { Err(refusal) })
}

/// Uses the least number of words that holds a set of the board's vertices.
fn solve(
    board: &Board,
    position: &Openings,
    method: Method,
    wants_value: bool,
    meter: &mut Meter,
) -> Result<(Analysis, SharedForm), Refusal> {
    let solve = match board.graph().vertices().div_ceil(64) {
        ..=1 => solve_in::<1>,
        2 => solve_in::<2>,
        3..=4 => solve_in::<4>,
        5..=8 => solve_in::<8>,
        9..=16 => solve_in::<16>,
        _ => solve_in::<32>,
    };
    meter.temporary(|meter| solve(board, position, method, wants_value, meter))
}

fn solve_in<const N: usize>(
    board: &Board,
    position: &Openings,
    method: Method,
    wants_value: bool,
    meter: &mut Meter,
) -> Result<(Analysis, SharedForm), Refusal> {
    let masks = Masks::<N>::new(board, meter)?;
    let open = position.0.each_ref().map(|set| set.ones().collect());
    let unknown = |solved: usize| move |limit: Limit| limit.after(solved as u64, "positions");
    let mut grundy = None;
    let mut form = SharedForm::nimber(0);
    let [left, right] = match method {
        _ if board.is_impartial => {
            let mut search = SumOfParts::new(&masks, Nimbers(meter));
            let solved = search.solve([open[0]]);
            let (value, [winning]) = solved.map_err(unknown(search.solved()))?;
            (grundy, form) = (Some(value), SharedForm::nimber(value.into()));
            [winning.clone(), winning]
        }
        Method::Parts => Forms::lent(meter, |forms| {
            let mut search = SumOfParts::new(&masks, forms);
            let solved = search.solve(open);
            let (value, winning) = solved.map_err(unknown(search.solved()))?;
            if wants_value {
                form = search.arithmetic.share(value);
            }
            Ok::<_, Refusal>(winning)
        })?,
        Method::Whole => {
            let mut search = Whole::new(&masks, meter);
            let solved = search.solve(open);
            solved.map_err(unknown(search.solved()))?
        }
    };
    let class = Class::of([!left.is_empty(), !right.is_empty()]);
    Ok((Analysis { class, left, right, grundy }, form))
}
