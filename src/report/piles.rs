//! Answers about one pile, or a sum of piles.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::digits::Digits;
use super::json::Quoted;
use super::words::{answer_line, shortened};
use crate::lookup::Outcome;
use crate::pile::{Pile, Rules, Sequence, Solver};
use crate::search::{Budget, Limit, Needs, Refusal};

/// Who wins a pile, and by which takes. It prints as the takes, or `0` if there is none.
#[derive(Serialize)]
pub struct WinningTakes {
    pub(super) pile: Quoted<Digits>,
    pub(super) outcome: Quoted<Outcome>,
    pub(super) takes: Vec<u64>,
}

impl WinningTakes {
    pub fn of(solver: &mut Solver, pile: &Pile) -> Result<Self, Refusal> {
        Self::named((&pile.size).into(), solver, pile)
    }

    /// `last` is the opponent's last take.
    pub fn of_digits(
        solver: &mut Solver,
        size: &Digits,
        last: Option<u64>,
    ) -> Result<Self, Refusal> {
        let pile = Pile { size: size.equivalent(solver, Sequence::Moves)?, last };
        Self::named(size.clone(), solver, &pile)
    }

    fn named(name: Digits, solver: &mut Solver, pile: &Pile) -> Result<Self, Refusal> {
        let takes = solver.winning_takes(pile).map_err(about(&name))?;
        // A pile with no winning take is still won under misère if it has no legal take.
        let outcome = if takes.is_empty() { solver.outcome(pile)? } else { Outcome::Win };
        Ok(Self { pile: Quoted(name), outcome: Quoted(outcome), takes })
    }
}

impl fmt::Display for WinningTakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&answer_line(&self.takes))
    }
}

/// Names the pile in an unknown answer.
fn about(pile: &Digits) -> impl FnOnce(Refusal) -> Refusal {
    |refusal| refusal.about(format_args!("the pile {}", shortened(pile.as_str(), 40)))
}

/// Refuses to list the takes of all piles up to `last` if trying them would pass the budget.
pub(super) fn check_listing(rules: &Rules, last: u64, budget: Budget) -> Result<(), Refusal> {
    let tries = last.saturating_mul(rules.takes().len().min(last / 2));
    if !Solver::finds_takes_at_once(rules) && tries > budget.steps {
        let why = format!("trying each take on each pile up to {last} would pass the budget");
        return Err(Limit::Steps.because(0, &why).map_needs(|_| Some(Needs::at_least(tries, 0))));
    }
    Ok(())
}

#[derive(Serialize)]
pub struct GrundyValue {
    pile: Quoted<Digits>,
    grundy: u64,
}

impl GrundyValue {
    /// `last` is the opponent's last take.
    pub fn of_digits(
        solver: &mut Solver,
        size: &Digits,
        last: Option<u64>,
    ) -> Result<Self, Refusal> {
        let pile = Pile { size: size.equivalent(solver, Sequence::Grundy)?, last };
        Ok(Self { pile: Quoted(size.clone()), grundy: solver.grundy(&pile).map_err(about(size))? })
    }
}

impl fmt::Display for GrundyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grundy.fmt(f)
    }
}

#[derive(Serialize)]
pub struct SumOfPiles<'a> {
    #[serde(skip)]
    rules: Rules,
    #[serde(skip)]
    piles: &'a [Pile],
    outcome: Quoted<Outcome>,
    grundy: u64,
    moves: Vec<Take>,
}

#[derive(Serialize)]
struct Take {
    /// People count piles from 1.
    index: usize,
    take: u64,
}

impl<'a> SumOfPiles<'a> {
    pub fn of(solver: &mut Solver, piles: &'a [Pile]) -> Result<Self, Refusal> {
        let sum = solver.sum(piles)?;
        let moves = sum.moves.iter().map(|made| Take { index: made.pile + 1, take: made.take });
        let (rules, outcome) = (solver.rules().clone(), Quoted(sum.outcome));
        Ok(Self { rules, piles, outcome, grundy: sum.grundy, moves: moves.collect() })
    }
}

impl fmt::Display for SumOfPiles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bans = if self.rules.is_no_repeat() { " Each pile keeps its own ban." } else { "" };
        let verdict = if self.outcome.0.is_win() { "wins" } else { "loses" };
        writeln!(f, "{}{bans}", self.rules.in_words())?;
        write!(f, "The player to move {verdict}: the Grundy value is {}.", self.grundy)?;
        self.moves.iter().try_for_each(|Take { index, take }| {
            write!(f, "\nTake {take} from pile {index} (of size {}).", self.piles[index - 1].size)
        })
    }
}
