//! Chooses the method that proves a period.

use marbles::Period;

use super::Solver;
use crate::engine::Solve;
use crate::families::pile::{ExactPeriod, Sequence, states};
use crate::support::{Limit, Refusal, invalid};

impl Solver {
    /// The proven least start and period of a sequence.
    ///
    /// # Errors
    /// Also [`Limit::Size`] if the period passes 2^63. [`exact_period`](Self::exact_period) gives it then.
    pub fn period(&mut self, sequence: Sequence) -> Result<Period, Refusal> {
        let ExactPeriod { start, length } = self.exact_period(sequence)?;
        match length.to_u64().filter(|&length| length < 1 << 63) {
            Some(length) => Ok(Period { start, length }),
            None => Err(Limit::Size.because(0, &format!("the period, {length}, is too long"))),
        }
    }

    /// Like [`period`](Self::period), however many digits the period has.
    ///
    /// ```
    /// use marbles_lab::Budget;
    /// use marbles_lab::solve::{Sequence, Solver};
    ///
    /// let mut solver = Solver::new("marbles:10000".parse()?, Budget::default());
    /// let period = solver.exact_period(Sequence::Moves)?;
    /// assert_eq!(period.length.to_string(), "463448882754195442944840");
    /// # Ok::<(), marbles_lab::Refusal>(())
    /// ```
    pub fn exact_period(&mut self, sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        self.ask(|it| it.prove_period(sequence))
    }

    fn prove_period(&mut self, sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        match sequence {
            Sequence::Remoteness => {
                invalid!(Inapplicable, "remoteness grows with the pile, and so has no period")
            }
            Sequence::Grundy => self.search.require_grundy_values()?,
            _ => {}
        }
        self.rules.require_period()?;
        self.list()?;
        let has_formula = self.multiples.is_some();
        let (start, length) = match (self.plain_range(), &mut self.blocks, sequence) {
            (Some(range), ..) => range.period(sequence == Sequence::Moves),
            (_, Some(blocks), Sequence::Outcome) if !has_formula => {
                blocks.period_of_outcomes(self.search.meter())?
            }
            (_, Some(blocks), Sequence::Moves) => blocks.period_of_moves(self.search.meter())?,
            _ => self.short_period(sequence).map(|period| (period.start, period.length.into()))?,
        };
        Ok(ExactPeriod { start, length })
    }

    /// A period of the winning takes or of the Grundy values that holds whatever is banned.
    pub(crate) fn period_under_any_ban(
        &mut self,
        sequence: Sequence,
    ) -> Result<ExactPeriod, Refusal> {
        if sequence == Sequence::Grundy {
            self.search.require_grundy_values()?;
        }
        let has_bans = self.list()? && self.rules.is_no_repeat();
        let Period { start, length } = match (sequence, self.unlisted(None)?) {
            (Sequence::Remoteness, _) => return self.exact_period(sequence),
            (_, Some((unlisted, search))) => unlisted.period_of_rows(sequence, search.meter())?,
            (Sequence::Grundy, _) if has_bans => {
                self.values(None).and_then(|(values, _, meter)| values.period_of_rows(meter))?
            }
            _ => return self.exact_period(sequence),
        };
        Ok(ExactPeriod { start, length: length.into() })
    }

    fn short_period(&mut self, sequence: Sequence) -> Result<Period, Refusal> {
        match (sequence, self.multiples, self.unlisted(None)?) {
            (_, _, Some((unlisted, search))) => unlisted.period(sequence, search),
            (Sequence::Outcome, Some(period), _) => Ok(period),
            (Sequence::Outcome, ..) => {
                let (tape, _, meter) = self.states()?;
                tape.period_of(|state| state.is_lost(None), meter)
            }
            (Sequence::Moves, ..) => {
                self.states().and_then(|(tape, _, meter)| states::period_of_moves(tape, meter))
            }
            _ => self.values(None).and_then(|(values, _, meter)| values.period(meter)),
        }
    }
}
