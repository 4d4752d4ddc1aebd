//! The rule for a game's lost positions.

use std::fmt;

use serde::Serialize;

use super::basis_in_words;
use crate::engine::Basis;
use crate::families::stacks::{StackGame, StackRules, Statement};
use crate::report::text::json::Quoted;
use crate::support::{Limit, Refusal, invalid};

#[derive(Serialize)]
pub struct Formula {
    formula: String,
    basis: Quoted<Basis>,
    source: &'static str,
}

impl Formula {
    pub fn of(game: &StackRules, count: usize) -> Result<Self, Refusal> {
        let unknown = || {
            Limit::Size
                .because(0, &format!("this program has no formula for that game on {count} stacks"))
        };
        let statement = game.statement(count)?;
        if statement.is_none() && game.is_misere() {
            invalid!(
                Inapplicable,
                "this program's formulas for that game hold only under normal play"
            );
        }
        let Statement { text, basis, source, .. } = statement.ok_or_else(unknown)?;
        Ok(Self { formula: text, basis: Quoted(basis), source })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { formula, basis, source } = self;
        write!(f, "{formula}\n{}\nSource: {source}.", basis_in_words(basis.0))
    }
}
