//! Answers about the games on several stacks.

mod automaton;
mod formula;
pub mod grid;
mod picture;
mod solution;
mod survey;

pub use automaton::automaton_picture;
pub use formula::Formula;
pub use picture::picture;
pub use solution::StackAnswer;
pub use survey::{Valued, list_sheet, table_sheet};

use crate::engine::Basis;
use crate::families::stacks::StackRules;

fn rules_in_words(game: &StackRules) -> String {
    let misere = if game.is_misere() { " Misere play: a player with no move wins." } else { "" };
    game.in_words() + misere
}

/// The basis as a sentence, with what a reader should know before trusting it.
fn basis_in_words(basis: Basis) -> String {
    let caveat = match basis {
        Basis::Fitted => " (a formula that agrees with search where it was checked; no proof seen)",
        Basis::Conjecture => " (not proven)",
        Basis::Search | Basis::Formula | Basis::Automaton => "",
    };
    format!("Basis: {basis}{caveat}.")
}

fn in_family(family: Option<u8>) -> String {
    family.map_or(String::new(), |family| format!(" (family {family})"))
}
