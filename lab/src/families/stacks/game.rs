//! The questions that a library user can put to any game on stacks.

use marbles::Outcome;

use super::position::{naturals, words};
use super::{Census, StackRules, StackSolver, Wanted};
use crate::engine::{Basis, Listing, Player, Question, Solve};
use crate::support::{Budget, Meter, Natural, Refusal};

/// A game on stacks: its [`StackRules`], or a name for some.
///
/// Each call starts afresh. A [`StackSolver`] keeps what it has worked out, and takes stacks of any size.
///
/// ```
/// use marbles_lab::Budget;
/// use marbles_lab::games::{Circular, StackGame};
///
/// let answer = Circular { window: 2 }.solve(&[3, 5, 4, 2], Budget::default())?;
/// assert_eq!(answer.winning_move, Some(vec![3, 2, 3, 2]));
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
///
/// # Errors
/// [`Refusal::Invalid`] if the game cannot be played on that many stacks, or on those heights.
/// [`Refusal::Unknown`] if no method answers within the budget.
pub trait StackGame {
    /// The value that describes it.
    fn rules(&self) -> StackRules;

    /// The positions that one move can reach. Some may come more than once.
    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>> + use<Self> {
        let rules = self.rules();
        let options = rules.start(&naturals(stacks)).map(|at| rules.options_at(&at));
        options.into_iter().flatten().filter_map(|next| words(&next))
    }

    /// The outcome, where a formula gives it.
    fn formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        self.rules().outcome_by_formula(stacks)
    }

    /// The rule that [`formula`](Self::formula) applies to `count` stacks, if there is one.
    fn statement(&self, count: usize) -> Result<Option<Statement>, Refusal> {
        let rules = self.rules();
        rules.check_count(count).map(|()| rules.statement_of_formula(count))
    }

    /// The outcome and a winning move.
    fn solve(&self, stacks: &[u64], budget: Budget) -> Result<Answer, Refusal> {
        let (outcome, mut moves, basis) =
            self.rules().solve_within(stacks, Listing::OneMove, &mut Meter::new(budget))?;
        Ok(Answer { outcome, winning_move: moves.pop(), basis })
    }

    /// The stacks after each winning move, in ascending order, and what the list rests on.
    fn winning_moves(
        &self,
        stacks: &[u64],
        budget: Budget,
    ) -> Result<(Vec<Vec<u64>>, Basis), Refusal> {
        self.rules()
            .solve_within(stacks, Listing::AllMoves, &mut Meter::new(budget))
            .map(|(_, moves, basis)| (moves, basis))
    }

    /// Solves by search every position of `count` stacks that are at most `height`, as
    /// [`StackSolver::census`] does.
    fn census(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<Census, Refusal> {
        StackSolver::new(self.rules(), budget).census(
            &super::boxes::cube(count, height)?,
            Wanted::All,
            &mut visit,
        )
    }
}

impl StackGame for StackRules {
    fn rules(&self) -> Self {
        self.clone()
    }
}

impl StackRules {
    /// The outcome, the winning moves and their basis, by a solver that is made for this position alone.
    pub(crate) fn solve_within(
        &self,
        stacks: &[u64],
        listing: Listing,
        meter: &mut Meter,
    ) -> Result<(Outcome, Vec<Vec<u64>>, Basis), Refusal> {
        let at = self.start(&naturals(stacks))?;
        let question = Question { listing, ..Question::default() };
        let mut solver = StackSolver::new(self.clone(), meter.budget);
        let found = solver.borrowing(meter, |solver| question.put(solver, &at, Player::Left))?;
        let moves = found.moves.iter().map(|next| next.iter().map(Natural::to_stack).collect());
        Ok((found.outcome, moves.collect::<Result<_, _>>()?, found.basis))
    }
}

/// The solution of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Who wins.
    pub outcome: Outcome,
    /// The stacks after a winning move, in the order given. Under misère a win may have none.
    pub winning_move: Option<Vec<u64>>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// A rule for the lost positions, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The rule in words and symbols, on one line or several.
    pub text: String,
    /// What it rests on.
    pub basis: Basis,
    /// Where the game is solved in print.
    pub source: &'static str,
    /// The same rule as `marbles-lab prove` reads it. There is none on over 12 stacks, or in Building Nim.
    pub claim: Option<String>,
}
