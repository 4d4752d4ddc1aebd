//! What the faces know of a game before they ask anything.

use super::Asked;
use crate::engine::{PlayedOn, Words};
use crate::support::invalid;

/// What holds for every position of a game.
#[derive(Clone)]
pub struct About {
    /// The name that reads back as this game.
    pub name: String,
    /// All the rules, for people.
    pub in_words: String,
    /// What to type for a move.
    pub instruction: String,
    /// What a position is.
    pub played_on: PlayedOn,
    /// How its moves are spoken of.
    pub words: Words,
    /// Whether a player with no move wins.
    pub is_misere: bool,
    /// Whether both players have the same moves.
    pub is_impartial: bool,
    /// Whether its stacks stand on a circle.
    pub is_on_circle: bool,
    /// Whether a move is only the amount that is taken.
    pub lists_takes: bool,
}

impl About {
    /// Whether it is impartial, and play is normal.
    pub fn has_grundy_values(&self) -> bool {
        self.is_impartial && !self.is_misere
    }

    /// Refuses a game without Grundy values, and says what to ask instead.
    pub fn require_grundy_values(&self) -> Asked<()> {
        let name = &self.name;
        match (self.is_misere, self.is_impartial, self.played_on) {
            (true, ..) => invalid!(
                Inapplicable,
                "{name} is a misere game, and Grundy values hold only under normal play; 'genus' gives the misere Grundy value, and 'moves' and 'sum' say who wins"
            ),
            (_, false, PlayedOn::Pile) => invalid!(
                Inapplicable,
                "{name} has no Grundy values, since the players' takes differ; 'moves' says who wins"
            ),
            (_, false, _) => invalid!(
                Inapplicable,
                "{name} is partisan, and has no Grundy values; 'sum' and 'distance --value' give its value"
            ),
            _ => Ok(()),
        }
    }

    /// Refuses a partisan game.
    pub fn require_genus(&self) -> Asked<()> {
        if !self.is_impartial {
            invalid!(
                Inapplicable,
                "in {} the players' moves differ, so it has no genus",
                self.name
            );
        }
        Ok(())
    }

    /// Refuses a question about the piles 0, 1, 2, ... of a game that has none.
    pub fn require_piles(&self) -> Asked<()> {
        let Self { name, played_on, .. } = self;
        if *played_on != PlayedOn::Pile {
            invalid!(
                Inapplicable,
                "{name} is played on {played_on}, and this question needs one pile; 'outcome', 'moves', 'grundy', 'remoteness', 'sum' and 'play' serve it"
            );
        }
        Ok(())
    }
}
