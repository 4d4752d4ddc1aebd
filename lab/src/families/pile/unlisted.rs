//! Chooses a method for rules with a condition, or with very many or very large takes.

use marbles::Period;

use super::condition::Name;
use super::monotone::{MAX_HORIZON, Monotone};
use super::rows::Rows;
use super::sieve::Sieve;
use super::tape::least_period;
use super::{Pile, Rules, Sequence};
use crate::engine::quantity::Score;
use crate::engine::{Player, Search, Solve};
use crate::families::stacks::Automaton;
use crate::support::{Limit, Meter, Needs, Refusal};

/// With more takes than this, rows for each take of the mover's own cost more than a search.
const MAX_OWN: u64 = 1000;

/// The generic search, which tries only what play can reach. Every method draws on its meter.
type Fallback = Search<Rules>;

pub(super) struct Unlisted {
    rules: Rules,
    /// For outcomes, and for Grundy values.
    sieves: [Option<Sieve>; 2],
    /// It is none until a Grundy value has been asked for.
    monotone: Option<Option<Monotone>>,
    /// By sequence.
    rows: [Option<Rows>; 4],
    /// Where the condition has failed in the rows, though play may never go there.
    fault: Option<Refusal>,
    /// Whether play has been found to reach too many piles for the search.
    is_dense: bool,
    /// It is none until one has been sought.
    automaton: Option<Option<Automaton>>,
}

impl Unlisted {
    pub(super) fn new(rules: &Rules) -> Self {
        let (sieves, monotone, rows) = Default::default();
        Self {
            rules: rules.clone(),
            sieves,
            monotone,
            rows,
            fault: None,
            is_dense: false,
            automaton: None,
        }
    }

    /// The largest pile for which these methods need no period.
    pub(super) fn reach(rules: &Rules) -> u64 {
        rules.largest_take().min(1 << 40) * if rules.is_set() { 16 } else { 1 }
    }

    /// An outcome is 1 for a win. The sequence is not the moves.
    pub(super) fn term(
        &mut self,
        at: &Pile,
        sequence: Sequence,
        search: &mut Fallback,
    ) -> Result<u64, Refusal> {
        if let Some(automaton) = self.automaton(at, sequence, search.meter())? {
            return Ok(u64::from(!automaton.is_lost(&at.as_stacks(automaton.stacks()))));
        }
        if let Some(term) = self.sieved(at, sequence, search.meter()).transpose() {
            return term;
        }
        if let Some(term) = self.if_monotone(at, sequence, search.meter()).transpose() {
            return term;
        }
        if let Some(term) = self.if_sparse(at, sequence, search).transpose() {
            return term;
        }
        let reads_own = self.rules.reads(Name::Own);
        let largest = self.rules.largest_take();
        if self.fault.is_none() && (!reads_own || largest <= MAX_OWN) {
            // With `own`, there are rows only for the last takes that the condition can allow.
            if reads_own && at.last > Some(largest) {
                return self.by_options(at, sequence, search);
            }
            match self.rows(sequence, search.meter())?.value(at, search.meter()) {
                Ok(value) if sequence == Sequence::Remoteness => {
                    return Ok(Score(value).remoteness());
                }
                Err(fault @ Refusal::Invalid(_)) => self.fault = Some(fault),
                value => return value.map(u64::from),
            }
        }
        Self::searched(at, sequence, search).map_err(|refusal| match &self.fault {
            Some(fault) if refusal.is_spent() => fault.clone(),
            _ => refusal,
        })
    }

    pub(super) fn is_by_automaton(&self, at: &Pile) -> bool {
        matches!(self.automaton, Some(Some(_))) && self.rules.is_far(at)
    }

    /// The proven automaton of the outcomes, if the pile needs one and a part of the budget finds it.
    fn automaton(
        &mut self,
        at: &Pile,
        sequence: Sequence,
        meter: &mut Meter,
    ) -> Result<Option<&Automaton>, Refusal> {
        if sequence != Sequence::Outcome || meter.budget.is_search_only || !self.rules.is_far(at) {
            return Ok(None);
        }
        if self.automaton.is_none() {
            let find = |(rules, count)| {
                meter.share(meter.steps_left() / 4, |it| Automaton::find_quietly(&rules, count, it))
            };
            self.automaton = Some(self.rules.on_stacks().map(find).transpose()?.flatten());
        }
        Ok(self.automaton.as_ref().and_then(Option::as_ref))
    }

    /// The Grundy value, if the legal takes only grow or only shrink with the last one and the pile is in reach.
    fn if_monotone(
        &mut self,
        at: &Pile,
        sequence: Sequence,
        meter: &mut Meter,
    ) -> Result<Option<u64>, Refusal> {
        // Far above the largest take, a period is the better way.
        let is_near = |&pile: &u64| pile <= MAX_HORIZON && pile / 16 <= self.rules.largest_take();
        let Some(pile) = at.size.to_u64().filter(is_near).filter(|_| sequence == Sequence::Grundy)
        else {
            return Ok(None);
        };
        self.monotone.take_if(|known| known.as_ref().is_some_and(|it| pile > it.horizon.into()));
        let monotone = match &mut self.monotone {
            Some(known) => known,
            none => none.insert(Monotone::new(&self.rules, pile, meter)?),
        };
        let Some(monotone) = monotone.as_mut().filter(|it| it.steps_to(pile) <= meter.steps_left())
        else {
            return Ok(None);
        };
        monotone.value(at, pile as u32, &self.rules, meter).map(|value| Some(value.into()))
    }

    /// Where the rows may pass the budget, the search gets a try first. It wins if play reaches few piles.
    fn if_sparse(
        &mut self,
        at: &Pile,
        sequence: Sequence,
        search: &mut Fallback,
    ) -> Result<Option<u64>, Refusal> {
        let pile = at.size.to_u64().unwrap_or(u64::MAX);
        if self.is_dense
            || pile / 16 > self.rules.largest_take()
            || self.rules.require_period().is_ok()
        {
            return Ok(None);
        }
        let unsolved =
            pile.saturating_sub(self.rows[sequence as usize].as_ref().map_or(0, Rows::piles));
        let steps = search.meter().steps_left();
        let held = search.meter().held();
        if unsolved.saturating_mul(pile) < steps / 2 {
            return Ok(None);
        }
        let withheld = search.meter().withhold(steps / 8);
        let term = Self::searched(at, sequence, search);
        search.meter().give_back(withheld);
        self.is_dense = term.as_ref().is_err_and(Refusal::is_spent);
        if self.is_dense {
            search.forget_down_to(held);
            return Ok(None);
        }
        term.map(Some)
    }

    /// The outcome or the remoteness, from those of the options.
    fn by_options(
        &mut self,
        at: &Pile,
        sequence: Sequence,
        search: &mut Fallback,
    ) -> Result<u64, Refusal> {
        let rules = self.rules.clone();
        search.meter().spend(at.cost(&rules)?)?;
        let (mut won, mut lost) = (Vec::new(), Vec::new());
        for next in at.legal_takes(&rules).map(|take| at.after(take)) {
            let is_won = self.term(&next, Sequence::Outcome, search)? == 1;
            if is_won { &mut won } else { &mut lost }.push(self.term(&next, sequence, search)?);
        }
        Ok(match (sequence, lost.iter().min().or(won.iter().max())) {
            (Sequence::Remoteness, best) => best.map_or(0, |moves| moves + 1),
            (_, None) => rules.is_misere().into(),
            _ => (!lost.is_empty()).into(),
        })
    }

    fn searched(at: &Pile, sequence: Sequence, search: &mut Fallback) -> Result<u64, Refusal> {
        let at = search.rules().without_unread(at.clone());
        Ok(match sequence {
            Sequence::Grundy => Solve::grundy(search, &at)?.0,
            Sequence::Remoteness => Solve::remoteness(search, &at, Player::Left)?.0,
            _ => Solve::outcome(search, &at, Player::Left)?.0.is_win().into(),
        })
    }

    /// What it costs to try whether a take wins.
    pub(super) fn steps_per_take(rules: &Rules) -> u64 {
        10 + rules.cost()
    }

    /// The legal takes that leave a position with this term.
    pub(super) fn takes_to(
        &mut self,
        at: &Pile,
        sequence: Sequence,
        term: u64,
        search: &mut Fallback,
    ) -> Result<Vec<u64>, Refusal> {
        if let Some(automaton) = self.automaton(at, sequence, search.meter())? {
            return at.winning_takes(automaton, search.meter());
        }
        // This refuses a pile that is out of reach, and so bounds the takes.
        self.term(at, sequence, search)?;
        let rules = self.rules.clone();
        let mut found = Vec::new();
        let most = at.size.to_u64().unwrap_or(u64::MAX).min(rules.largest_take());
        for take in search.meter().temporary(|meter| rules.numbers().up_to(most, meter))?.iter() {
            search.meter().spend(Self::steps_per_take(&rules))?;
            if at.allows(take, &rules)? && self.term(&at.after(take), sequence, search)? == term {
                search.meter().admit(Needs::at_least(0, 16 * found.len() as u64))?;
                found.push(take);
            }
        }
        Ok(found)
    }

    /// A period that holds for every position.
    pub(super) fn period_of_rows(
        &mut self,
        sequence: Sequence,
        meter: &mut Meter,
    ) -> Result<Period, Refusal> {
        self.rules.require_period()?;
        if self.rules.reads(Name::Own) && self.rules.largest_take() > MAX_OWN {
            return Err(Limit::Size
                .because(0, &format!("no period is sought with own and takes above {MAX_OWN}")));
        }
        self.rows(if sequence == Sequence::Moves { Sequence::Outcome } else { sequence }, meter)?
            .prove(meter)
    }

    pub(super) fn period(
        &mut self,
        sequence: Sequence,
        search: &mut Fallback,
    ) -> Result<Period, Refusal> {
        let known = self.period_of_rows(sequence, search.meter())?;
        let mut terms = Vec::new();
        let mut bytes = 0;
        for pile in (0..known.end() + known.length).map(Pile::fresh) {
            let term = match sequence {
                Sequence::Moves => self.takes_to(&pile, Sequence::Outcome, 0, search)?,
                _ => vec![self.term(&pile, sequence, search)?],
            };
            bytes += 64 + size_of_val(&term[..]) as u64;
            search.meter().admit(Needs::at_least(0, bytes))?;
            search.meter().spend(50)?;
            terms.push(term);
        }
        Ok(least_period(known, |pile, shift| {
            terms[pile as usize] == terms[(pile + shift) as usize]
        }))
    }

    fn rows(&mut self, sequence: Sequence, meter: &mut Meter) -> Result<&mut Rows, Refusal> {
        Ok(match &mut self.rows[sequence as usize] {
            Some(rows) => rows,
            none => none.insert(Rows::new(&self.rules, sequence, meter)?),
        })
    }

    /// The term by the sieve, if that suits the rules.
    fn sieved(
        &mut self,
        pile: &Pile,
        sequence: Sequence,
        meter: &mut Meter,
    ) -> Result<Option<u64>, Refusal> {
        let is_grundy = sequence == Sequence::Grundy;
        let size = pile.size.to_u64().unwrap_or(u64::MAX);
        // Far above the largest take, a period is the better way.
        if sequence == Sequence::Remoteness
            || !self.rules.is_set()
            || size > Self::reach(&self.rules)
        {
            return Ok(None);
        }
        let place = usize::from(is_grundy);
        if let Some(last) =
            self.sieves[place].as_ref().map_or(Some(0), |it| (it.last < size).then_some(it.last))
        {
            meter.release(self.sieves[place].take().map_or(0, |sieve| sieve.bytes()));
            // Doubling keeps a series of rising piles from starting over each time.
            let doubled = |meter: &mut Meter| self.sieve(2 * last, is_grundy, meter);
            let sieve =
                match (size < 2 * last).then(|| meter.share(meter.steps_left() / 2, doubled)) {
                    Some(sieve) if !sieve.as_ref().is_err_and(Refusal::is_spent) => sieve,
                    _ => self.sieve(size, is_grundy, meter),
                };
            self.sieves[place] = match sieve {
                Err(Refusal::Invalid(_)) => return Ok(None),
                sieve => Some(sieve?),
            };
        }
        let term = |sieve: &Sieve| {
            if is_grundy {
                sieve.grundy[size as usize].into()
            } else {
                u64::from(!sieve.is_lost(size))
            }
        };
        Ok(self.sieves[place].as_ref().map(term))
    }

    fn sieve(&self, last: u64, has_grundy: bool, meter: &mut Meter) -> Result<Sieve, Refusal> {
        let sieve = meter.temporary(|meter| {
            let takes = self.rules.set_up_to(last, meter)?;
            Ok::<_, Refusal>(Sieve::new(&takes, last, self.rules.is_misere(), has_grundy, meter)?)
        })?;
        meter.claim(sieve.bytes())?;
        Ok(sieve)
    }
}
