//! A claim, and what it says of one position.

use std::fmt;

use super::game::Game;
use super::obligations::Obligations;
use crate::expression::Expression;
use crate::families::stacks::{StackGame, parse_claim};
use crate::support::words::joined;
use crate::support::{Budget, Limit, Meter, Refusal, invalid};

/// Says which positions of a game on so many stacks are lost.
///
/// It is a Python expression in `a`, `b`, `c`, ... and `total`. On a circle, a position is claimed lost when
/// some reading of it, from any start and in either direction, meets the claim. Where the order of the stacks
/// plays no part, they must meet it in ascending order.
#[derive(Clone)]
pub struct Claim {
    pub(super) game: Game,
    pub(super) expression: Expression,
    /// Whether it is the formula that the solver answers by.
    pub(super) is_formula: bool,
}

impl Claim {
    /// A claim about a game on stacks, other than Building Nim.
    ///
    /// # Errors
    /// For any other game, for more than 12 stacks, and for text that is no claim.
    pub fn new(game: &str, stacks: usize, text: &str) -> Result<Self, Refusal> {
        Self::about(Game::new(game, stacks)?, text)
    }

    /// The formula by which the solver answers for this game.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Refusal::Unknown`] if the solver has none.
    pub fn of_formula(game: &str, stacks: usize) -> Result<Self, Refusal> {
        let game = Game::new(game, stacks)?;
        let why = format!(
            "this program has no formula for {} on {stacks} stacks; give a claim, or let 'guess' look for one",
            game.rules
        );
        let text = game.rules.statement(stacks)?.and_then(|it| it.claim);
        let text = text.ok_or_else(|| Limit::Size.because(0, &why))?;
        Ok(Self { is_formula: true, ..Self::about(game, &text)? })
    }

    pub(super) fn about(game: Game, text: &str) -> Result<Self, Refusal> {
        Ok(Self { expression: parse_claim(game.count(), text)?, game, is_formula: false })
    }

    /// The obligations of the proof in SMT-LIB, with comments. The claim holds exactly if each is `unsat`.
    ///
    /// # Errors
    /// [`Refusal::Unknown`] if the claim or a move uses what the solver has no words for, such as the primes.
    pub fn smt(&self) -> Result<String, Refusal> {
        Obligations::of(self, &mut Meter::new(Budget::default())).map(|it| it.script())
    }

    /// Whether the stacks, in the order given, meet it.
    pub(super) fn is_met_by(&self, stacks: &[u64]) -> Result<bool, Refusal> {
        let mut values = Vec::from_iter(stacks.iter().map(|&stack| stack as i64));
        values.push(values.iter().sum());
        match self.expression.expr.value(&values) {
            Ok(value) => Ok(value != 0),
            Err(fault) => {
                invalid!(OutOfRange, "the claim has {fault} at the stacks {}", joined(stacks, " "))
            }
        }
    }
}

/// The text that [`Claim::new`] reads back.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expression.fmt(f)
    }
}

impl fmt::Debug for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {} stacks: {self}", self.game.rules, self.game.count())
    }
}
