//! The rule for a game's lost positions.

use std::fmt;

use serde::Serialize;

use super::basis_in_words;
use crate::ask::AnyStacks;
use crate::engine::Basis;
use crate::families::stacks::Statement;
use crate::report::text::json::Quoted;
use crate::support::{Limit, Refusal};

#[derive(Serialize)]
pub struct Formula {
    formula: String,
    basis: Quoted<Basis>,
    source: &'static str,
}

impl Formula {
    pub fn of(game: &dyn AnyStacks, count: usize) -> Result<Self, Refusal> {
        let unknown = || {
            Limit::Size
                .because(0, &format!("this program has no formula for that game on {count} stacks"))
        };
        let Statement { text, basis, source, .. } = game.statement(count)?.ok_or_else(unknown)?;
        Ok(Self { formula: text, basis: Quoted(basis), source })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { formula, basis, source } = self;
        write!(f, "{formula}\n{}\nSource: {source}.", basis_in_words(basis.0))
    }
}
