//! Answers the contest's format for any k that the solver takes, and piles of any length.

use alloc::string::String;
use core::fmt::Write;

use crate::ask::{AnyRules, AnySolver, Question, equivalent_pile};
use crate::families::pile::{Pile, Rules, Sequence};
use crate::input::Digits;
use crate::lookup::Game;
use crate::query::{Respondent, Token};
use crate::support::words::shortened;
use crate::support::{Budget, Refusal};

pub struct Answers {
    game: Game,
    budget: Budget,
    /// None before k has been read. After a refusal, no more piles are answered.
    solver: Option<Result<AnySolver, Refusal>>,
    text: String,
}

impl Answers {
    pub fn new(game: Game, budget: Budget) -> Self {
        Self { game, budget, solver: None, text: String::new() }
    }

    /// The lines since the last call.
    pub fn take(&mut self) -> String {
        core::mem::take(&mut self.text)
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
        self.solver = Some(
            Rules::named(self.game, k).map(|rules| AnyRules::Takes(rules).solver(self.budget)),
        );
    }

    fn answer(&mut self, pile: &Token<Digits>) {
        let Some(Ok(solver)) = &mut self.solver else { return };
        let size = equivalent_pile(solver, &pile.value, Sequence::Moves);
        match size.and_then(|size| solver.solve(&Pile::fresh(size).into(), Question::default())) {
            Ok(solution) => writeln!(self.text, "{}", solution.winning).unwrap_or_default(),
            Err(refusal) => {
                let pile = shortened(pile.value.as_str(), 40);
                self.solver = Some(Err(refusal.about(format_args!("the pile {pile}"))));
            }
        }
    }
}
