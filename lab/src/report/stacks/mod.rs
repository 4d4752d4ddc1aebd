//! Answers about the games on several stacks.

mod formula;
pub mod grid;
mod picture;
mod solution;
mod survey;

pub use formula::Formula;
pub use picture::picture;
pub use solution::StackAnswer;
pub use survey::{Valued, list_sheet, table_sheet};

use crate::ask::AnyStacks;
use crate::engine::Basis;

fn rules_in_words(game: &dyn AnyStacks) -> String {
    let misere = if game.is_misere() { " Misere play: a player with no move wins." } else { "" };
    game.in_words() + misere
}

/// The basis as a sentence, with what a reader should know before trusting it.
fn basis_in_words(basis: Basis) -> String {
    let caveat = match basis {
        Basis::Fitted => " (a formula that agrees with search where it was checked; no proof seen)",
        Basis::Conjecture => " (not proven)",
        Basis::Search | Basis::Formula => "",
    };
    format!("Basis: {basis}{caveat}.")
}

fn in_family(family: Option<u8>) -> String {
    family.map_or(String::new(), |family| format!(" (family {family})"))
}
