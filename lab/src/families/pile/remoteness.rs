//! The length of best play: the winner hurries, and the loser delays.

use marbles::internals::proof::repeat::find_period;
use marbles::{Outcome, Period};

use super::Rules;
use super::tape::{Recurrence, Tape};
use crate::engine::quantity::Score;
use crate::support::{Meter, Needs, Refusal};

/// The remoteness of any pile of a list of takes.
///
/// If a whole window of piles is like an earlier one with each remoteness d larger, the next pile is too.
/// So the remoteness mostly comes to grow by d in each period, which answers every larger pile.
pub(super) struct Lengths {
    tape: Tape<Scores>,
    /// The period of that growth, once it is proven.
    growth: Option<Period>,
    /// The rows at which a proof was last tried.
    tried: usize,
}

impl Lengths {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { tape: Tape::new(Scores(rules.clone())), growth: None, tried: 0 }
    }

    pub(super) fn remoteness(
        &mut self,
        pile: u64,
        ban: Option<u64>,
        meter: &mut Meter,
    ) -> Result<u64, Refusal> {
        let budget = meter.budget;
        let rule = self.tape.recurrence();
        let steps = rule.row_cost() as u64;
        let bytes = 4 * rule.width() as u64;
        // A pile that is out of reach is refused once a small part of the budget has found no proof.
        let most = (budget.steps / steps).min(budget.memory / bytes) / 16;
        while self.growth.is_none() && pile >= self.tape.rows() as u64 && (self.tried as u64) < most
        {
            self.tape.locate(&pile.min(2 * self.tape.rows() as u64).into(), meter)?;
            if std::mem::replace(&mut self.tried, self.tape.rows()) == self.tape.rows() {
                break;
            }
            self.growth = self.prove_growth();
        }
        let read = |tape: &Tape<_>, pile, ban| Scores::read(tape.row(pile), ban).remoteness();
        match self.growth {
            Some(period @ Period { start, length }) if pile >= self.tape.rows() as u64 => {
                let [before, after] =
                    [start, start + length].map(|at| read(&self.tape, at as usize, None));
                let first = read(&self.tape, period.fold(pile) as usize, ban);
                Ok(first + (pile - start) / length * (after - before))
            }
            _ => {
                let more = pile.saturating_sub(self.tape.rows() as u64);
                let fitting = more.saturating_sub(self.tape.recurrence().depth() as u64);
                meter.admit(Needs::at_least(
                    fitting.saturating_mul(steps),
                    more.saturating_mul(bytes),
                ))?;
                self.tape.locate(&pile.into(), meter).map(|at| read(&self.tape, at, ban))
            }
        }
    }

    /// Looks for a period of the rows, with each remoteness counted from that of the fresh pile before.
    fn prove_growth(&self) -> Option<Period> {
        let width = self.tape.recurrence().width();
        let mut before = 0;
        let mut steps = Vec::with_capacity(self.tape.cells().len());
        for row in self.tape.cells().chunks(width) {
            let relative = |cell: u32| {
                let step = (Score(cell).remoteness() as u32).wrapping_sub(before);
                step << 1 | u32::from(Score(cell).is_won())
            };
            steps.extend(
                row.iter().enumerate().map(|(at, &it)| if at == 1 { it } else { relative(it) }),
            );
            before = Score(row[0]).remoteness() as u32;
        }
        find_period(&steps, self.tape.recurrence().depth(), width)
    }
}

/// A row holds the fresh pile's score. Under no-repeat it also holds the take that gives it, and
/// the score when that take is banned.
struct Scores(Rules);

impl Scores {
    fn read(row: &[u32], ban: Option<u64>) -> Score {
        match *row {
            [_, best, without] if ban == Some(best.into()) => Score(without),
            _ => Score(row[0]),
        }
    }
}

impl Recurrence for Scores {
    type Cell = u32;

    fn depth(&self) -> usize {
        self.0.takes().largest() as usize
    }

    fn width(&self) -> usize {
        if self.0.is_no_repeat() { 3 } else { 1 }
    }

    fn row_cost(&self) -> usize {
        self.0.takes().len() as usize
    }

    fn extend(&mut self, cells: &mut Vec<u32>, rows: usize) -> u64 {
        let width = self.width();
        let mut steps = 0;
        let ended = Score::ended(Outcome::win_if(self.0.is_misere()));
        for pile in cells.len() / width..rows {
            let mut best = None;
            let mut best_take = 0;
            let mut second = None;
            for take in self.0.takes().iter().take_while(|&take| take <= pile as u64) {
                let left = &cells[(pile - take as usize) * width..][..width];
                let score = Some(Self::read(left, Some(take)).before());
                second = second.max(score.min(best));
                if score > best {
                    (best, best_take) = (score, take as u32);
                }
                steps += 1;
            }
            cells.extend(&[best.unwrap_or(ended).0, best_take, second.unwrap_or(ended).0][..width]);
            steps += 1;
        }
        steps
    }
}
