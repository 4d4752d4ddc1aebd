//! Answers questions about one rule set, by the fastest method that suits it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::blocks::Blocks;
use super::formula::{self, PlainRange};
use super::grundy::{self, Values};
use super::proof::recurrence::{State, States, wins_by};
use super::remoteness::Prospects;
use super::tape::Tape;
use super::{ExactPeriod, Pile, Rules, Sequence, states};
use crate::games::Search;
use crate::lookup::resist::{CANDIDATES, Resistance};
use crate::lookup::{Outcome, Period};
use crate::search::{Budget, Limit, Meter, Natural, Refusal, invalid};

/// Answers questions about one rule set, and keeps what it has worked out for the next.
///
/// A pile within reach is solved directly, and a larger one through a proven period. The main
/// game has a method of its own, which reaches any pile for any k that has been tried.
///
/// There is one search for outcomes and moves, one for Grundy values and one for remoteness. Each has
/// the whole budget.
///
/// # Errors
/// Every question may end in [`Refusal::Unknown`]. It is [`Refusal::Invalid`] if a pile's last
/// take is no take of the rules, or if it needs Grundy values under misère.
pub struct Solver {
    rules: Rules,
    budget: Budget,
    /// Outcomes and moves come from the blocks where they suit the rules, and else from the states.
    blocks: Option<Blocks>,
    states: Option<Tape<States>>,
    /// The values, and the largest take that they allow for.
    grundy: Option<(Box<dyn Values>, u64)>,
    prospects: Tape<Prospects>,
    pub(super) search: Search<Rules>,
}

impl Solver {
    /// A solver that has done no work yet.
    pub fn new(rules: Rules, budget: Budget) -> Self {
        let has_blocks = Blocks::suit(&rules) && !budget.is_search_only;
        let blocks = has_blocks.then(|| Blocks::new(&rules, budget));
        let prospects = Tape::new(Prospects(rules.clone()), Meter::new(budget));
        let search = Search::new(rules.clone(), budget);
        Self { rules, budget, blocks, states: None, grundy: None, prospects, search }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who wins the pile.
    pub fn outcome(&mut self, pile: &Pile) -> Result<Outcome, Refusal> {
        let ban = self.ban(pile)?;
        Ok(Outcome::win_if(match self.plain_range() {
            Some(range) => range.excess(&pile.size) > 0,
            None if self.is_lost_multiple(&pile.size) => false,
            None => !self.state(&pile.size)?.is_lost(ban),
        }))
    }

    /// Every winning take, in ascending order. Under misère a pile can be won without one.
    pub fn winning_takes(&mut self, pile: &Pile) -> Result<Vec<u64>, Refusal> {
        self.ban(pile)?;
        if let Some(range) = self.plain_range() {
            return Ok(range.take_to(&pile.size, 0).into_iter().collect());
        }
        if self.is_lost_multiple(&pile.size) {
            return Ok(Vec::new());
        }
        if let Some(blocks) = &mut self.blocks {
            let mut takes = blocks.takes(&pile.size)?;
            takes.retain(|&take| pile.last != Some(take));
            return Ok(takes);
        }
        let (tape, rules) = self.states()?;
        let at = tape.locate(&pile.size)?;
        Ok(pile.legal_takes(rules).filter(|&take| wins_by(tape.cells(), at, take)).collect())
    }

    /// The one take whose ban would change who wins a pile of this size, if there is one.
    pub fn decisive_ban(&mut self, size: &Natural) -> Result<Option<u64>, Refusal> {
        if !self.rules.is_no_repeat() {
            return Ok(None);
        }
        Ok(Some(self.state(size)?.exception()).filter(|&take| take > 0))
    }

    /// A take for a player who wants to win, or none if no take is legal.
    ///
    /// It is a winning take if there is one. Otherwise it resists: it leaves the opponent few
    /// replies that win. Which take that is may change between releases.
    pub fn best_take(&mut self, pile: &Pile) -> Result<Option<u64>, Refusal> {
        if let Some(&take) = self.winning_takes(pile)?.last() {
            return Ok(Some(take));
        }
        let (rules, mut resistance) = (self.rules.clone(), Resistance::NONE);
        for take in pile.legal_takes(&rules).take(CANDIDATES) {
            let left = pile.after(take);
            let fitting = rules.takes().up_to(left.size.to_u64().unwrap_or(u64::MAX));
            let banned = left.ban(&rules).is_some_and(|ban| fitting.contains(ban));
            let winning = self.winning_takes(&left)?.len() as u64;
            resistance.weigh(take, winning, fitting.len() - u64::from(banned));
        }
        Ok(resistance.take)
    }

    /// The Grundy value of the pile.
    pub fn grundy(&mut self, pile: &Pile) -> Result<u64, Refusal> {
        self.require_normal_play()?;
        let ban = self.ban(pile)?.filter(|&take| pile.size.is_at_least(take));
        if let Some(range) = self.plain_range() {
            return Ok(range.excess(&pile.size));
        }
        let rank = ban.map(|take| self.rules.takes().up_to(take).len() as usize - 1);
        let (values, _) = self.values(pile.size.to_u64())?;
        let at = values.locate(&pile.size)?;
        Ok(values.get(at, rank))
    }

    /// The takes that are left when the winner hurries and the loser delays.
    pub fn remoteness(&mut self, pile: &Pile) -> Result<u64, Refusal> {
        let ban = self.ban(pile)?;
        let too_long = || Limit::Size.because(0, "remoteness is found only for piles below 2^64");
        let size = pile.size.to_u64().ok_or_else(too_long)?;
        if let Some(range) = self.plain_range() {
            return Ok(range.remoteness(size));
        }
        let at = self.prospects.locate(&pile.size)?;
        Ok(Prospects::read(self.prospects.row(at), ban).remoteness())
    }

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
    /// use marbles::Budget;
    /// use marbles::solve::{Sequence, Solver};
    ///
    /// let mut solver = Solver::new("marbles:10000".parse()?, Budget::default());
    /// let period = solver.exact_period(Sequence::Moves)?;
    /// assert_eq!(period.length.to_string(), "463448882754195442944840");
    /// # Ok::<(), marbles::Refusal>(())
    /// ```
    pub fn exact_period(&mut self, sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        let has_formula = self.period_of_multiples().is_some();
        let (start, length) = match (&mut self.blocks, sequence) {
            (Some(blocks), Sequence::Outcome) if !has_formula => blocks.period_of_outcomes()?,
            (Some(blocks), Sequence::Moves) => blocks.period_of_moves()?,
            _ => self.short_period(sequence).map(|period| (period.start, period.length.into()))?,
        };
        Ok(ExactPeriod { start, length })
    }

    /// A period of the winning takes or of the Grundy values that holds whatever is banned.
    pub(crate) fn period_under_any_ban(
        &mut self,
        sequence: Sequence,
    ) -> Result<ExactPeriod, Refusal> {
        if sequence != Sequence::Grundy || !self.rules.is_no_repeat() {
            return self.exact_period(sequence);
        }
        self.require_normal_play()?;
        let Period { start, length } = self.values(None)?.0.period_of_rows()?;
        Ok(ExactPeriod { start, length: length.into() })
    }

    /// Keeps what is known of outcomes and moves, but spends little on learning more.
    #[doc(hidden)]
    pub fn spend_little(&mut self) -> Budget {
        self.budget = self.budget.aside();
        self.blocks.iter_mut().for_each(|blocks| blocks.meter.restrict(self.budget));
        self.states.iter_mut().for_each(|tape| tape.meter.restrict(self.budget));
        self.budget
    }

    /// The first lost fresh pile in a range.
    #[doc(hidden)]
    pub fn first_lost(&mut self, piles: core::ops::Range<u64>) -> Result<Option<u64>, Refusal> {
        if let Some(range) = self.plain_range() {
            return Ok(Some(range.next_lost(piles.start)).filter(|lost| piles.contains(lost)));
        }
        if let Some(blocks) = &mut self.blocks {
            return Ok(Some(blocks.next_lost(piles.start)?).filter(|lost| piles.contains(lost)));
        }
        for pile in piles {
            if !self.outcome(&Pile::fresh(pile))?.is_win() {
                return Ok(Some(pile));
            }
        }
        Ok(None)
    }

    /// Whether a winning take leaves a pile that would be won if it were fresh.
    pub(crate) fn needs_ban(&mut self, pile: &Pile, take: u64) -> Result<bool, Refusal> {
        Ok(self.outcome(&Pile::fresh(pile.after(take).size))?.is_win())
    }

    /// Whether the winning takes of a pile are found without trying each take.
    pub(crate) fn finds_takes_at_once(&self) -> bool {
        self.plain_range().is_some() || self.blocks.is_some()
    }

    pub(super) fn plain_range(&self) -> Option<PlainRange> {
        if self.budget.is_search_only { None } else { PlainRange::of(&self.rules) }
    }

    fn period_of_multiples(&self) -> Option<Period> {
        if self.budget.is_search_only { None } else { formula::period_of_multiples(&self.rules) }
    }

    /// Whether a theorem shows the pile to be lost, whatever is banned.
    pub(super) fn is_lost_multiple(&self, size: &Natural) -> bool {
        self.period_of_multiples().is_some_and(|period| size.remainder(period.length) == 0)
    }

    fn short_period(&mut self, sequence: Sequence) -> Result<Period, Refusal> {
        if sequence == Sequence::Grundy {
            self.require_normal_play()?;
        }
        match (sequence, self.plain_range()) {
            (Sequence::Remoteness, _) => {
                invalid!(Inapplicable, "remoteness grows with the pile, and so has no period")
            }
            (Sequence::Moves, Some(range)) => Ok(range.period_of_moves()),
            (_, Some(range)) => Ok(range.period()),
            (Sequence::Outcome, None) => match self.period_of_multiples() {
                Some(period) => Ok(period),
                None => self.states()?.0.period_of(|state| state.is_lost(None)),
            },
            (Sequence::Moves, None) => states::period_of_moves(self.states()?.0),
            (Sequence::Grundy, None) => self.values(None)?.0.period(),
        }
    }

    /// The banned take, after a check that the last take could have been made.
    fn ban(&self, pile: &Pile) -> Result<Option<u64>, Refusal> {
        let takes = self.rules.takes();
        match pile.last {
            Some(last) if !takes.contains(last) => {
                invalid!(Illegal, "the last take is {last}, but the takes are {takes}")
            }
            _ => Ok(pile.ban(&self.rules)),
        }
    }

    pub(super) fn require_normal_play(&self) -> Result<(), Refusal> {
        if self.rules.is_misere() {
            invalid!(
                Inapplicable,
                "{} is a misere game; Grundy values, and sums by xor, hold only under normal play",
                self.rules
            );
        }
        Ok(())
    }

    fn state(&mut self, size: &Natural) -> Result<State, Refusal> {
        if let Some(blocks) = &mut self.blocks {
            return Ok(match (&blocks.takes(size)?[..], size.to_u64()) {
                // Under misère no take is needed on an empty pile, nor when the only one is banned.
                ([], Some(small @ (0 | 1))) if self.rules.is_misere() => {
                    State::new(small == 1, small)
                }
                (&[only], _) => State::new(false, only),
                (takes, _) => State::new(takes.is_empty(), 0),
            });
        }
        let (tape, _) = self.states()?;
        tape.locate(size).map(|at| tape.cell(at, 0))
    }

    fn states(&mut self) -> Result<(&mut Tape<States>, &Rules), Refusal> {
        let tape = match &mut self.states {
            Some(tape) => tape,
            none => none.insert(states::tape(&self.rules, self.budget)?),
        };
        Ok((tape, &self.rules))
    }

    /// Grundy values that are right up to `pile`, or for all piles.
    ///
    /// Under no-repeat each take costs a cell in every row, so takes that do not fit are left out.
    pub(super) fn values(
        &mut self,
        pile: Option<u64>,
    ) -> Result<(&mut dyn Values, &Rules), Refusal> {
        let largest = self.rules.takes().largest();
        let mut needed = pile.unwrap_or(largest).min(largest);
        // Doubling keeps a series of rising piles from starting over each time.
        if let Some((_, allowed)) = self.grundy.take_if(|(_, allowed)| *allowed < needed) {
            needed = needed.max(2 * allowed).min(largest);
        }
        let (values, _) = match &mut self.grundy {
            Some(grundy) => grundy,
            none => none.insert((grundy::values(&self.rules.up_to(needed), self.budget)?, needed)),
        };
        Ok((&mut **values, &self.rules))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solver({})", self.rules)
    }
}
