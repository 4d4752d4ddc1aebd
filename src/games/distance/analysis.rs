//! Who wins a board, by which placements, and which search finds that out.

use alloc::string::String;
use alloc::vec::Vec;

use super::masks::Masks;
use super::parts::{Nimbers, SumOfParts};
use super::whole::Whole;
use super::{Board, Class, DistanceGame, Graph, Openings};
use crate::games::values::Forms;
use crate::search::{Budget, Limit, Meter, Refusal};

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
        let board = Board::new(self, graph, budget)?;
        board.analyse(&board.position(blue, red)?, budget)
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
    /// Solves a position. A partisan one may take two searches, and each has the whole budget.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn analyse(&self, position: &Openings, budget: Budget) -> Result<Analysis, Refusal> {
        let attempt = |method, budget| Ok(solve(self, position, method, false, budget)?.0);
        if self.is_impartial {
            return attempt(Method::Parts, budget);
        }
        // Nothing tells which method will do, so both get short tries first.
        let short = [1024, 32].map(|share| budget.with_steps(budget.steps / share));
        for budget in short {
            for method in [Method::Whole, Method::Parts] {
                if let Some(analysis) = unless_spent(attempt(method, budget))? {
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
        match attempt(first, budget) {
            Err(refusal) if refusal.is_spent() => {
                unless_spent(attempt(second, budget))?.ok_or(refusal)
            }
            result => result,
        }
    }

    /// Solves a position, and gives its canonical form as [`Forms::text`] writes it.
    ///
    /// # Errors
    /// If the budget runs out, or the form is too large. [`analyse`](Self::analyse) may then still
    /// succeed.
    pub fn evaluate(
        &self,
        position: &Openings,
        budget: Budget,
    ) -> Result<(Analysis, String), Refusal> {
        solve(self, position, Method::Parts, true, budget)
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
    budget: Budget,
) -> Result<(Analysis, String), Refusal> {
    let solve = match board.graph().vertices().div_ceil(64) {
        ..=1 => solve_in::<1>,
        2 => solve_in::<2>,
        3..=4 => solve_in::<4>,
        5..=8 => solve_in::<8>,
        9..=16 => solve_in::<16>,
        _ => solve_in::<32>,
    };
    solve(board, position, method, wants_value, budget)
}

fn solve_in<const N: usize>(
    board: &Board,
    position: &Openings,
    method: Method,
    wants_value: bool,
    budget: Budget,
) -> Result<(Analysis, String), Refusal> {
    let mut meter = Meter::new(budget);
    let masks = Masks::<N>::new(board, &mut meter)?;
    let open = position.0.each_ref().map(|set| set.ones().collect());
    let unknown = |solved: usize| move |limit: Limit| limit.after(solved as u64, "positions");
    let (mut grundy, mut text) = (None, String::new());
    let [left, right] = match method {
        _ if board.is_impartial => {
            let mut search = SumOfParts::new(&masks, Nimbers(meter));
            let solved = search.solve([open[0]]);
            let (value, [winning]) = solved.map_err(unknown(search.solved()))?;
            (grundy, text) = (Some(value), Forms::nimber_text(value));
            [winning.clone(), winning]
        }
        Method::Parts => {
            let mut forms = Forms::new(budget);
            forms.meter = meter;
            let mut search = SumOfParts::new(&masks, forms);
            let solved = search.solve(open);
            let (value, winning) = solved.map_err(unknown(search.solved()))?;
            if wants_value {
                text = search.arithmetic.text(value)?;
            }
            winning
        }
        Method::Whole => {
            let mut search = Whole::new(&masks, meter);
            let solved = search.solve(open);
            solved.map_err(unknown(search.solved()))?
        }
    };
    let class = Class::of([!left.is_empty(), !right.is_empty()]);
    Ok((Analysis { class, left, right, grundy }, text))
}
