//! What is particular to questions about piles.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::{AnyRules, AnySolver, PileSolution, Question, tabulate};
use crate::engine::Solve;
use crate::families::pile::{ExactPeriod, Pile, Sequence};
use crate::input::Digits;
use crate::lookup::Outcome;
use crate::support::{Budget, Limit, Natural, Needs, Refusal};

/// From this many digits on, converting a pile takes longer than folding it.
const LONG: usize = 1000;
/// Each move of a heap prints what it leaves, so a longer one would be converted many times over.
const MAX_BROKEN_DIGITS: usize = 100_001;

/// A pile with the same term of a sequence, found in time linear in the number of digits.
pub fn equivalent_pile(
    solver: &mut AnySolver,
    size: &Digits,
    sequence: Sequence,
) -> Result<Natural, Refusal> {
    let digits = size.as_str();
    if digits.len() < LONG {
        return digits.parse();
    }
    let (period, largest_take) = match solver {
        AnySolver::Takes(solver) => {
            (solver.period_under_any_ban(sequence), solver.rules().largest_take())
        }
        // A move names the heaps that it leaves, so it needs the heap itself.
        AnySolver::Heaps(_) if sequence != Sequence::Grundy => {
            if digits.len() > MAX_BROKEN_DIGITS {
                return Err(
                    Limit::Size.because(0, "past 10^100000 a heap has only its Grundy value")
                );
            }
            return digits.parse();
        }
        AnySolver::Heaps(_) => (Ok(solver.period(sequence)?), 0),
    };
    // Without a period, a theorem may still settle this pile.
    let Ok(ExactPeriod { start, length }) = period else { return digits.parse() };
    let remainder = digits.as_bytes().rchunks(18).rev().fold(BigUint::ZERO, |high, low| {
        let low = low.iter().fold(0, |sum, digit| 10 * sum + u64::from(digit - b'0'));
        (high * 10_u64.pow(18) + low) % &length.0
    });
    // Whole periods are added, so that it lies past the start and every take fits.
    Ok(Natural(remainder + length.0 * (BigUint::from(start) + largest_take)))
}

/// The piles from 0 to `last`.
pub struct PileTable {
    pub solver: AnySolver,
    pub last: u64,
}

impl PileTable {
    /// The whole table is one question.
    pub fn new(rules: &AnyRules, last: u64, budget: Budget) -> Self {
        let mut solver = rules.solver(budget);
        solver.meter().open();
        Self { solver, last }
    }

    pub fn solutions(
        &mut self,
        question: Question,
    ) -> Result<impl Iterator<Item = Result<PileSolution, Refusal>>, Refusal> {
        self.check_listing()?;
        tabulate(self.last, move |size| self.solver.solve(&Pile::fresh(size).into(), question))
    }

    pub fn terms(
        &mut self,
        sequence: Sequence,
    ) -> Result<impl Iterator<Item = Result<u64, Refusal>>, Refusal> {
        if sequence == Sequence::Moves {
            self.check_listing()?;
        }
        tabulate(self.last, move |size| self.solver.term(&Pile::fresh(size).into(), sequence))
    }

    /// The takes that can be banned.
    pub fn bans(&mut self) -> Result<Vec<u64>, Refusal> {
        let AnySolver::Takes(solver) = &mut self.solver else { return Ok(Vec::new()) };
        let rules = solver.simple_rules()?;
        Ok(if rules.is_no_repeat() { rules.takes().iter().collect() } else { Vec::new() })
    }

    /// The outcomes of each pile when it is fresh, and then under each of the `bans`.
    pub fn by_ban(
        &mut self,
        bans: &[u64],
    ) -> Result<impl Iterator<Item = Result<Vec<Outcome>, Refusal>>, Refusal> {
        self.solver
            .meter()
            .admit(Needs::at_least(self.last.saturating_mul(bans.len() as u64), 0))?;
        tabulate(self.last, move |size| {
            let is_win = self.solver.term(&Pile::fresh(size).into(), Sequence::Outcome)? == 1;
            let decisive = match &mut self.solver {
                AnySolver::Takes(solver) => solver.decisive_ban(&size.into())?,
                AnySolver::Heaps(_) => None,
            };
            let is_reversed = bans.iter().map(|&ban| decisive == Some(ban));
            Ok([false]
                .into_iter()
                .chain(is_reversed)
                .map(|is| Outcome::win_if(is_win != is))
                .collect())
        })
    }

    /// Refuses to list the takes of all the piles if trying them would pass the budget.
    fn check_listing(&mut self) -> Result<(), Refusal> {
        let (last, steps) = (self.last, self.solver.meter().steps_left());
        let each = match &mut self.solver {
            AnySolver::Takes(solver) => {
                let cost = solver.steps_per_take(last)?;
                let most = (steps / last.max(1)).min(last / 2).min(1 << 20) as usize + 1;
                let takes = solver.rules().numbers().iter();
                takes.take_while(|&take| take <= last).take(most * cost.min(1) as usize).count()
                    as u64
                    * cost
            }
            AnySolver::Heaps(solver) => {
                let rules = solver.rules();
                rules.splitting_takes().saturating_mul(last).saturating_add(rules.largest_take())
            }
        };
        let tries = last.saturating_mul(each);
        if tries > steps {
            let why = format!("trying each move on each pile up to {last} would pass the budget");
            return Err(Limit::Steps
                .because(0, &why)
                .map_needs(|_| Some(Needs::at_least(tries, 0))));
        }
        Ok(())
    }
}
