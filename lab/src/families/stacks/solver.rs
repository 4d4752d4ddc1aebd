//! Chooses how to solve a position of any game on stacks.

use hashbrown::HashMap;

use super::boxes::{Measure, size};
use super::move_list::MoveList;
use super::position::naturals;
use super::search::Words;
use super::tables::Tables;
use super::{Automaton, StackPosition, StackRules, Symmetry};
use crate::engine::quantity::Score;
use crate::engine::{Basis, Found, Listing, Player, Search, Solve, nim};
use crate::support::memo::LOOK_UP_STEPS;
use crate::support::{Budget, Limit, Natural, Refusal};

/// The most stacks in the answers that are remembered. They are outside the budget.
const REMEMBERED: usize = 1 << 14;

/// The outcomes of a box with up to so many positions are kept for the next question.
const MAX_KEPT: u64 = 1 << 28;

type Moves = Vec<Vec<Natural>>;

/// Answers questions about one game on stacks, and keeps what it has worked out for the next.
///
/// It tries the game's formula, then a search, and then a proven [`Automaton`].
///
/// ```
/// use marbles_lab::Budget;
/// use marbles_lab::games::{Basis, StackRules, StackSolver};
///
/// let rules: StackRules = "a-=x; b-=x; a-=x, b-=x".parse()?;
/// let mut solver = StackSolver::new(rules, Budget::default());
/// assert_eq!(solver.grundy(&[300, 300])?, 440);
/// let (moves, basis) = solver.winning_moves(&["1e30".parse()?, "1e30".parse()?])?;
/// assert_eq!((moves.len(), basis), (1, Basis::Automaton));
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
///
/// # Errors
/// [`Refusal::Invalid`] for stacks that are no position of the game, or a fault of its rules that play meets.
/// [`Refusal::Unknown`] if no method answers within the budget.
pub struct StackSolver {
    pub(super) search: Search<StackRules>,
    pub(super) tables: Tables,
    has_cones: bool,
    /// By the number of stacks. A failure to find one is remembered too.
    automata: HashMap<usize, Option<Automaton>>,
    answers: HashMap<StackPosition, (Option<Vec<Natural>>, Basis)>,
}

impl StackSolver {
    /// A solver that has done no work yet.
    pub fn new(rules: StackRules, budget: Budget) -> Self {
        let has_cones = rules.has_cones();
        let is_misere = rules.is_misere();
        let search = Search::new(rules, budget).with_misere(is_misere);
        let (tables, automata, answers) = Default::default();
        Self { search, tables, has_cones, automata, answers }
    }

    /// The stacks after each winning move, in ascending order, and what the list rests on.
    pub fn winning_moves(&mut self, stacks: &[Natural]) -> Result<(Moves, Basis), Refusal> {
        let at = self.rules().start(stacks)?;
        self.ask(|it| it.moves(&at, Listing::AllMoves))
    }

    /// The Grundy value, which exists only under normal play.
    pub fn grundy(&mut self, stacks: &[u64]) -> Result<u64, Refusal> {
        let at = self.rules().start(&naturals(stacks))?;
        Ok(self.ask(|it| Solve::grundy(it, &at))?.0)
    }

    /// The moves that are left when the winner hurries and the loser delays.
    pub fn remoteness(&mut self, stacks: &[u64]) -> Result<u64, Refusal> {
        let at = self.rules().start(&naturals(stacks))?;
        self.ask(|it| it.solved(&at, Measure::Remoteness))
    }

    /// The heaps, if Bouton's rules answer for a position.
    fn nim_heaps<'a>(&mut self, at: &'a StackPosition) -> Option<&'a [u64]> {
        at.words().ok().filter(|_| !self.meter().budget.is_search_only && self.rules().is_nim(at))
    }

    /// Whether play may reach only a sliver of a box, so that a plain search can do what no other could.
    fn may_be_sparse(&self) -> bool {
        !self.has_cones || self.rules().symmetry == Symmetry::AnyOrder
    }

    /// Makes a fast table that holds the stacks, and says whether the game has such tables.
    pub(super) fn cover(&mut self, stacks: &[u64], measure: Measure) -> Result<bool, Refusal> {
        let (rules, meter) = self.search.parts();
        Ok(self.has_cones && self.tables.cover(rules, stacks, measure, meter)?)
    }

    /// From the tables as they are, or by a plain search. An outcome is 1 for a win.
    pub(super) fn value_of(&mut self, stacks: &[u64], measure: Measure) -> Result<u64, Refusal> {
        let (rules, meter) = self.search.parts();
        let value = self.tables.value(rules, stacks, measure, meter)?;
        Ok(if measure == Measure::Remoteness { Score(value).remoteness() } else { value.into() })
    }

    /// By the best search.
    pub(super) fn solved(&mut self, at: &StackPosition, measure: Measure) -> Result<u64, Refusal> {
        if measure == Measure::Grundy {
            self.search.require_grundy_values()?;
        }
        if at.building().is_some() {
            return match measure {
                Measure::Outcome => {
                    self.search.outcome(at, Player::Left).map(|it| it.is_win().into())
                }
                Measure::Grundy => self.search.grundy(at).map(u64::from),
                Measure::Remoteness => self.search.remoteness(at, Player::Left),
            };
        }
        let stacks = at.words()?;
        match self.cover(stacks, measure) {
            Ok(true) => self.value_of(stacks, measure),
            Ok(false) => self.plainly(stacks, measure, |it| it.value_of(stacks, measure)),
            Err(refusal) if refusal.is_spent() && self.may_be_sparse() => self
                .plainly(stacks, measure, |it| it.value_of(stacks, measure))
                .map_err(or_else(refusal)),
            Err(refusal) => Err(refusal),
        }
    }

    /// Prepares the plain search for some work near these stacks.
    fn plainly<T>(
        &mut self,
        stacks: &[u64],
        measure: Measure,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (rules, meter) = self.search.parts();
        self.tables.prepare(rules, stacks, None, measure, meter)?;
        work(self)
    }

    /// The options that have this value.
    fn options_with(
        &mut self,
        stacks: &[u64],
        measure: Measure,
        value: u64,
    ) -> Result<Vec<Vec<u64>>, Refusal> {
        let mut options = self.rules().options_of(stacks);
        let mut list = MoveList::new(self.meter());
        while let Some(next) = options.advance(self.meter())? {
            self.meter().spend(LOOK_UP_STEPS / 4 + 4 * next.len() as u64)?;
            if self.value_of(next, measure)? == value {
                list.push(next.into())?;
            }
        }
        list.finish(Ok(()))
    }

    fn plain_moves(&mut self, stacks: &[u64]) -> Result<Vec<Vec<u64>>, Refusal> {
        self.plainly(stacks, Measure::Outcome, |it| {
            // This finds out whether play can come back to the position itself.
            it.value_of(stacks, Measure::Outcome)?;
            it.options_with(stacks, Measure::Outcome, 0)
        })
    }

    /// The winning moves by a search that is likely to fit the budget.
    fn searched_moves(&mut self, stacks: &[u64]) -> Result<Vec<Vec<u64>>, Refusal> {
        let rules = self.rules().clone();
        let steps = self.meter().steps_left();
        if self.tables.covers(stacks, Measure::Outcome)
            && rules.steps_to_try(stacks, steps) < steps / 16
        {
            return self.options_with(stacks, Measure::Outcome, 0);
        }
        let has_words = self.has_cones && !rules.has_own_table();
        if let Some(words) = has_words
            .then(|| Words::new(&rules, stacks, false, self.meter()))
            .transpose()?
            .flatten()
        {
            // A table serves later positions too, but only if trying the moves costs less than a new search.
            let most = words.needs().steps.saturating_add(1000);
            let is_worth_keeping = size(stacks) <= MAX_KEPT
                && most < steps / 16
                && rules.steps_to_try(stacks, most) < most;
            match is_worth_keeping.then(|| self.cover(stacks, Measure::Outcome)) {
                Some(Ok(true)) => {}
                Some(Err(refusal)) if !refusal.is_spent() => return Err(refusal),
                _ => return words.lost_options(self.meter()),
            }
        }
        if self.cover(stacks, Measure::Outcome)? {
            return self.options_with(stacks, Measure::Outcome, 0);
        }
        if rules.steps_of_plain_search(stacks) > steps {
            return Err(Limit::Steps.into());
        }
        let withheld = self.meter().withhold(steps / 2);
        let moves = self.plain_moves(stacks);
        self.meter().give_back(withheld);
        moves
    }

    /// The winning moves by the game's automaton, if one can be found and proven within so many steps.
    fn moves_by_automaton(
        &mut self,
        at: &StackPosition,
        listing: Listing,
        steps: u64,
    ) -> Result<Option<Moves>, Refusal> {
        let stacks = at.stacks();
        let (rules, meter) = self.search.parts();
        if !self.automata.contains_key(&stacks.len()) && !meter.budget.is_search_only {
            let found =
                meter.share(steps, |meter| Automaton::find_quietly(rules, stacks.len(), meter))?;
            self.automata.insert(stacks.len(), found);
        }
        let automaton = self.automata.get(&stacks.len()).and_then(Option::as_ref);
        automaton.map(|it| it.moves_from(&stacks, listing, meter)).transpose()
    }

    fn moves(&mut self, at: &StackPosition, listing: Listing) -> Found<Moves> {
        let found =
            |moves: Vec<Vec<u64>>, basis| (moves.iter().map(|it| naturals(it)).collect(), basis);
        if let Some(heaps) = self.nim_heaps(at) {
            let moves = nim::winning_moves(heaps, self.rules().is_misere()).take(listing.most());
            let moves =
                MoveList::filtered(moves.map(|it| nim::lowered(heaps, it)), self.meter(), |_| {
                    true
                })?;
            return Ok(found(moves, Basis::Formula));
        }
        let (rules, meter) = self.search.parts();
        let by_name = rules.moves_by_name(at, listing, meter);
        let has_last_resort = by_name.is_none() && self.may_be_sparse();
        let searched = by_name.unwrap_or_else(|| match at.building() {
            Some(_) => {
                Ok((MoveList::sorted(self.search.winning_moves(at, Player::Left)?), Basis::Search))
            }
            None => Ok(found(self.searched_moves(at.words()?)?, Basis::Search)),
        });
        let refusal = match searched {
            Err(refusal) if refusal.is_spent() && at.building().is_none() => refusal,
            answer => return answer,
        };
        // An automaton grows in small pieces, and the machine's refusal of one of those could not be caught.
        if matches!(&refusal, Refusal::Unknown(unknown) if unknown.limit == Limit::Machine) {
            return Err(refusal);
        }
        let steps = self.meter().steps_left() >> u8::from(has_last_resort);
        match (self.moves_by_automaton(at, listing, steps)?, at.words()) {
            (Some(moves), _) => Ok((moves, Basis::Automaton)),
            (_, Ok(stacks)) if has_last_resort => {
                Ok(found(self.plain_moves(stacks).map_err(or_else(refusal))?, Basis::Search))
            }
            _ => Err(refusal),
        }
    }
}

/// Of two searches that have run out, the first is named if it knows its needs.
fn or_else(first: Refusal) -> impl FnOnce(Refusal) -> Refusal {
    move |second| match &first {
        Refusal::Unknown(unknown)
            if second.is_spent() && (unknown.needs.is_some() || unknown.limit == Limit::Size) =>
        {
            first
        }
        _ => second,
    }
}

impl Solve for StackSolver {
    type Game = StackRules;

    fn rules(&self) -> &StackRules {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<StackRules> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.tables = Tables::default();
        self.automata.retain(|_, found| found.is_none());
        self.search.forget();
    }

    fn winning_moves(&mut self, at: &StackPosition, _: Player) -> Found<Moves> {
        self.moves(at, Listing::AllMoves)
    }

    fn winning_move(&mut self, at: &StackPosition, _: Player) -> Found<Option<Vec<Natural>>> {
        if let Some(answer) = self.answers.get(at) {
            return Ok(answer.clone());
        }
        let (moves, basis) = self.moves(at, Listing::OneMove)?;
        let answer = (moves.into_iter().next(), basis);
        if at.words().is_ok_and(|stacks| self.answers.len() * stacks.len() < REMEMBERED) {
            self.answers.insert(at.clone(), answer.clone());
        }
        Ok(answer)
    }

    fn moves_to(&mut self, at: &StackPosition, value: u64) -> Result<Moves, Refusal> {
        let moves = match self.nim_heaps(at) {
            Some(heaps) => {
                let moves = nim::moves_to(heaps, value).map(|mv| nim::lowered(heaps, mv));
                MoveList::filtered(moves, self.meter(), |_| true)?
            }
            None if at.building().is_some() => {
                return self.search.moves_to(at, value).map(MoveList::sorted);
            }
            None => {
                // Every option lies within the table or the search that this makes.
                self.solved(at, Measure::Grundy)?;
                self.options_with(at.words()?, Measure::Grundy, value)?
            }
        };
        Ok(moves.iter().map(|it| naturals(it)).collect())
    }

    fn tame_values(&mut self, at: &StackPosition) -> Result<Option<Vec<u64>>, Refusal> {
        Ok(self.nim_heaps(at).map(Vec::from))
    }

    fn tame_moves(
        &mut self,
        at: &StackPosition,
        heap: usize,
        value: u64,
    ) -> Result<Moves, Refusal> {
        let heaps = at.words()?;
        let is_lower = value < heaps[heap];
        self.meter().spend(if is_lower { heaps.len() as u64 } else { 1 })?;
        Ok(Vec::from_iter(is_lower.then(|| naturals(&nim::lowered(heaps, (heap, value))))))
    }

    fn grundy(&mut self, at: &StackPosition) -> Found<u64> {
        match self.nim_heaps(at).filter(|_| !self.rules().is_misere()) {
            Some(heaps) => Ok((nim::nim_sum(heaps), Basis::Formula)),
            None => Ok((self.solved(at, Measure::Grundy)?, Basis::Search)),
        }
    }

    fn remoteness(&mut self, at: &StackPosition, _: Player) -> Found<u64> {
        Ok((self.solved(at, Measure::Remoteness)?, Basis::Search))
    }
}

impl std::fmt::Debug for StackSolver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "StackSolver({})", self.rules())
    }
}
