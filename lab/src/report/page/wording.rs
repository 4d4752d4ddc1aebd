//! What a chart says to a pupil: its title, its rules, and its rule for winning.

use itertools::Itertools;
use serde::Serialize;

use super::catalogue::{Entry, MARBLE, STONE, like};
use super::plan::Plan;
use crate::engine::{AnyGame, PlayedOn, WrittenPosition};
use crate::support::Named;
use crate::support::words::joined;

#[derive(Serialize)]
pub(super) struct Wording {
    pub(super) title: String,
    pub(super) rules: String,
    piece: [&'static str; 2],
    /// The game's own rule for winning, if it has a short one that is proven.
    lesson: Vec<String>,
    /// The numbers into which the lesson splits a pile, if it does.
    terms: Vec<u64>,
}

/// What one game is called, and its moves and pieces.
#[derive(PartialEq, Eq, Hash, Clone)]
pub(super) struct GameWords {
    pub(super) title: String,
    pub(super) moves: String,
    pub(super) piece: [&'static str; 2],
}

impl GameWords {
    pub(super) fn of(game: &dyn AnyGame) -> Self {
        let entry = like(game);
        let takes = game.takes().ok();
        let [mut title, moves] = entry
            .map_or_else(|| game.for_pupils(), |it| [it.names[2], it.rules[0]].map(String::from));
        // The title of a set of takes says itself how play ends.
        if game.about().is_misere && !entry.map_or(takes.is_some(), Entry::is_misere) {
            title += ", misère";
        }
        let usual = if game.about().played_on == PlayedOn::Board { STONE } else { MARBLE };
        let piece = entry.map(|it| it.piece).or(takes.map(|it| it.piece())).unwrap_or(usual);
        Self { title, moves, piece }
    }
}

impl Wording {
    pub(super) fn of(plan: &Plan) -> Self {
        let all = Vec::from_iter(plan.games.iter().map(|it| GameWords::of(&**it)).unique());
        let game = &*plan.games[0];
        let entry =
            like(game).filter(|it| all.len() == 1 && it.is_misere() == game.about().is_misere);
        let is_sum = plan.start.len() > 1 || plan.piles.is_some_and(|it| it.is_apart);
        let stacks = plan.start[0].1.stacks().map(<[_]>::len).ok();
        // An entry speaks of several piles, or of just one, or of a fixed number of stacks.
        let fits = entry.filter(|it| !is_sum || stacks.is_none() && it.piles.1 > 1);
        let mut rules = match &all[..] {
            [only] => vec![only.moves.clone()],
            _ => all.iter().map(|it| format!("{}: {}", it.title, it.moves)).collect(),
        };
        let part = match game.about().played_on {
            _ if all.len() > 1 => "of these games",
            PlayedOn::Pile => "row",
            _ => "part",
        };
        rules.extend(
            (is_sum && fits.is_none()).then(|| format!("On your turn, move in just one {part}.")),
        );
        if is_sum && plan.games.iter().any(|it| it.stacks().is_ok_and(|it| it.names_rows())) {
            rules.push(
                "In these rules A is the first row of a part, B its second, and so on.".into(),
            );
        }
        let result = if game.about().is_misere { "wins" } else { "loses" };
        rules.push(
            fits.map_or(format!("A player who cannot move {result}."), |it| it.rules[1].into()),
        );
        if let [(_, WrittenPosition::Pile(_, past))] = &plan.start[..]
            && let Some(last) = past.last
        {
            rules.push(format!("This game opens just after a take of {last}."));
        }
        let taught = fits
            .filter(|it| !it.lesson.is_empty() && stacks.is_none_or(|count| count == it.piles.1));
        let is_fibonacci = taught.is_some_and(|it| it.names[0] == "fibonacci-nim");
        let terms = std::iter::successors(Some(1), |&it| Named::Fibonacci.next_after(it));
        Self {
            title: joined(all.iter().map(|it| &it.title), " + "),
            rules: rules.join(" "),
            piece: all.iter().map(|it| it.piece).all_equal_value().unwrap_or(["piece", "pieces"]),
            lesson: match taught {
                Some(entry) => vec![entry.lesson.into()],
                None => stacks
                    .filter(|_| !is_sum)
                    .and_then(|count| game.stacks().ok()?.lesson(count))
                    .unwrap_or_default(),
            },
            terms: terms.take(if is_fibonacci { 25 } else { 0 }).collect(),
        }
    }
}
