//! Who wins one position, and how.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::described::{Described, caveat, rules_in_words};
use crate::games::{Basis, Misere, Player, Search};
use crate::lookup::Outcome;
use crate::report::json::{Quoted, Stacks};
use crate::search::{Budget, Refusal, invalid};

/// What is wanted beside the outcome and one move.
#[derive(Clone, Copy, Default)]
pub struct Question {
    pub all_moves: bool,
    pub grundy: bool,
    pub is_misere: bool,
}

#[derive(Serialize)]
pub struct Solution {
    /// The rules in words. Without them the answer takes one line.
    #[serde(skip)]
    rules: Option<String>,
    pub outcome: Quoted<Outcome>,
    pub r#move: Option<Stacks<Vec<u64>>>,
    pub basis: Quoted<Basis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Stacks<Vec<u64>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u32>,
    /// The family of a lost position, or else of the one that `move` reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<u8>,
    /// The family that each of the `moves` reaches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    families: Vec<u8>,
}

impl Solution {
    pub fn of<G: Described>(
        game: &G,
        stacks: &[u64],
        question: Question,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let position = game.start(stacks)?;
        let mut misere = Search::new(Misere(game.clone()), budget);
        let grundy = match (question.grundy, question.is_misere) {
            (false, _) => None,
            (true, false) => Some(Search::new(game.clone(), budget).grundy(&position)?),
            (true, true) => {
                invalid!(Inapplicable, "Grundy values hold only under normal play, not misere")
            }
        };
        let (mut moves, basis) = if question.is_misere {
            (misere.winning_moves(&position, Player::Left)?, Basis::Search)
        } else if question.all_moves {
            game.winning_moves(stacks, budget)?
        } else {
            game.solve(stacks, budget)
                .map(|answer| (Vec::from_iter(answer.winning_move), answer.basis))?
        };
        moves.sort_unstable();
        moves.dedup();
        // Under misère a position with no move is won.
        let is_won = !moves.is_empty()
            || (question.is_misere && misere.outcome(&position, Player::Left)?.is_win());
        let family = |stacks: &[u64]| game.family_of(stacks).filter(|_| !question.is_misere);
        Ok(Self {
            rules: Some(rules_in_words(game, question.is_misere)),
            outcome: Quoted(Outcome::win_if(is_won)),
            r#move: moves.first().cloned().map(Stacks),
            basis: Quoted(basis),
            grundy,
            family: family(moves.first().map_or(stacks, Vec::as_slice)),
            families: moves
                .iter()
                .filter(|_| question.all_moves)
                .filter_map(|next| family(next))
                .collect(),
            moves: question.all_moves.then(|| moves.into_iter().map(Stacks).collect()),
        })
    }

    #[must_use]
    pub fn on_one_line(self) -> Self {
        Self { rules: None, ..self }
    }

    /// Each move that is to be shown, with its family.
    fn shown_moves(&self) -> Vec<String> {
        let (moves, families) = match &self.moves {
            Some(moves) => (&moves[..], &self.families[..]),
            None => (self.r#move.as_slice(), self.family.as_slice()),
        };
        let shown = |(index, next)| format!("{next}{}", in_family(families.get(index).copied()));
        moves.iter().enumerate().map(shown).collect()
    }
}

pub(super) fn in_family(family: Option<u8>) -> String {
    family.map_or(String::new(), |family| format!(" (family {family})"))
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, Self { outcome, basis, .. }) = (self.shown_moves(), self);
        let Some(rules) = &self.rules else {
            match &moves[..] {
                [] => write!(f, "{outcome}{}", in_family(self.family))?,
                _ => write!(f, "{outcome} by {}", moves.join(", "))?,
            }
            self.grundy.iter().try_for_each(|value| write!(f, "; Grundy value {value}"))?;
            return write!(f, "; {basis}");
        };
        write!(f, "{rules}\nThe player to move ")?;
        match &moves[..] {
            [] if outcome.0.is_win() => f.write_str("has no move, and so wins.")?,
            [] => write!(f, "loses{}.", in_family(self.family))?,
            [only] => write!(f, "wins by moving to {only}.")?,
            _ => write!(f, "wins by moving to any of:\n  {}", moves.join("\n  "))?,
        }
        self.grundy.iter().try_for_each(|value| write!(f, "\nGrundy value: {value}."))?;
        write!(f, "\nBasis: {basis}{}.", caveat(basis.0))
    }
}
