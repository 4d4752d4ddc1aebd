//! What a chart says to a pupil: its title, its rules, and its rule for winning.

use itertools::Itertools;
use serde::Serialize;

use super::catalogue::same_as;
use super::plan::Plan;
use crate::engine::{AnyGame, PlayedOn};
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

/// The title of a game, and its moves.
pub(super) fn of_game(game: &dyn AnyGame) -> [String; 2] {
    match same_as(game) {
        Some(entry) => [entry.names[2], entry.rules[0]].map(String::from),
        None => {
            let [title, moves] = game.for_pupils();
            // The title of a set of takes says itself how play ends.
            [
                if game.about().is_misere && game.takes().is_err() {
                    format!("{title}, misère")
                } else {
                    title
                },
                moves,
            ]
        }
    }
}

impl Wording {
    pub(super) fn of(plan: &Plan) -> Self {
        let all = Vec::from_iter(plan.games.iter().map(|it| of_game(&**it)).unique());
        let game = &*plan.games[0];
        let entry = same_as(game).filter(|_| all.len() == 1);
        let takes = game.takes().ok().filter(|_| all.len() == 1);
        let is_sum = plan.start.len() > 1 || plan.piles.is_some_and(|it| it.is_apart);
        let stacks = plan.start[0].1.stacks().map(<[_]>::len).ok();
        // An entry speaks of several piles, or of just one, or of a fixed number of stacks.
        let fits = entry.filter(|it| !is_sum || stacks.is_none() && it.piles.1 > 1);
        let mut rules = match &all[..] {
            [[_, moves]] => vec![moves.clone()],
            _ => all.iter().map(|[title, moves]| format!("{title}: {moves}")).collect(),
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
        let taught = fits
            .filter(|it| !it.lesson.is_empty() && stacks.is_none_or(|count| count == it.piles.1));
        let is_fibonacci = taught.is_some_and(|it| it.names[0] == "fibonacci-nim");
        let terms = std::iter::successors(Some(1), |&it| Named::Fibonacci.next_after(it));
        Self {
            title: joined(all.iter().map(|[title, _]| title), " + "),
            rules: rules.join(" "),
            piece: entry
                .map(|it| it.piece)
                .or(takes.map(|it| it.piece()))
                .unwrap_or(["marble", "marbles"]),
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
