//! Tables of the piles from 0 up.

use std::iter;

use marbles::Outcome;
use serde::{Serialize, Serializer};

use crate::ask::{About, Question};
use crate::report::text::json::Quoted;
use crate::report::text::sheet::{Row, Sheet};

/// The columns of an [`Answer`](crate::report::answers::Answer).
pub fn answers(game: &About, last: u64, question: Question) -> Sheet {
    let mut sheet = Sheet::new(&game.in_words);
    sheet.column("pile", Some(&last));
    sheet.column("outcome", Some(&Outcome::Loss));
    sheet.column(if game.lists_takes { "takes" } else { "moves" }, None);
    for (name, is_wanted) in [("grundy", question.grundy), ("remoteness", question.remoteness)] {
        if is_wanted {
            sheet.column(name, Some(&last));
        }
    }
    sheet
}

/// The columns of a [`ByBan`].
pub fn by_ban(game: &About, last: u64, bans: &[u64]) -> Sheet {
    let legend = "The result for the player to move, by the take that is banned:";
    let mut sheet = Sheet::new(format!("{}\n{legend}", game.in_words));
    sheet.column("pile", Some(&last));
    for name in iter::once("none".into()).chain(bans.iter().map(u64::to_string)) {
        sheet.column(name, Some(&Outcome::Loss));
    }
    sheet
}

/// Who wins a pile when it is fresh, and under each ban.
#[derive(Serialize)]
pub struct ByBan {
    pile: Quoted<u64>,
    outcome: Quoted<Outcome>,
    #[serde(serialize_with = "as_object")]
    by_ban: Vec<(u64, Quoted<Outcome>)>,
}

fn as_object<S: Serializer>(cells: &[(u64, Quoted<Outcome>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(cells.iter().copied())
}

impl ByBan {
    pub fn new(pile: u64, bans: &[u64], outcomes: &[Outcome]) -> Self {
        let by_ban = bans.iter().copied().zip(outcomes[1..].iter().copied().map(Quoted)).collect();
        Self { pile: Quoted(pile), outcome: Quoted(outcomes[0]), by_ban }
    }
}

impl Row for ByBan {
    fn cells(&self) -> Vec<String> {
        let banned = self.by_ban.iter().map(|(_, outcome)| outcome.to_string());
        [self.pile.to_string(), self.outcome.to_string()].into_iter().chain(banned).collect()
    }
}
