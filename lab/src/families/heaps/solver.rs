//! Answers by Grundy values, as far as the heap or a proven period. Misère play is searched.

use marbles::{Outcome, Period};

use super::HeapRules;
use super::proof::prove;
use super::unsplit::Unsplit;
use super::values::Values;
use crate::engine::{
    Basis, Break, ExactPeriod, Found, MAX_LISTED_HEAP, Player, Ruleset, Search, Sequence, Solve,
};
use crate::families::pile::{Pile, Solver, Tape, least_period};
use crate::input::Digits;
use crate::support::{Budget, Limit, Natural, Needs, Refusal, invalid};

/// Each move of a heap prints what it leaves, so a longer one would be converted many times over.
const MAX_BROKEN_DIGITS: usize = 100_001;
const SPLITS_PER_STEP: u64 = 4;

pub(super) struct HeapSolver {
    search: Search<HeapRules>,
    values: Values,
    period: Option<Period>,
    /// The number of values at which a proof is tried next.
    next_proof: usize,
    /// For a code that is only a set of takes. It reaches what Grundy values do not tell.
    plain: Option<Solver>,
    /// For misère play, if no move splits a heap.
    unsplit: Option<Tape<Unsplit>>,
}

impl HeapSolver {
    pub(super) fn new(rules: HeapRules, is_misere: bool, budget: Budget) -> Self {
        Self {
            values: Values::new(rules.code.clone()),
            period: None,
            next_proof: 0,
            plain: rules.plain(is_misere).map(|rules| Solver::new(rules, budget)),
            unsplit: (is_misere && rules.splitting_takes() == 0)
                .then(|| Tape::new(Unsplit(rules.code.clone()))),
            search: Search::new(rules, budget).with_misere(is_misere),
        }
    }

    /// Solves heaps until it has this one, or has proved a period.
    fn reach(&mut self, heap: u64) -> Result<(), Refusal> {
        self.search.require_grundy_values()?;
        // The theorem does not cover unequal splits.
        let has_theorem = !self.rules().code.is_unequal;
        if !has_theorem {
            let more = heap.saturating_sub(self.values.rare.capacity() as u64);
            self.meter().admit(Needs::at_least(more, more.saturating_mul(6)))?;
        }
        while self.period.is_none() && heap >= self.values.values.len() as u64 {
            let extended = self.extend();
            let values = &self.values.values;
            if has_theorem && (values.len() >= self.next_proof || extended.is_err()) {
                self.period = prove(values, self.rules().largest_take() as usize);
                self.next_proof = values.len() + values.len() / 8;
            }
            match (extended, values.len() as u64) {
                (Err(limit), _) if limit != Limit::Cancelled && self.period.is_some() => {}
                (Err(limit), heaps) if has_theorem => return Err(limit.before_period(heaps)),
                (extended, heaps) => extended.map_err(|limit| limit.after(heaps, "piles"))?,
            }
        }
        Ok(())
    }

    fn extend(&mut self) -> Result<(), Limit> {
        let Values { values, rare, .. } = &mut self.values;
        let meter = self.search.meter();
        if meter.steps_left() == 0 {
            return Err(Limit::Steps);
        }
        if values.len() == rare.capacity() {
            let room = u32::try_from((2 * values.len()).max(64)).map_err(|_| Limit::Size)?;
            meter.reserve(values, room as usize)?;
            meter.reserve(rare, room as usize)?;
        }
        let splits = self.values.extend().ok_or(Limit::Size)?;
        meter.spend(splits / SPLITS_PER_STEP)
    }

    /// The value of a heap that has been reached.
    fn get(&self, heap: u64) -> u16 {
        self.values.values[self.period.map_or(heap, |period| period.fold(heap)) as usize]
    }

    /// A heap below 2^64 whose moves leave the same values, as long as the part split off is small.
    fn stand_in(&mut self, heap: &Natural) -> Result<u64, Refusal> {
        self.reach(heap.to_u64().unwrap_or(u64::MAX))?;
        Ok(match (heap.to_u64(), self.period) {
            (None, Some(Period { length, .. })) => {
                (1_u64 << 62).next_multiple_of(length) + heap.remainder(length)
            }
            (heap, _) => heap.unwrap_or_default(),
        })
    }

    /// The moves on one heap that leave this value.
    fn breaks_to(
        &mut self,
        heap: &Natural,
        target: u16,
        moves: &mut Vec<Break>,
    ) -> Result<(), Refusal> {
        let size = self.stand_in(heap)?;
        let lists_all = size <= MAX_LISTED_HEAP;
        // A part beyond the first round of the period could as well be a period smaller.
        let most = self.period.filter(|_| !lists_all).map_or(u64::MAX, |period| period.end() + 1);
        for (take, parts) in Vec::from_iter(self.rules().parts(heap)) {
            let parts = parts.start..parts.end.min(most);
            self.meter().spend(parts.end.saturating_sub(parts.start))?;
            let hits =
                parts.filter(|&part| self.get(part) ^ self.get(size - take - part) == target);
            for part in hits {
                moves.push(Break::on(heap, take, part));
                if part > 0 && !lists_all {
                    break;
                }
            }
            let bytes = moves.len() as u64 * (256 + heap.0.bits());
            self.meter().admit(Needs::at_least(0, bytes))?;
        }
        Ok(())
    }

    /// The proven least start and period of the outcomes or the Grundy values.
    fn period(&mut self, sequence: Sequence) -> Result<Period, Refusal> {
        let rules = self.search.rules();
        match (sequence, &mut self.plain) {
            (_, Some(plain)) => {
                return plain.borrowing(self.search.meter(), |it| it.period(sequence));
            }
            (Sequence::Moves | Sequence::Remoteness, _) => {
                invalid!(Inapplicable, "{} has periods only of outcome and grundy", rules.code)
            }
            (Sequence::Outcome, _) if self.search.is_misere() => {
                let why =
                    "the lab has no proof of a period under misere where a move may split a heap";
                let tape = self.unsplit.as_mut().ok_or_else(|| Limit::Size.because(0, why))?;
                return tape.period_of(|is_won| is_won, self.search.meter());
            }
            _ if rules.code.is_unequal && !self.search.is_misere() => {
                return Err(
                    Limit::Size.because(0, "the lab has no proof of a period of Grundy's game")
                );
            }
            _ => self.reach(u64::MAX)?,
        }
        let period = self.period.expect("no search reaches the heap 2^64 - 1");
        let is_lost = |heap| self.get(heap) == 0;
        Ok(match sequence {
            Sequence::Grundy => period,
            _ => least_period(period, |heap, shift| is_lost(heap) == is_lost(heap + shift)),
        })
    }

    /// Asks the solver of a set of takes, if this is one heap of such a game.
    fn plain<T>(
        &mut self,
        heaps: &[Natural],
        question: impl FnOnce(&mut Solver, &Pile) -> Result<T, Refusal>,
    ) -> Option<Found<T>> {
        let ([heap], Some(plain)) = (heaps, &mut self.plain) else { return None };
        let answer =
            plain.borrowing(self.search.meter(), |it| question(it, &Pile::fresh(heap.clone())));
        Some(answer.map(|answer| (answer, Basis::Search)))
    }
}

impl Solve for HeapSolver {
    type Game = HeapRules;

    fn rules(&self) -> &HeapRules {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<HeapRules> {
        &mut self.search
    }

    fn forget(&mut self) {
        let code = self.rules().code.clone();
        self.unsplit = self.unsplit.take().map(|_| Tape::new(Unsplit(code.clone())));
        (self.values, self.period, self.next_proof) = (Values::new(code), None, 0);
        self.plain.iter_mut().for_each(Solve::forget);
        self.search.forget();
    }

    fn winning_moves(&mut self, heaps: &Vec<Natural>, player: Player) -> Found<Vec<Break>> {
        if let Some(found) = self.plain(heaps, Solver::winning_takes) {
            let (takes, basis) = found?;
            return Ok((
                takes.into_iter().map(|take| Break::on(&heaps[0], take, 0)).collect(),
                basis,
            ));
        }
        if self.unsplit.is_some() && heaps.len() == 1 {
            let mut winning = Vec::new();
            for mv in Vec::from_iter(self.rules().moves(heaps, player)) {
                winning.extend((!self.outcome(&mv.leaves, player)?.0.is_win()).then_some(mv));
            }
            return Ok((winning, Basis::Search));
        }
        if self.search.is_misere() {
            return Solve::winning_moves(&mut self.search, heaps, player);
        }
        Ok((self.moves_to(heaps, 0)?, Basis::Search))
    }

    fn moves_to(&mut self, heaps: &Vec<Natural>, value: u64) -> Result<Vec<Break>, Refusal> {
        let change = self.grundy(heaps)?.0 ^ value;
        let mut moves = Vec::new();
        for equal in heaps.chunk_by(Natural::eq).filter(|_| change != 0) {
            let target = change ^ self.grundy(&equal[..1].into())?.0;
            if let Some(found) =
                self.plain(&equal[..1], |it, pile| it.moves_to(&pile.clone(), target))
            {
                moves.extend(found?.0.into_iter().map(|take| Break::on(&equal[0], take, 0)));
            } else if let Ok(target) = target.try_into() {
                self.breaks_to(&equal[0], target, &mut moves)?;
            }
        }
        Ok(moves)
    }

    fn proven_period(&mut self, sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        self.period(sequence)
            .map(|Period { start, length }| ExactPeriod { start, length: length.into() })
    }

    fn equivalent_pile(&mut self, size: &Digits, sequence: Sequence) -> Result<Natural, Refusal> {
        if sequence == Sequence::Grundy {
            return self.period(sequence).map(|it| size.folded(&it.length.into(), it.start.into()));
        }
        // A move names the heaps that it leaves, so it needs the heap itself.
        if size.as_str().len() > MAX_BROKEN_DIGITS {
            return Err(Limit::Size.because(0, "past 10^100000 a heap has only its Grundy value"));
        }
        size.as_str().parse()
    }

    fn steps_per_row(&mut self, last: u64) -> Result<u64, Refusal> {
        let rules = self.rules();
        Ok(rules.splitting_takes().saturating_mul(last).saturating_add(rules.largest_take()))
    }

    fn outcome(&mut self, heaps: &Vec<Natural>, player: Player) -> Found<Outcome> {
        let is_misere = self.search.is_misere();
        if let (Some(tape), [heap], None) = (&mut self.unsplit, &heaps[..], &self.plain) {
            return tape
                .locate(heap, self.search.meter())
                .map(|at| (Outcome::win_if(tape.cell(at, 0)), Basis::Search));
        }
        match self.plain(heaps, Solver::outcome) {
            Some(found) => found,
            None if is_misere => Solve::outcome(&mut self.search, heaps, player),
            None => self.grundy(heaps).map(|(value, basis)| (Outcome::win_if(value != 0), basis)),
        }
    }

    fn grundy(&mut self, heaps: &Vec<Natural>) -> Found<u64> {
        self.search.require_grundy_values()?;
        let mut sum = 0;
        for heap in heaps {
            sum ^= match self.plain(std::slice::from_ref(heap), Solver::grundy) {
                Some(found) => found?.0,
                None => self.stand_in(heap).map(|size| self.get(size))?.into(),
            };
        }
        Ok((sum, Basis::Search))
    }

    fn remoteness(&mut self, heaps: &Vec<Natural>, player: Player) -> Found<u64> {
        match self.plain(heaps, Solver::remoteness) {
            Some(found) => found,
            None => Solve::remoteness(&mut self.search, heaps, player),
        }
    }
}
