//! What the page knows of each game. `script/tables.js` reads it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::ask::Strategy;
use crate::families::pile::{Pile, Rules, Sequence, Solver};
use crate::lookup::{Game, Period};
use crate::proof::pack::pack_rows;
use crate::report::pile::lesson::Lesson;
use crate::support::{Budget, Refusal, invalid};

const MAX_PILE: u64 = 9000;
/// A strategy that is too long to show is given for the piles up to this.
const CLASSROOM: u64 = 250;
/// The page holds each named game for every largest take up to this.
const MAX_NAMED: u64 = 32;
/// A row must fit a `u64`, and each take has a button.
const MAX_TAKES: u64 = 64;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Library {
    max_pile: u64,
    /// The index of the table on which the page opens.
    first: usize,
    tables: Vec<PackedGame>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PackedGame {
    /// The name of a named game, and otherwise the rules as they are written.
    game: String,
    title: String,
    piece: [&'static str; 2],
    /// The first and last take of each run.
    runs: Vec<(u64, u64)>,
    no_repeat: bool,
    misere: bool,
    start: u64,
    period: u64,
    /// The packed rows of winning takes, in base 64.
    rows: String,
    rules: String,
    lesson: Lesson,
}

impl Library {
    pub(super) fn of(further: &[Rules], budget: Budget) -> Result<Self, Refusal> {
        let mut all = Vec::new();
        for game in [Game::MatchPicking, Game::Bachet, Game::Marbles, Game::MisereMarbles] {
            for k in 1..=MAX_NAMED {
                all.push(Rules::named(game, k)?);
            }
        }
        let simple = |rules: &Rules| Solver::new(rules.clone(), budget).simple_rules();
        let further = further.iter().map(simple).collect::<Result<Vec<_>, _>>()?;
        for rules in &further {
            if !all.contains(rules) {
                all.push(rules.clone());
            }
        }
        let opening = further.first().cloned().map_or(Rules::named(Game::MatchPicking, 3), Ok)?;
        let first = all.iter().position(|rules| *rules == opening).unwrap_or(0);
        let tables =
            all.iter().map(|rules| PackedGame::of(rules, budget)).collect::<Result<_, _>>()?;
        Ok(Self { max_pile: MAX_PILE, first, tables })
    }
}

impl PackedGame {
    fn of(rules: &Rules, budget: Budget) -> Result<Self, Refusal> {
        let takes = rules.takes();
        if takes.len() > MAX_TAKES || takes.largest() > MAX_PILE {
            invalid!(
                OutOfRange,
                "{rules} does not fit the page, which holds {MAX_TAKES} takes of at most {MAX_PILE}"
            );
        }
        let mut solver = Solver::new(rules.clone(), budget);
        // Without a short period, every pile of the page has a row of its own.
        let period = solver.period(Sequence::Moves).ok().filter(|period| period.end() <= MAX_PILE);
        let period = period.unwrap_or(Period { start: MAX_PILE, length: 1 });
        let row = |pile| {
            let winning = solver.winning_takes(&Pile::fresh(pile))?;
            Ok(takes
                .iter()
                .rev()
                .fold(0, |row, take| row << 1 | u64::from(winning.contains(&take))))
        };
        let rows = (0..period.end()).map(row).collect::<Result<Vec<_>, Refusal>>()?;
        let is_short = |it: &Strategy| it.gap.is_none() && Lesson::of(it).is_whole();
        let whole = Strategy::of(&mut solver, None).ok().filter(is_short);
        let strategy = whole.map_or_else(|| Strategy::of(&mut solver, Some(CLASSROOM)), Ok)?;
        Ok(Self {
            game: rules.game().map_or(rules.to_string(), |game| game.to_string()),
            title: title(rules),
            piece: rules.piece(),
            runs: takes.runs().to_vec(),
            no_repeat: rules.is_no_repeat(),
            misere: rules.is_misere(),
            start: period.start,
            period: period.length,
            rows: BASE64_STANDARD.encode(pack_rows(rows.into_iter(), takes.len() as u32)),
            rules: rules.in_words().to_string(),
            lesson: Lesson::of(&strategy),
        })
    }
}

fn title(rules: &Rules) -> String {
    match rules.game() {
        Some(Game::MatchPicking) => "Match Picking".into(),
        Some(Game::Bachet) => "Bachet's Game".into(),
        Some(Game::Marbles) => "Marbles".into(),
        Some(Game::MisereMarbles) => "Misère Marbles".into(),
        None => {
            let ban = if rules.is_no_repeat() { ", no repeat" } else { "" };
            format!(
                "Take {}{ban}{}",
                rules.takes().to_string().replace(',', ", "),
                if rules.is_misere() { ", misère" } else { "" }
            )
        }
    }
}
