//! A game on stacks of any type, for the questions that only such a game has.

use super::{Finding, Slices, Survey, Totals};
use crate::engine::{AnyGame, AnyPosition, Player, Question, Solution, Solve};
use crate::families::stacks::boxes::Measure;
use crate::families::stacks::{Building, Circular, Slow, StackGame, StackSolver, Statement};
use crate::support::{Budget, Refusal, Set};

type Asked<T> = Result<T, Refusal>;

/// Answers one position after another, and remembers what it has solved.
pub type Answerer = Box<dyn FnMut(&[u64], Question) -> Asked<Solution<Vec<u64>>>>;

/// Each method does what its namesake in [`StackGame`], [`StackSolver`], [`Survey`] or [`Slices`] does.
pub trait AnyStacks: Send + Sync {
    fn is_misere(&self) -> bool;
    fn in_words(&self) -> String;
    fn start(&self, stacks: &[u64]) -> Asked<AnyPosition>;
    fn statement(&self, count: usize) -> Asked<Option<Statement>>;
    fn reduced(&self, stacks: &[u64]) -> Option<Vec<u64>>;
    /// The family of a lost position, where the formula has families.
    fn family(&self, stacks: &[u64]) -> Option<u8>;

    fn game(&self, budget: Budget) -> Box<dyn AnyGame>;
    fn answerer(&self, budget: Budget) -> Answerer;

    fn survey(
        &self,
        survey: &Survey,
        budget: Budget,
        found: &mut dyn FnMut(Finding),
    ) -> Asked<Totals>;
    fn tabulate(
        &self,
        top: &[u64],
        measure: Measure,
        budget: Budget,
        visit: &mut dyn FnMut(&[u64], u64) -> bool,
    ) -> Asked<()>;
    fn array(&self, top: &[u64], measure: Measure, budget: Budget) -> Asked<Vec<i32>>;
    fn slices(&self, top: &[u64], chosen: &[usize], budget: Budget) -> Asked<Slices>;
}

// A generic function would compile each solver again in its caller.
impl dyn AnyStacks {
    pub fn circular(window: usize, is_misere: bool) -> Box<Self> {
        Box::new(Played { rules: Circular { window }, is_misere })
    }

    pub fn slow(sizes: Set, is_misere: bool) -> Box<Self> {
        Box::new(Played { rules: Slow { sizes }, is_misere })
    }

    pub fn building(tokens: u64, is_misere: bool) -> Box<Self> {
        Box::new(Played { rules: Building { tokens }, is_misere })
    }
}

struct Played<G> {
    rules: G,
    is_misere: bool,
}

impl<G: StackGame> Played<G> {
    fn solver(&self, budget: Budget) -> StackSolver<G> {
        StackSolver::new(self.rules.clone(), self.is_misere, budget)
    }
}

impl<G: StackGame<Position: Send> + Send + Sync + 'static> AnyStacks for Played<G> {
    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn in_words(&self) -> String {
        self.rules.in_words()
    }

    fn start(&self, stacks: &[u64]) -> Asked<AnyPosition> {
        self.rules.start(stacks).map(AnyPosition::new)
    }

    fn statement(&self, count: usize) -> Asked<Option<Statement>> {
        self.rules.statement(count)
    }

    fn reduced(&self, stacks: &[u64]) -> Option<Vec<u64>> {
        self.rules.reduced(stacks)
    }

    fn family(&self, stacks: &[u64]) -> Option<u8> {
        if self.is_misere { None } else { self.rules.family_of(stacks) }
    }

    fn game(&self, budget: Budget) -> Box<dyn AnyGame> {
        <dyn AnyGame>::new(self.solver(budget))
    }

    fn answerer(&self, budget: Budget) -> Answerer {
        let mut solver = self.solver(budget);
        Box::new(move |stacks, question| {
            let start = solver.rules().start(stacks)?;
            question.put(&mut solver, &start, Player::Left)
        })
    }

    fn survey(
        &self,
        survey: &Survey,
        budget: Budget,
        found: &mut dyn FnMut(Finding),
    ) -> Asked<Totals> {
        survey.run(&self.rules, self.is_misere, budget, found)
    }

    fn tabulate(
        &self,
        top: &[u64],
        measure: Measure,
        budget: Budget,
        visit: &mut dyn FnMut(&[u64], u64) -> bool,
    ) -> Asked<()> {
        self.solver(budget).tabulate(top, measure, visit)
    }

    fn array(&self, top: &[u64], measure: Measure, budget: Budget) -> Asked<Vec<i32>> {
        self.solver(budget).array(top, measure)
    }

    fn slices(&self, top: &[u64], chosen: &[usize], budget: Budget) -> Asked<Slices> {
        Slices::of(&self.rules, top, chosen, self.is_misere, budget)
    }
}
