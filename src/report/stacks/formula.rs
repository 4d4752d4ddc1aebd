//! The rule for a game's lost positions.

use alloc::format;
use alloc::string::String;
use core::fmt;

use serde::Serialize;

use super::described::{Described, caveat};
use crate::games::{Basis, Statement};
use crate::report::json::Quoted;
use crate::search::{Limit, Refusal};

#[derive(Serialize)]
pub struct Formula {
    formula: String,
    basis: Quoted<Basis>,
    source: &'static str,
}

impl Formula {
    pub fn of(game: &impl Described, count: usize) -> Result<Self, Refusal> {
        let unknown = || {
            Limit::Size
                .because(0, &format!("this program has no formula for that game on {count} stacks"))
        };
        let Statement { text, basis, source } = game.statement(count)?.ok_or_else(unknown)?;
        Ok(Self { formula: text, basis: Quoted(basis), source })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { formula, basis, source } = self;
        write!(f, "{formula}\nBasis: {basis}{}.\nSource: {source}.", caveat(basis.0))
    }
}
