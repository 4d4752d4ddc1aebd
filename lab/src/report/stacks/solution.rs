//! Who wins one position, and how.

use std::fmt;

use marbles::Outcome;
use serde::Serialize;

use super::{basis_in_words, in_family, rules_in_words};
use crate::ask::{Listing, Solution};
use crate::engine::Basis;
use crate::families::stacks::StackRules;
use crate::report::text::json::{Quoted, Stacks};
use crate::support::Natural;

#[derive(Serialize)]
pub struct StackAnswer {
    /// The rules in words. Without them the answer takes one line.
    #[serde(skip)]
    rules: Option<String>,
    outcome: Quoted<Outcome>,
    r#move: Option<Stacks<Vec<Natural>>>,
    basis: Quoted<Basis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Stacks<Vec<Natural>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    /// The family of a lost position, or else of the one that `move` reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<u8>,
    /// The family that each of the `moves` reaches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    families: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<u64>,
    /// The position on which the formula is stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    reduced: Option<Stacks<Vec<u64>>>,
}

impl StackAnswer {
    pub fn new(
        game: &StackRules,
        stacks: &[Natural],
        listing: Listing,
        Solution { outcome, moves, basis, grundy, remoteness }: Solution<Vec<Natural>>,
    ) -> Self {
        let words =
            |stacks: &[Natural]| stacks.iter().map(Natural::to_u64).collect::<Option<Vec<_>>>();
        let family = |stacks: &[Natural]| game.family(&words(stacks)?);
        let reduced = words(stacks).and_then(|stacks| game.reduced(&stacks));
        let all = (listing == Listing::AllMoves).then_some(&moves);
        Self {
            rules: Some(rules_in_words(game)),
            outcome: Quoted(outcome),
            r#move: moves.first().cloned().map(Stacks),
            basis: Quoted(basis),
            moves: all.map(|all| all.iter().cloned().map(Stacks).collect()),
            grundy,
            family: family(moves.first().map_or(stacks, Vec::as_slice)),
            families: all.into_iter().flatten().filter_map(|next| family(next)).collect(),
            remoteness,
            reduced: reduced.map(Stacks),
        }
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

impl fmt::Display for StackAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.shown_moves();
        let Self { outcome, basis, .. } = self;
        let Some(rules) = &self.rules else {
            match &moves[..] {
                [] => write!(f, "{outcome}{}", in_family(self.family))?,
                _ => write!(f, "{outcome} by {}", moves.join(", "))?,
            }
            self.grundy.iter().try_for_each(|value| write!(f, "; Grundy value {value}"))?;
            self.remoteness.iter().try_for_each(|moves| write!(f, "; remoteness {moves}"))?;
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
        self.remoteness.iter().try_for_each(|moves| write!(f, "\nRemoteness: {moves}."))?;
        self.reduced.iter().try_for_each(|stacks| write!(f, "\nReduced position: {stacks}."))?;
        write!(f, "\n{}", basis_in_words(basis.0))
    }
}
