//! What `explain` says: the strategy of a one-pile game, and what to do with one pile.
#![allow(missing_docs)]

use super::strategy::{Target, lost_piles, targets};
use super::{Pile, Rules, Sequence, Solver};
use crate::engine::{History, Player, Question, Solution, Solve};
use crate::support::{Budget, Natural, Refusal};

/// The most winning takes whose reason is given.
const MAX_REASONS: usize = 24;

pub struct Explanation {
    pub rules: Rules,
    pub advice: Option<Result<Advice, Refusal>>,
    pub strategy: Result<Strategy, Refusal>,
}

pub struct Advice {
    pub at: Pile,
    pub solution: Solution<u64>,
    /// For the first winning takes, whether each wins only by what it bans.
    pub needs_ban: Vec<bool>,
}

pub struct Strategy {
    /// As a list of takes.
    pub rules: Rules,
    pub targets: Vec<Target>,
    /// The largest pile that it covers, if it does not cover all.
    pub last: Option<u64>,
    /// Why the targets that need a ban are missing, if they are.
    pub gap: Option<Refusal>,
}

impl Explanation {
    pub fn of(rules: &Rules, at: Option<(Natural, History)>, budget: Budget) -> Self {
        let mut solver = Solver::new(rules.clone(), budget);
        solver.meter().open();
        let advice = at.map(|(size, history)| Advice::of(&mut solver, Pile::new(size, history)));
        // The pile is then the question, and the strategy should not cost far more.
        if advice.is_some() {
            solver.meter().spend_little();
        }
        Self { rules: rules.clone(), advice, strategy: Strategy::of(&mut solver, None) }
    }

    /// Fails if the question is not answered: the pile if there is one, and otherwise the strategy.
    pub fn status(&self) -> Result<(), Refusal> {
        let refusal = match &self.advice {
            Some(advice) => advice.as_ref().err(),
            None => self.strategy.as_ref().err(),
        };
        refusal.cloned().map_or(Ok(()), Err)
    }
}

impl Advice {
    fn of(solver: &mut Solver, at: Pile) -> Result<Self, Refusal> {
        let solution = Question::default().put(solver, &at, Player::Left)?;
        let takes = solution.moves.iter().take(MAX_REASONS);
        let needs_ban = takes.map(|&take| solver.needs_ban(&at, take)).collect::<Result<_, _>>()?;
        Ok(Self { at, solution, needs_ban })
    }
}

impl Strategy {
    pub fn of(solver: &mut Solver, last: Option<u64>) -> Result<Self, Refusal> {
        solver.ask(|solver| Self::find(solver, last))
    }

    fn find(solver: &mut Solver, last: Option<u64>) -> Result<Self, Refusal> {
        let rules = solver.simple_rules()?;
        match targets(solver, last) {
            Err(gap) if gap.is_spent() && last.is_none() && rules.is_no_repeat() => {
                // With the moves proven, advice for any pile can fill the gap.
                solver.exact_period(Sequence::Moves)?;
                let period = solver.period(Sequence::Outcome)?;
                Ok(Self { rules, targets: lost_piles(solver, period)?, last, gap: Some(gap) })
            }
            targets => Ok(Self { rules, targets: targets?, last, gap: None }),
        }
    }
}
