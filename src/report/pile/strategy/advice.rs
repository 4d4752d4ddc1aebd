//! What to do with one pile.

use super::Text;
use crate::lookup::{Game, Outcome};
use crate::pile::{Pile, Solver};
use crate::report::text::words::{MAX_LISTED, list};

pub(super) fn advice(solver: &mut Solver, pile: &Pile, outcome: Outcome, takes: &[u64]) -> Text {
    let (size, rules) = (&pile.size, solver.rules().clone());
    let is_stuck = pile.legal_takes(&rules).next().is_none();
    let takes_in_words = list(takes, "or");
    let verdict = match (pile.last, outcome, is_stuck) {
        (_, Outcome::Win, true) if rules.game() == Some(Game::MatchPicking) => {
            "the last match is gone, and whoever is to move has won".into()
        }
        (None, Outcome::Win, true) => "go first: you have no legal take, and so you win".into(),
        (None, Outcome::Win, false) => format!("go first and take {takes_in_words}"),
        (None, Outcome::Loss, true) => "go second: the first player has no legal take".into(),
        (None, Outcome::Loss, false) => {
            "go second: every take leaves a pile that you can win".into()
        }
        (_, Outcome::Win, true) => "you have no legal take, and so you win".into(),
        (_, Outcome::Win, false) => format!("take {takes_in_words}"),
        (_, Outcome::Loss, true) => "you have no legal take, and so you lose".into(),
        (_, Outcome::Loss, false) => {
            "you lose against best play: every take leaves a pile that your opponent can win".into()
        }
    };
    let mut text = match pile.last {
        Some(last) => format!("With {size} after a take of {last}, {verdict}."),
        None => format!("With {size}, {verdict}."),
    };
    for &take in takes.iter().take(MAX_LISTED) {
        text += &format!("\nTaking {take} leaves {}.", what_is_left(solver, pile, take)?);
    }
    Ok(text)
}

/// The pile that a winning take leaves, and why it is lost.
pub(crate) fn what_is_left(solver: &mut Solver, pile: &Pile, take: u64) -> Text {
    let left = pile.after(take).size;
    Ok(if solver.outcome(&Pile::fresh(left.clone()))?.is_win() {
        format!("{left}, where the only winning take, {take}, is then banned")
    } else {
        format!("{left}, a lost pile")
    })
}
