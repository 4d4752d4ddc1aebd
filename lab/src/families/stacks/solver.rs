//! The solver of any game on stacks.
#![allow(missing_docs)]

use hashbrown::HashMap;
use marbles::Outcome;

use super::boxes::{self, Measure, Table, Visit};
use super::game::{MoveList, sorted_moves};
use super::{Answer, Census, StackGame};
use crate::engine::quantity::Score;
use crate::engine::{Basis, Found, Player, Search, Solve, nim};
use crate::support::memo::LOOK_UP_STEPS;
use crate::support::{Budget, Meter, Needs, Refusal};

/// The most answers that are remembered. They are outside the budget.
const REMEMBERED: usize = 1 << 14;
const COVERED: &str = "the table was made for these stacks";

/// It uses the game's own formulas, searches and tables, and the generic search for what they lack.
pub struct StackSolver<G: StackGame> {
    search: Search<G>,
    answers: HashMap<G::Position, Answer>,
    /// For each measure, the last table.
    tables: [Option<Kept>; 3],
}

/// A table, the top of its box, and the bytes that it holds.
struct Kept {
    top: Vec<u64>,
    table: Table,
    bytes: u64,
}

impl<G: StackGame> StackSolver<G> {
    pub fn new(game: G, is_misere: bool, budget: Budget) -> Self {
        let search = Search::new(game, budget).with_misere(is_misere);
        Self { search, answers: HashMap::new(), tables: Default::default() }
    }

    pub fn is_misere(&self) -> bool {
        self.search.is_misere()
    }

    /// Whether a search of this box visits only the positions in ascending order.
    pub(crate) fn is_sorted(top: &[u64]) -> bool {
        G::IS_SYMMETRIC && boxes::is_cube(top)
    }

    /// Visits the lost positions of a box, and the won ones too if they are wanted or cost nothing.
    pub(crate) fn census(
        &mut self,
        top: &[u64],
        wants_wins: bool,
        visit: Visit,
    ) -> Result<Census, Refusal> {
        let game = self.rules().clone();
        let is_misere = self.is_misere();
        let is_sorted = Self::is_sorted(top);
        game.start(&vec![0; top.len()])?;
        let mut skips_wins = false;
        let search = |meter: &mut Meter, visit: Visit| {
            if let Some(own) = game.visit_box(top, is_misere, wants_wins, meter, visit) {
                skips_wins = !is_sorted;
                return own;
            }
            let mut solver = Self::new(game.clone(), is_misere, meter.budget);
            match (is_sorted, is_misere) {
                (true, false) => game.search_box_within(top.len(), top[0], meter, visit),
                (true, true) => solver.visit_sorted(top, meter, visit),
                (false, _) => solver.borrowing(meter, |solver| {
                    solver.tabulate(top, Measure::Outcome, &mut |stacks, wins| {
                        visit(stacks, Outcome::win_if(wins == 1));
                        true
                    })
                }),
            }
        };
        let census = self
            .meter()
            .temporary(|meter| Census::take(top.len(), is_sorted, meter, visit, search))?;
        Ok(Census {
            positions: if skips_wins { boxes::size(top) } else { census.positions },
            ..census
        })
    }

    /// Under misère the game's own search only lists the positions. The generic one gives their outcomes.
    fn visit_sorted(
        &mut self,
        top: &[u64],
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        let game = self.rules().clone();
        let mut all = Vec::new();
        let room = meter.room_for::<u64>() / 4;
        let mut keep = |stacks: &[u64], _| {
            if all.len() <= room {
                all.extend_from_slice(stacks);
            }
        };
        game.search_box_within(top.len(), top[0], meter, &mut keep)
            .map_err(Refusal::into_lower_bound)?;
        meter.claim(if all.len() > room { u64::MAX } else { size_of_val(&all[..]) as u64 })?;
        self.borrowing(meter, |solver| {
            all.chunks(top.len()).try_for_each(|stacks| {
                let wins = solver.searched(&game.start(stacks)?, Measure::Outcome)?;
                visit(stacks, Outcome::win_if(wins == 1));
                Ok(())
            })
        })
    }

    /// Visits every position of a box in lexicographic order, with its value, until `visit` says to stop.
    /// All is solved before the first visit.
    pub fn tabulate(
        &mut self,
        top: &[u64],
        measure: Measure,
        visit: &mut dyn FnMut(&[u64], u64) -> bool,
    ) -> Result<(), Refusal> {
        let game = self.rules().clone();
        let mut stacks = vec![0; top.len()];
        let empty = game.start(&stacks)?;
        let size = boxes::size(top);
        let has_table = self.cover(top, measure)?;
        let steps =
            size.saturating_mul(top.len() as u64 + if has_table { 0 } else { LOOK_UP_STEPS });
        self.meter().admit(Needs::at_least(steps, 0))?;
        let mut countdown = self.meter().prepay(size * top.len() as u64, size.saturating_mul(2))?;
        if !has_table {
            self.searched(&empty, measure)?;
            while boxes::advance(&mut stacks, top) {
                game.start(&stacks).map_or(Ok(0), |at| self.searched(&at, measure))?;
                countdown.advance(1)?;
            }
            stacks.fill(0);
            self.meter().admit(Needs::at_least(size * LOOK_UP_STEPS, 0))?;
        }
        loop {
            // Building Nim has no position with more than all its tokens.
            let value = match self.looked_up(&stacks, measure) {
                Some(value) => Some(value),
                None => {
                    game.start(&stacks).ok().map(|at| self.searched(&at, measure)).transpose()?
                }
            };
            if value.is_some_and(|value| !visit(&stacks, value))
                || !boxes::advance(&mut stacks, top)
            {
                return Ok(());
            }
            countdown.advance(1)?;
        }
    }

    /// The values of a box in lexicographic order, with −1 for what is no position.
    pub fn array(&mut self, top: &[u64], measure: Measure) -> Result<Vec<i32>, Refusal> {
        let size = boxes::size(top);
        let mut values = Vec::new();
        self.meter().admit(Needs::at_least(0, size.saturating_mul(4)))?;
        self.tabulate(top, measure, &mut |stacks, value| {
            // The array waits until the search has been admitted.
            values.resize(size as usize, -1);
            let index = stacks.iter().zip(top).fold(0, |index, (at, top)| index * (top + 1) + at);
            values[index as usize] = value as i32;
            true
        })?;
        Ok(values)
    }

    /// Makes the game's own table for a box that holds these stacks, and says whether it has tables.
    fn cover(&mut self, stacks: &[u64], measure: Measure) -> Result<bool, Refusal> {
        if measure == Measure::Grundy {
            self.search.require_grundy_values()?;
        }
        if self.looked_up(stacks, measure).is_some() {
            return Ok(true);
        }
        // A box that holds the last one too keeps a loop over positions from starting over each time.
        let old = self.tables[measure as usize].take();
        let is_misere = self.is_misere();
        let (game, meter) = self.search.parts();
        let old = old.map(|Kept { top, bytes, .. }| {
            meter.release(bytes);
            top
        });
        let old = old.filter(|top| top.len() == stacks.len());
        let both = old.map(|old| Vec::from_iter(old.iter().zip(stacks).map(|(&a, &b)| a.max(b))));
        let make = |top: Vec<u64>, meter: &mut Meter| {
            let held = meter.held();
            let table = game.table(&top, measure, is_misere, meter).transpose();
            // Reading the table takes steps too.
            let table = table.map_err(Refusal::into_lower_bound);
            let table = table.inspect_err(|_| meter.release_to(held))?;
            Ok::<_, Refusal>(table.map(|table| Kept { top, table, bytes: meter.held() - held }))
        };
        self.tables[measure as usize] =
            match both.map(|top| meter.share(meter.steps_left() / 8, |it| make(top, it))) {
                Some(Err(refusal)) if !refusal.is_spent() => return Err(refusal),
                Some(Ok(table)) => table,
                _ => make(stacks.into(), meter)?,
            };
        Ok(self.tables[measure as usize].is_some())
    }

    fn looked_up(&self, stacks: &[u64], measure: Measure) -> Option<u64> {
        let Kept { top, table, .. } = self.tables[measure as usize].as_ref()?;
        let is_inside =
            top.len() == stacks.len() && stacks.iter().zip(top).all(|(stack, top)| stack <= top);
        let value = is_inside.then(|| table(stacks))?;
        Some(if measure == Measure::Remoteness { Score(value).remoteness() } else { value.into() })
    }

    fn searched(&mut self, at: &G::Position, measure: Measure) -> Result<u64, Refusal> {
        match measure {
            Measure::Outcome => self.search.outcome(at, Player::Left).map(|it| it.is_win().into()),
            Measure::Grundy => self.search.grundy(at).map(u64::from),
            Measure::Remoteness => self.search.remoteness(at, Player::Left),
        }
    }

    /// Asks the game's table, or else the generic search.
    fn by_table_or_search<T>(
        &mut self,
        at: &G::Position,
        measure: Measure,
        by_table: impl FnOnce(&mut Self) -> Result<T, Refusal>,
        by_search: impl FnOnce(&mut Search<G>) -> Found<T>,
    ) -> Found<T> {
        match self.cover(at.as_ref(), measure) {
            Ok(true) => Ok((by_table(self)?, Basis::Search)),
            Ok(false) => by_search(&mut self.search),
            // In Slow Nim, play may reach only a sliver of the box.
            Err(refusal) if refusal.is_spent() && G::IS_SYMMETRIC => by_search(&mut self.search)
                .map_err(|other| if other.is_spent() { refusal } else { other }),
            Err(refusal) => Err(refusal),
        }
    }

    /// Whether Bouton's rules answer for a position.
    fn is_nim(&mut self, at: &G::Position) -> bool {
        self.rules().is_nim(at) && !self.meter().budget.is_search_only
    }

    /// The winning moves, of which only the first `most` are needed.
    fn misere_moves(&mut self, at: &G::Position, most: usize) -> Found<Vec<Vec<u64>>> {
        if !self.is_nim(at) {
            return self.search_misere(at);
        }
        let moves = nim::winning_moves(at.as_ref(), true).take(most);
        let moves = moves.map(|it| nim::lowered(at.as_ref(), it));
        Ok((MoveList::filtered(moves, self.meter(), |_| true)?, Basis::Formula))
    }

    fn search_misere(&mut self, at: &G::Position) -> Found<Vec<Vec<u64>>> {
        let game = self.rules().clone();
        let stacks = at.as_ref();
        if let Some(moves) = game.misere_moves(stacks, self.meter()) {
            return Ok((moves?, Basis::Search));
        }
        let by_table = |solver: &mut Self| {
            let Kept { table, .. } =
                solver.tables[Measure::Outcome as usize].as_ref().expect(COVERED);
            MoveList::filtered(game.options(stacks), solver.search.meter(), |next| table(next) == 0)
        };
        self.by_table_or_search(at, Measure::Outcome, by_table, |search| {
            sorted_moves(search, at, Player::Left)
        })
    }
}

impl<G: StackGame> Solve for StackSolver<G> {
    type Game = G;

    fn rules(&self) -> &G {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<G> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.tables = Default::default();
        self.search.forget();
    }

    fn winning_moves(&mut self, at: &G::Position, _: Player) -> Found<Vec<Vec<u64>>> {
        if self.is_misere() {
            return self.misere_moves(at, usize::MAX);
        }
        self.rules().at(at).moves_within(at.as_ref(), self.meter())
    }

    fn winning_move(&mut self, at: &G::Position, _: Player) -> Found<Option<Vec<u64>>> {
        let answer = match self.answers.get(at) {
            Some(answer) => answer.clone(),
            None if self.is_misere() => {
                let (moves, basis) = self.misere_moves(at, 1)?;
                Answer::new(moves.into_iter().next(), basis)
            }
            None => self.rules().at(at).solve_within(at.as_ref(), self.meter())?,
        };
        if self.answers.len() * at.as_ref().len() < REMEMBERED {
            self.answers.insert(at.clone(), answer.clone());
        }
        Ok((answer.winning_move, answer.basis))
    }

    fn moves_to(&mut self, at: &G::Position, value: u64) -> Result<Vec<Vec<u64>>, Refusal> {
        let game = self.rules().clone();
        let stacks = at.as_ref();
        if self.is_nim(at) {
            let moves = nim::moves_to(stacks, value).map(|mv| nim::lowered(stacks, mv));
            return MoveList::filtered(moves, self.meter(), |_| true);
        }
        // Every option lies within the table or the search that this makes.
        self.grundy(at)?;
        let mut list = MoveList::new(self.meter());
        for mv in game.moves(at, Player::Left) {
            self.meter().spend(LOOK_UP_STEPS + 8 * mv.len() as u64)?;
            if self.grundy(&game.after(at, Player::Left, &mv))?.0 == value {
                list.push(mv)?;
            }
        }
        list.finish(Ok(()))
    }

    fn grundy(&mut self, at: &G::Position) -> Found<u64> {
        if self.is_nim(at) && !self.is_misere() {
            return Ok((nim::nim_sum(at.as_ref()), Basis::Formula));
        }
        let by_table =
            |solver: &mut Self| Ok(solver.looked_up(at.as_ref(), Measure::Grundy).expect(COVERED));
        self.by_table_or_search(at, Measure::Grundy, by_table, |search| Solve::grundy(search, at))
    }

    fn remoteness(&mut self, at: &G::Position, player: Player) -> Found<u64> {
        let by_table = |solver: &mut Self| {
            Ok(solver.looked_up(at.as_ref(), Measure::Remoteness).expect(COVERED))
        };
        self.by_table_or_search(at, Measure::Remoteness, by_table, |search| {
            Solve::remoteness(search, at, player)
        })
    }
}
