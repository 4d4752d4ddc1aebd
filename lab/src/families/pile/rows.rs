//! Solves any rules pile by pile, and keeps only what their condition can ask about.
//!
//! What a take leads to does not depend on the take before it. So a pile has one **row** of its takes
//! with their values, and the last take only decides which of them are allowed. For outcomes the row
//! holds just the winning takes. A pile has several rows only if the condition reads `own` or `first`.

use hashbrown::HashMap;
use marbles::internals::proof::repeat::find_period;
use marbles::{Outcome, Period};

use super::condition::{Facts, Name};
use super::legal::{MANY_TAKES, legal_among, list_takes, mex_of_takes, unanswered};
use super::{Pile, Rules, Sequence};
use crate::engine::quantity::{Mex, Quantity, Score};
use crate::support::memo::remember;
use crate::support::{Limit, Meter, Needs, Refusal};

/// A take, and the value of what it leaves.
type Entry = (u32, u32);

pub(super) struct Rows {
    rules: Rules,
    /// Not the moves. An outcome is 1 for a win, and a remoteness is a [`Score`].
    sequence: Sequence,
    /// Those up to `horizon`.
    takes: Vec<u32>,
    horizon: u64,
    reads_own: bool,
    /// 2 if the players differ.
    players: usize,
    /// Without a last take to ask about, a cell holds the value itself and there are no rows.
    has_rows: bool,
    /// Whether the condition is put to every take, and not only to those that matter, to find its faults.
    is_thorough: bool,
    cost: u64,
    /// By pile, then by the last take if `own` is read, and then by player.
    cells: Vec<u32>,
    rows: Vec<Vec<Entry>>,
    /// For each cell, the least winning take or 0. It is kept only where many takes are tried against it.
    replies: Option<Vec<u32>>,
    /// Where a period is sought, equal rows get the same cell.
    places: HashMap<Vec<Entry>, u32>,
    /// The lost piles of each player, if there are no rows.
    lost: [Vec<u32>; 2],
    period: Option<Period>,
}

impl Rows {
    /// If the rules read `own`, their takes must be few.
    pub(super) fn new(
        rules: &Rules,
        sequence: Sequence,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let reads_own = rules.reads(Name::Own);
        let has_rows = reads_own || rules.reads(Name::Last);
        let is_thorough = rules.may_fail() && (!has_rows || rules.largest_take() <= 64);
        let has_replies = has_rows
            && !reads_own
            && !is_thorough
            && sequence == Sequence::Outcome
            && rules.largest_take() >= MANY_TAKES as u64;
        let mut rows = Self {
            rules: rules.clone(),
            sequence,
            takes: Vec::new(),
            horizon: 0,
            reads_own,
            players: 1 + usize::from(rules.reads(Name::First)),
            has_rows,
            is_thorough,
            cost: rules.cost(),
            cells: Vec::new(),
            rows: Vec::new(),
            replies: has_replies.then(Vec::new),
            places: HashMap::new(),
            lost: Default::default(),
            period: None,
        };
        if reads_own {
            rows.list_takes(rules.largest_take(), meter)?;
        }
        Ok(rows)
    }

    fn list_takes(&mut self, horizon: u64, meter: &mut Meter) -> Result<(), Limit> {
        let horizon = horizon.min(self.rules.largest_take());
        if horizon > self.horizon {
            list_takes(&self.rules, horizon, &mut self.takes, meter)?;
            self.horizon = horizon;
        }
        Ok(())
    }

    fn width(&self) -> usize {
        self.players * if self.reads_own { self.takes.len() + 1 } else { 1 }
    }

    pub(super) fn piles(&self) -> u64 {
        (self.cells.len() / self.width()) as u64
    }

    /// How many equal piles prove a period. A row looks back by one take, and whether a reply fits by another.
    fn depth(&self) -> u64 {
        self.rules.largest_take().saturating_mul(2)
    }

    /// The value of a position, whose pile is solved first.
    pub(super) fn value(&mut self, at: &Pile, meter: &mut Meter) -> Result<u32, Refusal> {
        let pile =
            match (self.reach(at.size.to_u64().unwrap_or(u64::MAX), meter)?, at.size.to_u64()) {
                (None, Some(pile)) => pile,
                _ => at.size.in_first_round(self.prove(meter)?),
            };
        let last = at.last.unwrap_or(0);
        let rank = self.takes.binary_search(&(last as u32)).map_or(0, |rank| rank + 1);
        let mut steps = 0;
        let value = self.read(at.facts(pile, 0, &self.rules)?, rank, &mut steps)?;
        meter.spend(steps)?;
        Ok(value)
    }

    /// A period of every position's value and winning takes, though perhaps not the least.
    pub(super) fn prove(&mut self, meter: &mut Meter) -> Result<Period, Refusal> {
        self.rules.require_period()?;
        self.reach(u64::MAX, meter)?.ok_or(Limit::Size.into())
    }

    /// Solves up to `pile`, or else returns a period that makes that needless.
    fn reach(&mut self, pile: u64, meter: &mut Meter) -> Result<Option<Period>, Refusal> {
        let has_proof = self.rules.require_period().is_ok();
        let sequence = self.sequence;
        let depth = self.depth();
        // Remoteness repeats only where play always ends soon, and that shows early.
        let may_repeat = |piles: u64| {
            has_proof && (sequence != Sequence::Remoteness || piles / 16 <= depth.max(1 << 10))
        };
        let unknown = |limit: Limit, piles| {
            if may_repeat(piles) { limit.before_period(piles) } else { limit.after(piles, "piles") }
        };
        if pile >= u32::MAX.into() && (!has_proof || depth >= u32::MAX.into()) {
            return Err(Limit::Size
                .because(0, "these rules have no proven period, and are solved only below 2^32"));
        }
        while pile >= self.piles() {
            let piles = self.piles();
            match self.period {
                // The first round must be solved, and the takes from it.
                Some(period) if piles >= period.end() => return Ok(self.period),
                None if !may_repeat(piles) => self.admit(pile - piles, meter)?,
                None if piles.is_power_of_two() && piles / 2 > depth => {
                    let found = find_period(&self.cells, self.depth() as usize, self.width());
                    self.period = found.map(|it| Period { start: it.start + self.depth(), ..it });
                }
                _ => {}
            }
            if let Err(refusal) = self.extend(piles, meter) {
                self.cells.truncate(piles as usize * self.width());
                self.replies.iter_mut().for_each(|replies| replies.truncate(self.cells.len()));
                self.lost.iter_mut().for_each(|lost| lost.retain(|&lost| u64::from(lost) < piles));
                let Refusal::Unknown(spent) = refusal else { return Err(refusal) };
                return Err(unknown(spent.limit, piles));
            }
        }
        Ok(None)
    }

    /// Refuses so many more piles, if they are plainly out of reach.
    fn admit(&self, piles: u64, meter: &Meter) -> Result<(), Refusal> {
        let cells = piles.saturating_mul(self.width() as u64);
        let bytes = if self.has_rows && self.places.is_empty() { 68 } else { 4 };
        meter.admit(Needs::at_least(cells.saturating_mul(8), cells.saturating_mul(bytes)))
    }

    /// Solves the next pile.
    fn extend(&mut self, pile: u64, meter: &mut Meter) -> Result<(), Refusal> {
        if pile > self.horizon {
            self.list_takes((2 * pile).min(u32::MAX.into()), meter)?;
        }
        let needed = self.cells.len() + self.width();
        if self.cells.capacity() < needed {
            self.replies.iter_mut().try_for_each(|replies| meter.reserve(replies, 2 * needed))?;
            meter.reserve(&mut self.cells, 2 * needed)?;
        }
        let fitting = self.takes.partition_point(|&take| u64::from(take) <= pile);
        for column in 0..self.width() {
            let rank = column / self.players;
            let player = column % self.players;
            let mut steps = 8;
            let last = rank.checked_sub(1).map_or(0, |rank| self.takes[rank].into());
            let facts = [pile as i64, 0, last, 0, (player == 0).into()];
            let cell = if self.has_rows {
                let row = self.row(facts, fitting, &mut steps)?;
                self.replies
                    .iter_mut()
                    .for_each(|replies| replies.push(row.first().map_or(0, |entry| entry.0)));
                self.store(row, meter)?
            } else {
                self.solve_directly(facts, fitting, &mut steps)?
            };
            self.cells.push(cell);
            if !self.has_rows && self.sequence == Sequence::Outcome && cell == 0 {
                meter.claim(8)?;
                self.lost[player].push(pile as u32);
            }
            meter.spend(steps)?;
        }
        Ok(())
    }

    fn row(
        &self,
        facts @ [pile, _, last, _, first]: Facts,
        fitting: usize,
        steps: &mut u64,
    ) -> Result<Vec<Entry>, Refusal> {
        let mut row = Vec::new();
        let mut enter = |rank, take: u32, steps: &mut u64| {
            let value =
                self.read([pile - i64::from(take), 0, take.into(), last, 1 - first], rank, steps)?;
            if self.sequence != Sequence::Outcome || value == 0 {
                row.push((take, value));
            }
            Ok::<_, Refusal>(())
        };
        if let Some(all) = self.replies.as_ref().filter(|_| fitting >= MANY_TAKES) {
            // Most takes lose to the least winning take of what they leave.
            let top = self.place(pile, 1 - first);
            let players = self.players;
            let reply = |take| all[top - take as usize * players];
            let takes = unanswered(&self.rules, facts, &self.takes[..fitting], reply, steps);
            *steps += takes.len() as u64;
            takes.into_iter().try_for_each(|take| enter(0, take, steps))?;
        } else {
            (1..)
                .zip(&self.takes[..fitting])
                .try_for_each(|(rank, &take)| enter(rank, take, steps))?;
        }
        if self.sequence == Sequence::Remoteness {
            *steps += 8 * row.len() as u64;
            row.sort_by_key(|&(_, value)| std::cmp::Reverse(Score(value).before()));
        }
        Ok(row)
    }

    fn store(&mut self, mut row: Vec<Entry>, meter: &mut Meter) -> Result<u32, Limit> {
        let place = self.rows.len() as u32;
        let bytes = 64 + size_of_val(&row[..]) as u64;
        if self.sequence != Sequence::Remoteness && self.rules.require_period().is_ok() {
            if let Some(&known) = self.places.get(&row) {
                return Ok(known);
            }
            remember(&mut self.places, row.clone(), place, bytes, meter)?;
        }
        meter.claim(bytes)?;
        row.shrink_to_fit();
        self.rows.push(row);
        Ok(place)
    }

    /// The place of a cell, if the rules do not read `own`. There are one or two players.
    #[inline(always)]
    fn place(&self, pile: i64, first: i64) -> usize {
        pile as usize * self.players + ((1 - first) as usize & (self.players - 1))
    }

    fn cell(&self, pile: i64, rank: usize, first: i64) -> u32 {
        let run =
            if self.reads_own { pile * (self.takes.len() as i64 + 1) + rank as i64 } else { pile };
        self.cells[self.place(run, first)]
    }

    /// The value of a solved pile after the take of that rank, which counts from 1.
    fn read(
        &self,
        facts @ [pile, .., first]: Facts,
        rank: usize,
        steps: &mut u64,
    ) -> Result<u32, Refusal> {
        let cell = self.cell(pile, rank, first);
        if !self.has_rows {
            return Ok(cell);
        }
        // The best entry comes first, and only a mex needs more.
        let most = if self.sequence == Sequence::Grundy { usize::MAX } else { 1 };
        self.combine(facts, self.rows[cell as usize].iter().copied(), most, steps)
    }

    fn solve_directly(
        &self,
        facts @ [pile, .., first]: Facts,
        fitting: usize,
        steps: &mut u64,
    ) -> Result<u32, Refusal> {
        let lost = &self.lost[first as usize % self.players];
        let entries = self.takes[..fitting]
            .iter()
            .map(|&take| (take, self.cell(pile - i64::from(take), 0, 1 - first)));
        let has_few_lost = self.sequence == Sequence::Outcome && 16 * lost.len() < fitting;
        if let Some(condition) = self.rules.condition()
            && fitting >= MANY_TAKES
            && (self.is_thorough || !has_few_lost)
        {
            let legal =
                legal_among(&self.rules, &condition.expr, facts, &self.takes[..fitting], steps)?;
            *steps += 16 + legal.len() as u64 / 2;
            Ok(self.by_legal_takes(facts, &legal))
        } else if self.sequence != Sequence::Outcome {
            self.combine(facts, entries, usize::MAX, steps)
        } else if has_few_lost {
            *steps += 16 * lost.len() as u64;
            let takes = lost.iter().rev().map(|&lost| (pile as u32 - lost, 0));
            self.combine(
                facts,
                takes.filter(|(take, _)| self.takes.binary_search(take).is_ok()),
                1,
                steps,
            )
        } else {
            let mut seen = 0;
            let winning = entries.inspect(|_| seen += 1).filter(|&(_, value)| value == 0);
            self.combine(facts, winning, 1, steps).inspect(|_| *steps += seen)
        }
    }

    fn by_legal_takes(&self, [pile, .., first]: Facts, legal: &[u32]) -> u32 {
        let top = self.place(pile, 1 - first);
        let players = self.players;
        let mut options = legal.iter().map(|&take| self.cells[top - take as usize * players]);
        let ending = Outcome::win_if(self.rules.is_misere());
        match self.sequence {
            Sequence::Grundy => mex_of_takes(&self.cells[..top], legal),
            Sequence::Remoteness => {
                options.map(|it| Score(it).before()).max().unwrap_or(Score::ended(ending)).0
            }
            _ => (legal.is_empty() && ending.is_win() || options.any(|wins| wins == 0)).into(),
        }
    }

    /// The value of a position, from the first `most` entries that the rules allow.
    #[inline(always)]
    fn combine(
        &self,
        mut facts: Facts,
        entries: impl Iterator<Item = Entry>,
        most: usize,
        steps: &mut u64,
    ) -> Result<u32, Refusal> {
        let fitting =
            self.takes.iter().copied().take_while(move |&take| i64::from(take) <= facts[0]);
        let mut allows = |take: u32| {
            *steps += self.cost;
            facts[Name::Take as usize] = take.into();
            self.rules.allows(&facts)
        };
        if self.is_thorough {
            fitting.clone().try_for_each(|take| allows(take).map(drop))?;
        }
        let mut mex = Mex::default();
        let mut score = Score::default();
        let mut found = 0;
        for (take, value) in entries {
            if allows(take)? {
                match self.sequence {
                    Sequence::Grundy => mex.add(value),
                    Sequence::Remoteness => score.add(value),
                    _ => return Ok(1),
                }
                found += 1;
                if found == most {
                    break;
                }
            }
        }
        let is_misere = self.rules.is_misere();
        Ok(match self.sequence {
            Sequence::Grundy => mex.value(),
            Sequence::Remoteness if found == 0 => Score::ended(Outcome::win_if(is_misere)).0,
            Sequence::Remoteness => score.0,
            _ if is_misere => {
                fitting.map(allows).find(|it| it != &Ok(false)).transpose()?.is_none().into()
            }
            _ => 0,
        })
    }
}
