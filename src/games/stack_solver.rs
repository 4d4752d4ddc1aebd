//! The solver of any game on stacks. Unstable: public only for the programs.
#![allow(missing_docs)]

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Answer, Found, Player, Search, Solve, StackGame};
use crate::lookup::Outcome;
use crate::search::{Budget, Refusal};

/// The most answers that are remembered. They are outside the budget.
const REMEMBERED: usize = 1 << 14;

/// Normal play has the game's own formulas and searches. Misère play has the generic search.
pub struct StackSolver<G: StackGame> {
    search: Search<G>,
    pub is_misere: bool,
    budget: Budget,
    answers: HashMap<G::Position, Answer>,
}

impl<G: StackGame> StackSolver<G> {
    pub fn new(game: G, is_misere: bool, budget: Budget) -> Self {
        let search = Search::reversed_if(is_misere, game, budget);
        Self { search, is_misere, budget, answers: HashMap::new() }
    }

    /// The family of a lost position, where the formula has families.
    pub fn family(&self, stacks: &[u64]) -> Option<u8> {
        if self.is_misere { None } else { self.rules().family_of(stacks) }
    }

    /// Like [`StackGame::search_box`], under this solver's convention.
    pub(crate) fn search_box(
        &mut self,
        count: usize,
        height: u64,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal> {
        let (game, budget) = (self.rules().clone(), self.budget);
        if !self.is_misere {
            return game.search_box(count, height, budget, visit);
        }
        // The game's own search only walks the box here. The generic one gives the outcomes.
        let mut result = Ok(());
        let walked = game.search_box(count, height, budget, |stacks, _| {
            if result.is_ok() {
                let start = game.start(stacks);
                let outcome = start.and_then(|start| self.search.outcome(&start, Player::Left));
                result = outcome.map(|outcome| visit(stacks, outcome));
            }
        });
        walked.map_err(Refusal::into_lower_bound).and(result)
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

    fn winning_moves(&mut self, at: &G::Position, player: Player) -> Found<Vec<Vec<u64>>> {
        if self.is_misere {
            return super::stacks::sorted_moves(&mut self.search, at, player);
        }
        self.rules().at(at).winning_moves(at.as_ref(), self.budget)
    }

    fn winning_move(&mut self, at: &G::Position, player: Player) -> Found<Option<Vec<u64>>> {
        if self.is_misere {
            let (moves, basis) = self.winning_moves(at, player)?;
            return Ok((moves.into_iter().next(), basis));
        }
        let answer = match self.answers.get(at) {
            Some(answer) => answer.clone(),
            None => self.rules().at(at).solve(at.as_ref(), self.budget)?,
        };
        if self.answers.len() * at.as_ref().len() < REMEMBERED {
            self.answers.insert(at.clone(), answer.clone());
        }
        Ok((answer.winning_move, answer.basis))
    }
}
