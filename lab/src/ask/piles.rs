//! The questions about the piles 0, 1, 2, ... of a game.

use marbles::Outcome;

use crate::engine::{
    AnyGame, AnyMove, Player, Question, Sequence, Solution, Solve, WrittenPosition, tabulate,
};
use crate::families::pile::{Pile, Solver};
use crate::support::{Limit, Needs, Refusal};

type Rows<'a, T> = Box<dyn Iterator<Item = Result<T, Refusal>> + 'a>;

/// The piles from 0 to `last`. The whole table is one question.
pub struct PileTable<'a> {
    pub game: &'a mut dyn AnyGame,
    pub last: u64,
}

impl<'a> PileTable<'a> {
    pub fn new(game: &'a mut dyn AnyGame, last: u64) -> Result<Self, Refusal> {
        game.about().require_piles()?;
        game.meter().open();
        Ok(Self { game, last })
    }

    fn term(&mut self, size: u64, sequence: Sequence) -> Result<u64, Refusal> {
        let at = self.game.position(&WrittenPosition::fresh(size))?;
        self.game.term(&at, Player::Left, sequence)
    }

    /// Tries the last pile's Grundy value, and leaves enough to list the moves without it.
    pub fn try_grundy(&mut self) -> Result<(), Refusal> {
        let listing = self.last.saturating_mul(self.game.steps_per_row(self.last)?);
        let meter = self.game.meter();
        let withheld = meter
            .withhold(meter.steps_left().saturating_sub(listing.saturating_add(meter.spent())));
        let tried = self.term(self.last, Sequence::Grundy);
        self.game.meter().give_back(withheld);
        tried.map(drop).inspect_err(|_| self.game.forget())
    }

    pub fn solutions(
        &mut self,
        question: Question,
    ) -> Result<Rows<'_, Solution<AnyMove>>, Refusal> {
        self.check_listing()?;
        Ok(Box::new(tabulate(self.last, move |size| {
            let at = self.game.position(&WrittenPosition::fresh(size))?;
            self.game.solve(&at, Player::Left, question)
        })?))
    }

    pub fn terms(&mut self, sequence: Sequence) -> Result<Rows<'_, u64>, Refusal> {
        if sequence == Sequence::Moves {
            self.check_listing()?;
        }
        Ok(Box::new(tabulate(self.last, move |size| self.term(size, sequence))?))
    }

    /// The takes that can be banned, and the outcomes of each pile when it is fresh and under each ban.
    pub fn by_ban(&mut self) -> Result<(Vec<u64>, Rows<'_, Vec<Outcome>>), Refusal> {
        let Some(rules) = self.game.takes().ok().filter(|_| self.game.about().lists_takes) else {
            let rows =
                self.terms(Sequence::Outcome)?.map(|wins| Ok(vec![Outcome::win_if(wins? == 1)]));
            return Ok((Vec::new(), Box::new(rows)));
        };
        let mut solver = Solver::new(rules, self.game.meter().rest());
        solver.meter().open();
        let rules = solver.simple_rules()?;
        let bans = Vec::from_iter(rules.takes().iter().take_while(|_| rules.is_no_repeat()));
        solver.meter().admit(Needs::at_least(self.last.saturating_mul(bans.len() as u64), 0))?;
        let columns = bans.clone();
        let rows = tabulate(self.last, move |size| {
            let is_win = solver.outcome(&Pile::fresh(size))?.is_win();
            let decisive = solver.decisive_ban(&size.into())?;
            let is_reversed = columns.iter().map(|&ban| decisive == Some(ban));
            Ok([false]
                .into_iter()
                .chain(is_reversed)
                .map(|is| Outcome::win_if(is_win != is))
                .collect())
        })?;
        Ok((bans, Box::new(rows)))
    }

    /// Refuses to list the moves of all the piles if trying them would pass the budget.
    fn check_listing(&mut self) -> Result<(), Refusal> {
        let tries = self.last.saturating_mul(self.game.steps_per_row(self.last)?);
        if tries > self.game.meter().steps_left() {
            let why =
                format!("trying each move on each pile up to {} would pass the budget", self.last);
            return Err(Limit::Steps
                .because(0, &why)
                .map_needs(|_| Some(Needs::at_least(tries, 0))));
        }
        Ok(())
    }
}
