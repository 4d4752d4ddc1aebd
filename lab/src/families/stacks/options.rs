//! The positions that one move reaches.

use std::iter::from_fn;
use std::sync::Arc;

use itertools::Itertools;

use super::StackRules;
use super::moves::{Amounts, Move};
use super::position::{StackPosition, naturals, words};
use super::symmetry::Placement;
use crate::automata::{NEW, Numeration};
use crate::support::{Budget, Limit, Meter, Natural, Refusal};

/// Amounts are tried without a budget if that takes at most so many steps.
const QUICK: u64 = 1 << 24;

type Placed = Box<dyn Iterator<Item = (Arc<Move>, Placement)>>;

fn at<T: Clone>(stacks: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&place| stacks[place].clone()).collect()
}

fn unlimited() -> Meter {
    Meter::new(Budget::default().with_steps(u64::MAX).with_memory(u64::MAX))
}

/// Tries each move in each place. An option may come more than once.
pub(super) struct Options {
    placed: Placed,
    /// The last option. Outside the places of the present move it is the position.
    next: Vec<u64>,
    present: Option<Present>,
}

/// One move in one place.
struct Present {
    mv: Arc<Move>,
    places: Placement,
    /// What its slots hold, and what they are left with.
    heights: Vec<u64>,
    left: Vec<u64>,
    /// A move that is given by its takes has none.
    amounts: Option<Amounts>,
    has_begun: bool,
}

impl Present {
    fn new(mv: Arc<Move>, places: Placement, stacks: &[u64]) -> Result<Option<Self>, Refusal> {
        let heights = at(stacks, &places);
        let (left, amounts) = match &mv.takes {
            Some(takes) => (takes.first(&heights), None),
            None => (Some(heights.clone()), Some(Amounts::new(mv.expressions(), &heights)?)),
        };
        Ok(left.map(|left| Self { mv, places, heights, left, amounts, has_begun: false }))
    }

    #[inline]
    fn advance(&mut self, meter: &mut Meter) -> Result<bool, Refusal> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match (&self.mv.takes, &mut self.amounts) {
            (Some(takes), _) => Ok(is_first && self.left != self.heights
                || takes.advance(&self.heights, &mut self.left)),
            (_, Some(amounts)) => amounts.advance(self.mv.expressions(), &mut self.left, meter),
            _ => Ok(false),
        }
    }
}

impl Options {
    pub(super) fn new(
        stacks: &[u64],
        placed: impl Iterator<Item = (Arc<Move>, Placement)> + 'static,
    ) -> Self {
        Self { placed: Box::new(placed), next: stacks.into(), present: None }
    }

    /// The next option, if there is one.
    #[inline]
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<Option<&[u64]>, Refusal> {
        loop {
            if let Some(present) = &mut self.present {
                let is_found = present.advance(meter)?;
                let heights = if is_found { &present.left } else { &present.heights };
                present.places.iter().zip(heights).for_each(|(&place, &it)| self.next[place] = it);
                if is_found {
                    meter.spend(2 + self.next.len() as u64 / 2)?;
                    return Ok(Some(&self.next));
                }
            }
            self.present = None;
            let Some((mv, places)) = self.placed.next() else { return Ok(None) };
            meter.spend(40 + places.len() as u64)?;
            self.present = Present::new(mv, places, &self.next)?;
        }
    }

    /// They end at a fault.
    pub(super) fn unmetered(mut self) -> impl Iterator<Item = Vec<u64>> {
        let mut meter = unlimited();
        from_fn(move || self.advance(&mut meter).ok()?.map(Vec::from))
    }
}

impl StackRules {
    /// Each move in each place, on stacks that can each give at most so many tokens.
    pub(crate) fn placed(&self, spare: Vec<u64>) -> Placed {
        let symmetry = self.symmetry;
        let filled = spare.iter().filter(|&&it| it > 0).count();
        Box::new(self.moves(filled).flat_map(move |mv| {
            symmetry.placements(&mv, &spare).map(move |places| (mv.clone(), places))
        }))
    }

    pub(super) fn options_of(&self, stacks: &[u64]) -> Options {
        Options::new(stacks, self.placed(stacks.into()))
    }

    /// A bound on the steps that trying every move takes. It stops counting once that is above `most`.
    pub(super) fn steps_to_try(&self, stacks: &[u64], most: u64) -> u64 {
        let mut steps = 0_u64;
        for (mv, places) in self.placed(stacks.into()) {
            let heights = at(stacks, &places);
            let own = match &mv.takes {
                Some(takes) => takes.ways(&heights).saturating_mul(2 + stacks.len() as u64),
                None => Amounts::new(mv.expressions(), &heights)
                    .map_or(u64::MAX, |it| it.steps(mv.expressions())),
            };
            steps = steps.saturating_add(own).saturating_add(40 + places.len() as u64);
            if steps > most {
                break;
            }
        }
        steps
    }

    /// Whether trying the amounts of some move may end in a fault.
    pub(super) fn may_fail(&self, stacks: &[u64]) -> bool {
        let has_amounts = self.stated.iter().any(|mv| mv.takes.is_none());
        let may_fail = |(mv, places): (Arc<Move>, Placement)| {
            mv.takes.is_none()
                && Amounts::new(mv.expressions(), &at(stacks, &places))
                    .map_or(true, |it| it.may_fail(mv.expressions()))
        };
        has_amounts && self.placed(stacks.into()).any(may_fail)
    }

    /// Whether the options come from the moves' automata, since trying amounts could take too long or overflow.
    fn uses_automata(&self, at: &StackPosition) -> bool {
        let has_amounts = self.stated.iter().any(|mv| mv.takes.is_none());
        let is_hard = |stacks| {
            has_amounts && self.steps_to_try(stacks, QUICK) > QUICK || self.may_fail(stacks)
        };
        at.words().map_or(true, is_hard) && self.stated.iter().all(|mv| mv.automaton().is_some())
    }

    /// Refuses a position whose options cannot be found within `most` steps. Otherwise it says whether amounts
    /// must be tried for them.
    pub(super) fn check_reach(&self, at: &StackPosition, most: u64) -> Result<bool, Refusal> {
        if self.stated.iter().all(|mv| mv.takes.is_some()) && at.words().is_ok()
            || self.uses_automata(at)
        {
            return Ok(false);
        }
        if self.steps_to_try(at.words()?, most) > most {
            Err(Limit::Steps.into())
        } else {
            Ok(true)
        }
    }

    /// Also refuses a position at which a move has a fault. It gives the steps that finding the options takes,
    /// beyond a few for each.
    pub(super) fn check_options(&self, at: &StackPosition) -> Result<u64, Refusal> {
        if !self.check_reach(at, QUICK << 4)? {
            return Ok(0);
        }
        let meter = &mut unlimited();
        let mut options = self.options_of(at.words()?);
        while options.advance(meter)?.is_some() {}
        Ok(2 * meter.spent())
    }

    /// The options of a position that has passed [`check_options`](Self::check_options), at any height.
    pub(super) fn options_at(
        &self,
        position: &StackPosition,
    ) -> Box<dyn Iterator<Item = Vec<Natural>>> {
        if let Some(position) = position.building() {
            return Box::new(position.options().map(|next| naturals(&next)));
        }
        match position.words() {
            Ok(stacks) if !self.uses_automata(position) => {
                Box::new(self.options_of(stacks).unmetered().map(|it| naturals(&it)))
            }
            _ => Box::new(self.options_by_automata(position.stacks()).into_iter().flatten()),
        }
    }

    /// The options at any height, if automata can state the moves.
    pub(crate) fn options_by_automata(
        &self,
        stacks: Vec<Natural>,
    ) -> Option<impl Iterator<Item = Vec<Natural>> + use<>> {
        self.stated.iter().try_for_each(|mv| mv.automaton().map(drop))?;
        let mut meter = unlimited();
        let spare = stacks.iter().map(|it| it.to_u64().unwrap_or(u64::MAX)).collect();
        Some(self.placed(spare).flat_map(move |(mv, places)| {
            let word = Numeration::Binary.word(&at(&stacks, &places));
            let outputs =
                mv.automaton().and_then(|(_, options)| options.outputs(&word, &mut meter).ok());
            let stacks = stacks.clone();
            outputs.into_iter().flatten().map(move |word| {
                let mut next = stacks.clone();
                let left = Numeration::Binary.numbers(&word, places.len());
                places.iter().zip(left).for_each(|(&place, left)| next[place] = left);
                next
            })
        }))
    }

    /// The same as [`is_move`](Self::is_move), but false where that could take long.
    pub(crate) fn is_quick_move(&self, stacks: &[Natural], next: &[Natural]) -> bool {
        (self.stated.iter().all(|mv| mv.takes.is_some())
            || self.check_reach(&StackPosition::of(stacks), QUICK).is_ok())
            && self.is_move(stacks, next)
    }

    /// Whether one move leads from these stacks to those.
    pub(super) fn is_move(&self, stacks: &[Natural], next: &[Natural]) -> bool {
        let changes = stacks.iter().zip(next).filter(|(old, new)| old != new).count();
        if changes == 0 || stacks.len() != next.len() {
            return false;
        }
        let taken = |(old, new): (&Natural, &Natural)| {
            Natural(&old.0 - old.min(new).0.clone()).to_u64().unwrap_or(u64::MAX)
        };
        let mut placed = self.placed(stacks.iter().zip(next).map(taken).collect());
        placed.any(|(mv, places)| {
            places.iter().filter(|&&place| stacks[place] != next[place]).count() == changes
                && joins(&mv, &at(stacks, &places), &at(next, &places))
        })
    }
}

/// Whether a move leads from these heights of its slots to those.
fn joins(mv: &Arc<Move>, heights: &[Natural], left: &[Natural]) -> bool {
    if let Some(takes) = &mv.takes {
        return takes.joins(heights, left);
    }
    let stated = mv.expressions();
    let stays = |slot: usize| heights[slot] == left[slot] || stated.changed().contains(&slot);
    if let Some((relation, _)) = mv.automaton() {
        let height =
            |track: usize| if track < NEW { &heights[track] } else { &left[track - NEW] }.clone();
        let numbers = Vec::from_iter(relation.tracks().iter().map(|&track| height(track)));
        return (0..heights.len()).all(stays)
            && relation.accepts(&Numeration::Binary.word(&numbers));
    }
    let Some((heights, left)) = words(heights).zip(words(left)) else { return false };
    Options::new(&heights, [(mv.clone(), (0..heights.len()).collect())].into_iter())
        .unmetered()
        .contains(&left)
}
