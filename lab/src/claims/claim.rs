//! A claim, and what it says of one position.

use std::fmt;

use super::game::{Game, Rules};
use super::obligations::Obligations;
use crate::expression::{Expression, Language};
use crate::support::words::joined;
use crate::support::{Limit, Refusal, invalid};

/// Says which positions of a game on so many stacks are lost.
///
/// It is a Python expression in `a`, `b`, `c`, ... and `total`. In Circular Nim a position is claimed lost
/// when some reading of it, from any start and in either direction, meets the claim. In Slow Nim its stacks
/// must meet it in ascending order.
#[derive(Clone)]
pub struct Claim {
    pub(super) game: Game,
    pub(super) expression: Expression,
}

impl Claim {
    /// A claim about `circular:K` or `slow:A`, either of which may end in `/misere`.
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
            game.about.name
        );
        let text = game.formula()?.ok_or_else(|| Limit::Size.because(0, &why))?;
        Self::about(game, &text)
    }

    /// Refuses a game that no claim can be about, on any number of stacks.
    #[doc(hidden)]
    pub fn check_game(game: &str) -> Result<(), Refusal> {
        Rules::named(game).map(drop)
    }

    pub(super) fn about(game: Game, text: &str) -> Result<Self, Refusal> {
        Ok(Self { expression: parse(&game, text)?, game })
    }

    /// The obligations of the proof in SMT-LIB, with comments. The claim holds exactly if each is `unsat`.
    ///
    /// # Errors
    /// [`Refusal::Unknown`] if the claim uses what the solver has no words for, such as the primes.
    pub fn smt(&self) -> Result<String, Refusal> {
        Obligations::of(self).map(|it| it.script()).map_err(|why| Limit::Size.because(0, &why))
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

/// The names are the stacks, and then their total.
pub(super) fn parse(game: &Game, text: &str) -> Result<Expression, Refusal> {
    let names = &[game.letters, &["total"]].concat();
    Language { noun: "claim", names, max_tokens: 2500, slash_hint: "" }.parse(text)
}

/// The text that [`Claim::new`] reads back.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expression.fmt(f)
    }
}

impl fmt::Debug for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {} stacks: {self}", self.game.about.name, self.game.count())
    }
}
