//! The game, and its outcomes where a formula gives them.

use marbles::Outcome;

use super::formulas::Formula;
use crate::engine::Basis;
use crate::engine::nim::nim_sum;
use crate::families::stacks::{LETTERS, Statement};

/// Circular Nim CN(n, k): n stacks stand on a circle, and a move lowers any of the stacks in k
/// consecutive places. Empty stacks keep their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circular {
    /// k, from 1 to the number of stacks.
    pub window: usize,
}

impl Circular {
    /// The outcome by formula, if this game is solved.
    ///
    /// Those are k = 1, n − 1 and n, and (n, k) = (4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 3),
    /// (7, 4), (8, 3) and (8, 6).
    pub fn known_outcome(self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let count = stacks.len();
        let least = *stacks.iter().min()?;
        let is_lost = match self.rule(count)? {
            LostWhen::Nim => nim_sum(stacks) == 0,
            LostWhen::AllEmpty => stacks.iter().all(|&stack| stack == 0),
            LostWhen::AllEqual => stacks.iter().all(|&stack| stack == least),
            LostWhen::Readings(formula) => formula.case_met_by(stacks).is_some(),
        };
        Some((Outcome::win_if(!is_lost), Basis::Formula))
    }

    /// The family, from 1 to 4, of a lost position of CN(7, 4). Other positions have none.
    pub fn family(self, stacks: &[u64]) -> Option<u8> {
        Formula::of(stacks.len(), self.window)?.family_of(stacks)
    }

    /// Only Nim has a formula under misère.
    pub(crate) fn misere_outcome(self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let lost_sum = u64::from(stacks.iter().all(|&stack| stack <= 1));
        (self.window == 1).then(|| (Outcome::win_if(nim_sum(stacks) != lost_sum), Basis::Formula))
    }

    pub(crate) fn misere_statement(self, count: usize) -> Option<Statement> {
        let claim = |letters: &[&str]| {
            format!("{} == (max(0, {}) <= 1)", letters.join(" ^ "), letters.join(", "))
        };
        (self.window == 1).then(|| Statement {
            text: "Lost exactly when the xor of the stacks is 0 and some stack is above 1, or it is 1 and none is.".into(),
            basis: Basis::Formula,
            source: "Bouton, 1901",
            claim: LETTERS.get(..count).map(claim),
        })
    }

    pub(crate) fn stated_rule(self, count: usize) -> Option<Statement> {
        let letters = LETTERS.get(..count);
        let lost = |condition: &str| format!("Lost exactly when {condition}.");
        let (text, claim) = match self.rule(count)? {
            LostWhen::Nim => {
                (lost("the xor of the stacks is 0"), letters.map(|it| it.join(" ^ ") + " == 0"))
            }
            LostWhen::AllEmpty => {
                (lost("all stacks are empty"), letters.map(|_| "total == 0".into()))
            }
            LostWhen::AllEqual => (lost("all stacks are equal"), letters.map(|it| it.join(" == "))),
            LostWhen::Readings(formula) => (formula.text(), Some(formula.claim())),
        };
        let source = match (count, self.window) {
            (_, 1) => "Bouton, 1901",
            (7, 4) => "arXiv 2103.09920",
            (7 | 8, 3) => {
                "computed data, proven by 'prove'; Kadam, Dufour and Heubach, arXiv 2604.02587, solve this case"
            }
            _ => "Dufour and Heubach, arXiv 1211.0091",
        };
        Some(Statement { text, basis: Basis::Formula, source, claim })
    }

    pub(super) fn rule(self, count: usize) -> Option<LostWhen> {
        match self.window {
            1 => Some(LostWhen::Nim),
            window if window == 0 || window > count => None,
            window if window == count => Some(LostWhen::AllEmpty),
            window if window + 1 == count => Some(LostWhen::AllEqual),
            window => Formula::of(count, window).map(LostWhen::Readings),
        }
    }
}

/// What makes a position lost.
pub(super) enum LostWhen {
    Nim,
    AllEmpty,
    AllEqual,
    Readings(&'static Formula),
}
