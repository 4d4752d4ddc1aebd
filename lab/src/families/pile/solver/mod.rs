//! Answers questions about one rule set, by the fastest method that suits it.

mod periods;

use std::fmt;
use std::ops::RangeInclusive;

use marbles::internals::proof::recurrence::{State, States, wins_by};
use marbles::{Outcome, Period};

use super::blocks::Blocks;
use super::formula::{self, PlainRange};
use super::grundy::{self, Values};
use super::remoteness::Lengths;
use super::tape::Tape;
use super::unlisted::Unlisted;
use super::{Pile, Rules, Sequence, states};
use crate::engine::{Search, Solve};
use crate::support::{Budget, Limit, Meter, Natural, Needs, Refusal, invalid};

/// Up to so many takes are listed at once. More are listed only for a pile above this.
const FEW_TAKES: u64 = 4096;
/// Each run of a list of takes costs a step on every pile.
const FEW_RUNS: usize = 256;

/// Answers questions about one rule set, and keeps what it has worked out for the next.
///
/// A pile within reach is solved directly, and a larger one through a proven period. The main
/// game has a method of its own, which reaches any pile for any k that has been tried.
///
/// Each question has all the steps of the budget, for all the methods that it tries. What is kept counts
/// against the memory, and goes if a question needs the room.
///
/// # Errors
/// Every question may end in [`Refusal::Unknown`]. It is [`Refusal::Invalid`] if a pile's last
/// take is no take of the rules, if it needs Grundy values that the rules lack, or if their condition
/// overflows or divides by zero.
pub struct Solver {
    /// The rules that the methods use. They are rewritten as a list of takes, or one range, once that is
    /// found to be possible. `search` keeps the rules as they were given.
    pub(super) rules: Rules,
    is_search_only: bool,
    /// A theorem may show that just the multiples of some number are lost.
    multiples: Option<Period>,
    /// Whether that rewriting has succeeded, or why not. It is none until a question has needed it.
    listing: Option<Result<(), Refusal>>,
    /// For rules that were not given as a list of takes, nor as one range.
    pub(super) unlisted: Option<Box<Unlisted>>,
    /// Outcomes and moves come from the blocks where they suit the rules, and else from the states.
    blocks: Option<Blocks>,
    states: Option<Tape<States>>,
    /// The values, and the largest take that they allow for.
    grundy: Option<(Box<dyn Values>, u64)>,
    lengths: Option<Lengths>,
    /// The same rules under normal play, for a misère sum.
    pub(super) normal: Option<Box<Self>>,
    /// The method of last resort. Every method charges its meter.
    pub(super) search: Search<Rules>,
}

impl Solver {
    /// A solver that has done no work yet.
    pub fn new(rules: Rules, budget: Budget) -> Self {
        let is_in_reach = !budget.is_search_only || rules.largest_take() <= Rules::MAX_TAKE;
        let is_simple = rules.is_simple() && is_in_reach;
        let unlisted = (!is_simple).then(|| Box::new(Unlisted::new(&rules)));
        let mut solver = Self {
            search: Search::new(rules.clone(), budget).with_misere(rules.is_misere()),
            rules,
            is_search_only: budget.is_search_only,
            multiples: None,
            listing: None,
            unlisted,
            blocks: None,
            states: None,
            grundy: None,
            lengths: None,
            normal: None,
        };
        if is_simple || solver.rules.largest_take() <= FEW_TAKES || solver.rules.is_ban() {
            // A cancelled listing is made again by the first question.
            solver.list().ok();
        }
        solver
    }

    /// Puts the rules as a list of takes or one range, and says whether they can be.
    fn list(&mut self) -> Result<bool, Refusal> {
        if self.listing.is_none() {
            let simple = match self.search.meter().temporary(|meter| self.rules.simplified(meter)) {
                Err(stop @ Refusal::Unknown(_)) if !stop.is_spent() => return Err(stop),
                Ok(it) if self.is_search_only && it.largest_take() > Rules::MAX_TAKE => {
                    Err(Limit::Size.because(0, "a search lists takes only up to 10^6"))
                }
                simple => simple,
            };
            self.listing = Some(simple.map(|rules| {
                let has_blocks = Blocks::suit(&rules) && !self.is_search_only;
                self.blocks = has_blocks.then(|| Blocks::new(&rules));
                self.multiples =
                    formula::period_of_multiples(&rules).filter(|_| !self.is_search_only);
                self.rules = rules;
            }));
        }
        Ok(self.is_listed())
    }

    fn is_listed(&self) -> bool {
        matches!(self.listing, Some(Ok(())))
    }

    /// The solver of rules that are no list, if that is the one for a pile of this size, or for all piles.
    ///
    /// A bound on the takes plays little part near or below it. The rules are then solved as they would
    /// be without one, unless their list has so few runs that it is quicker.
    pub(super) fn unlisted(
        &mut self,
        size: Option<&Natural>,
    ) -> Result<Option<(&mut Unlisted, &mut Search<Rules>)>, Refusal> {
        if self.unlisted.is_none() {
            return Ok(None);
        }
        let is_up_to =
            |most: u64| size.is_some_and(|size| !size.is_at_least(most.saturating_add(1)));
        let is_unlisted = self.listing.is_none() && is_up_to(FEW_TAKES)
            || !self.list()?
            || self.rules.takes().runs().len() > FEW_RUNS
                && is_up_to(Unlisted::reach(self.rules()));
        Ok(self.unlisted.as_deref_mut().filter(|_| is_unlisted).zip(Some(&mut self.search)))
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.search.rules()
    }

    /// Who wins the pile.
    pub fn outcome(&mut self, pile: &Pile) -> Result<Outcome, Refusal> {
        self.ask(|it| it.term(pile, Sequence::Outcome)).map(|wins| Outcome::win_if(wins == 1))
    }

    /// Every winning take, in ascending order. Under misère a pile can be won without one.
    pub fn winning_takes(&mut self, pile: &Pile) -> Result<Vec<u64>, Refusal> {
        self.ask(|it| it.takes_at(pile))
    }

    /// The Grundy value of the pile.
    pub fn grundy(&mut self, pile: &Pile) -> Result<u64, Refusal> {
        self.ask(|it| it.term(pile, Sequence::Grundy))
    }

    /// The takes that are left when the winner hurries and the loser delays.
    pub fn remoteness(&mut self, pile: &Pile) -> Result<u64, Refusal> {
        self.ask(|it| it.term(pile, Sequence::Remoteness))
    }

    /// A sequence's term as a number: 1 for a win, and for the moves their count.
    pub fn term(&mut self, at: &Pile, sequence: Sequence) -> Result<u64, Refusal> {
        if sequence == Sequence::Grundy {
            self.search.require_grundy_values()?;
        }
        self.check(at)?;
        let size = &at.size;
        if sequence == Sequence::Remoteness && size.to_u64().is_none() {
            return Err(Limit::Size.because(0, "remoteness is found only for piles below 2^64"));
        }
        if sequence != Sequence::Moves
            && let Some((unlisted, search)) = self.unlisted(Some(size))?
        {
            return unlisted.term(at, sequence, search);
        }
        let ban = at.ban(&self.rules);
        match (sequence, self.plain_range()) {
            (Sequence::Moves, _) => Ok(self.takes_at(at)?.len() as u64),
            (Sequence::Outcome, Some(range)) => Ok(range.value(size).min(1)),
            (Sequence::Grundy, Some(range)) => Ok(range.value(size)),
            (Sequence::Remoteness, Some(range)) => Ok(range.remoteness(size.to_u64().unwrap_or(0))),
            (Sequence::Outcome, ..) => {
                Ok((!self.is_lost_multiple(size) && !self.state(size)?.is_lost(ban)).into())
            }
            (Sequence::Grundy, ..) => {
                let ban =
                    ban.filter(|&take| size.is_at_least(take) && self.rules.takes().contains(take));
                let rank = ban.map(|take| self.rules.takes().up_to(take).len() as usize - 1);
                let (values, _, meter) = self.values(size.to_u64())?;
                values.locate(size, meter).map(|at| values.get(at, rank))
            }
            (Sequence::Remoteness, ..) => {
                let lengths = self.lengths.get_or_insert_with(|| Lengths::new(&self.rules));
                lengths.remoteness(size.to_u64().unwrap_or(0), ban, self.search.meter())
            }
        }
    }

    pub(super) fn takes_at(&mut self, pile: &Pile) -> Result<Vec<u64>, Refusal> {
        self.check(pile)?;
        if let Some((unlisted, search)) = self.unlisted(Some(&pile.size))? {
            return unlisted.takes_to(pile, Sequence::Outcome, 0, search);
        }
        if let Some(range) = self.plain_range() {
            return self.takes_in(range.takes_to(&pile.size, 0));
        }
        if self.is_lost_multiple(&pile.size) {
            return Ok(Vec::new());
        }
        if let Some(blocks) = &mut self.blocks {
            let mut takes = blocks.takes(&pile.size, self.search.meter())?;
            takes.retain(|&take| pile.last != Some(take));
            return Ok(takes);
        }
        let (tape, rules, meter) = self.states()?;
        let place = tape.locate(&pile.size, meter)?;
        let ban = pile.ban(rules);
        let fitting = rules.takes().iter().take_while(|&take| take <= place as u64);
        Ok(fitting
            .filter(|&take| ban != Some(take) && wins_by(tape.cells(), place, take))
            .collect())
    }

    /// The takes in some ranges, if the budget holds them.
    pub(super) fn takes_in(
        &mut self,
        ranges: [RangeInclusive<u64>; 2],
    ) -> Result<Vec<u64>, Refusal> {
        let count: u64 =
            ranges.iter().filter(|it| !it.is_empty()).map(|it| it.end() - it.start()).sum();
        self.meter().admit(Needs::at_least(count, count.saturating_mul(64)))?;
        self.meter().spend(count)?;
        Ok(ranges.into_iter().flatten().collect())
    }

    /// The one take whose ban would change who wins a pile of this size, if there is one.
    ///
    /// # Errors
    /// Also if the rules are no list of takes of at most 10^6.
    pub fn decisive_ban(&mut self, size: &Natural) -> Result<Option<u64>, Refusal> {
        self.ask(|it| {
            let has_bans = it.simple_rules()?.is_no_repeat();
            Ok(if has_bans {
                Some(it.state(size)?.exception()).filter(|&take| take > 0)
            } else {
                None
            })
        })
    }

    /// A take for a player who wants to win, or none if no take is legal.
    ///
    /// It is a winning take if there is one. Otherwise it resists: it leaves the opponent few
    /// replies that win. Which take that is may change between releases.
    pub fn best_take(&mut self, pile: &Pile) -> Result<Option<u64>, Refusal> {
        self.ask(|it| it.best_take_at(pile))
    }

    /// Drops what every method has worked out.
    pub(super) fn forget_all(&mut self) {
        (self.states, self.grundy, self.lengths, self.normal) = (None, None, None, None);
        self.blocks = self.blocks.take().map(|_| Blocks::new(&self.rules));
        self.unlisted = self.unlisted.take().map(|_| Box::new(Unlisted::new(self.rules())));
        self.search.forget();
    }

    /// The first lost fresh pile in a range.
    pub(crate) fn first_lost(
        &mut self,
        piles: std::ops::Range<u64>,
    ) -> Result<Option<u64>, Refusal> {
        if let Some(range) = self.plain_range() {
            return Ok(Some(range.next_lost(piles.start)).filter(|lost| piles.contains(lost)));
        }
        if let Some(blocks) = &mut self.blocks {
            return Ok(Some(blocks.next_lost(piles.start, self.search.meter())?)
                .filter(|lost| piles.contains(lost)));
        }
        for pile in piles {
            if !self.outcome(&Pile::fresh(pile))?.is_win() {
                return Ok(Some(pile));
            }
        }
        Ok(None)
    }

    /// Whether a winning take leaves a pile that would be won but for no-repeat.
    pub(crate) fn needs_ban(&mut self, pile: &Pile, take: u64) -> Result<bool, Refusal> {
        let is_ban = self.rules.is_no_repeat() && !self.rules.has_condition();
        Ok(is_ban && self.outcome(&Pile::fresh(pile.after(take).size))?.is_win())
    }

    /// The steps for each take that is tried, to find the winning takes of a pile. It is 0 if none is tried.
    pub(crate) fn steps_per_take(&mut self, size: u64) -> Result<u64, Refusal> {
        self.list()?;
        if self.unlisted(Some(&size.into()))?.is_some() {
            return Ok(Unlisted::steps_per_take(self.rules()));
        }
        Ok((self.plain_range().is_none() && self.blocks.is_none()).into())
    }

    pub(super) fn plain_range(&self) -> Option<PlainRange> {
        if self.is_search_only { None } else { PlainRange::of(&self.rules) }
    }

    /// Whether a theorem shows the pile to be lost, whatever is banned.
    pub(super) fn is_lost_multiple(&self, size: &Natural) -> bool {
        self.multiples.is_some_and(|period| size.remainder(period.length) == 0)
    }

    /// The rules as a list of takes or one range, for a question that needs that.
    pub(crate) fn simple_rules(&mut self) -> Result<Rules, Refusal> {
        self.list()?;
        self.listing.clone().transpose()?;
        if self.rules.largest_take() == u64::MAX {
            invalid!(
                Inapplicable,
                "this question needs finitely many takes, but those of {} have no bound",
                self.rules
            );
        }
        Ok(self.rules.clone())
    }

    /// Fails for a position that cannot come about, or that the numbers of the rules cannot hold.
    fn check(&self, at: &Pile) -> Result<(), Refusal> {
        at.check_takes(self.rules())?;
        if self.rules.largest_take() == u64::MAX && at.size.to_u64().is_none() {
            return Err(Limit::Size.because(0, "a pile of 2^64 or more needs takes with a bound"));
        }
        Ok(())
    }

    fn state(&mut self, size: &Natural) -> Result<State, Refusal> {
        if let Some(blocks) = &mut self.blocks {
            return Ok(match (&blocks.takes(size, self.search.meter())?[..], size.to_u64()) {
                // Under misère no take is needed on an empty pile, nor when the only one is banned.
                ([], Some(small @ (0 | 1))) if self.rules.is_misere() => {
                    State::new(small == 1, small)
                }
                (&[only], _) => State::new(false, only),
                (takes, _) => State::new(takes.is_empty(), 0),
            });
        }
        let (tape, _, meter) = self.states()?;
        tape.locate(size, meter).map(|at| tape.cell(at, 0))
    }

    fn states(&mut self) -> Result<(&mut Tape<States>, &Rules, &mut Meter), Refusal> {
        let tape = match &mut self.states {
            Some(tape) => tape,
            none => none.insert(states::tape(&self.rules, self.search.meter())?),
        };
        Ok((tape, &self.rules, self.search.meter()))
    }

    /// Grundy values that are right up to `pile`, or for all piles.
    ///
    /// Under no-repeat each take costs a cell in every row, so takes that do not fit are left out.
    pub(super) fn values(
        &mut self,
        pile: Option<u64>,
    ) -> Result<(&mut dyn Values, &Rules, &mut Meter), Refusal> {
        let largest = self.rules.takes().largest();
        let mut needed = pile.unwrap_or(largest).min(largest);
        // Doubling keeps a series of rising piles from starting over each time.
        if let Some((old, allowed)) = self.grundy.take_if(|(_, allowed)| *allowed < needed) {
            self.search.meter().release(old.bytes());
            needed = needed.max(2 * allowed).min(largest);
        }
        let (values, _) = match &mut self.grundy {
            Some(grundy) => grundy,
            none => none
                .insert((grundy::values(&self.rules.up_to(needed), self.search.meter())?, needed)),
        };
        Ok((&mut **values, &self.rules, self.search.meter()))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solver({})", self.rules())
    }
}
