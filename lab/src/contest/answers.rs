//! Answers the contest's format for any k that the solver takes, and piles of any length.

use std::fmt::Write;

use marbles::Game;
use marbles::query::{Respondent, Token};

use crate::engine::{Sequence, Solve};
use crate::families::pile::{Pile, Rules, Solver};
use crate::input::Digits;
use crate::support::words::{answer_line, shortened};
use crate::support::{Budget, Refusal};

pub struct Answers {
    game: Game,
    budget: Budget,
    /// None before k has been read. After a refusal, no more piles are answered.
    solver: Option<Result<Solver, Refusal>>,
    text: String,
}

impl Answers {
    pub fn new(game: Game, budget: Budget) -> Self {
        Self { game, budget, solver: None, text: String::new() }
    }

    /// The lines since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// Fails if a pile could not be answered.
    pub fn status(&self) -> Result<(), Refusal> {
        match &self.solver {
            Some(Err(refusal)) => Err(refusal.clone()),
            _ => Ok(()),
        }
    }
}

impl Respondent for Answers {
    type Pile = Digits;
    const MAX_K: u64 = Rules::MAX_TAKE;

    fn begin(&mut self, k: u64) {
        self.solver = Some(Rules::named(self.game, k).map(|rules| Solver::new(rules, self.budget)));
    }

    fn answer(&mut self, pile: &Token<Digits>) {
        let Some(Ok(solver)) = &mut self.solver else { return };
        let takes = solver.ask(|solver| {
            let size =
                pile.value.natural_or(|| solver.equivalent_pile(&pile.value, Sequence::Moves))?;
            solver.winning_takes(&Pile::fresh(size))
        });
        match takes {
            Ok(takes) => writeln!(self.text, "{}", answer_line(&takes)).unwrap_or_default(),
            Err(refusal) => {
                let pile = shortened(pile.value.as_str(), 40);
                self.solver = Some(Err(refusal.about(format_args!("the pile {pile}"))));
            }
        }
    }
}
