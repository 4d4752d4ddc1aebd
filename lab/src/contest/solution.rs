//! A whole program that solves the problem, from a folded table or by dynamic programming.

use marbles::Game;
use marbles::query::Limits;

use crate::emit::filled;
use crate::engine::Sequence;
use crate::families::pile::{Pile, Rules, Solver};
use crate::support::words::answer_line;
use crate::support::{Budget, Refusal, invalid};

/// The longest source file that most judges take.
pub const MAX_SOURCE: usize = 64 << 10;
/// The most lines in the table. That is about a megabyte, which is more than any judge accepts.
const MAX_ROWS: u64 = 150_000;
/// The most entries that the dynamic program may fill or read: about a judge's time and memory.
pub(super) const MAX_ENTRIES: u64 = 200_000_000;
const WIDTH: usize = 92;

/// A language, and its template for each method.
#[derive(Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    table: &'static str,
    pub(super) dp: &'static str,
}

macro_rules! language {
    ($name:literal) => {
        Language {
            name: $name,
            table: include_str!(concat!("templates/table/", $name, ".in")),
            dp: include_str!(concat!("templates/dp/", $name, ".in")),
        }
    };
}

impl Language {
    pub(super) const CPP: Self = language!("cpp");
    pub(super) const PYTHON: Self = language!("python");
    pub const ALL: [Self; 8] = [
        language!("c"),
        Self::CPP,
        language!("csharp"),
        language!("java"),
        language!("javascript"),
        Self::PYTHON,
        language!("rust"),
        language!("typescript"),
    ];

    /// A program that looks the answers up, for piles below 2^64.
    pub fn table(self, game: Game, limits: Limits, budget: Budget) -> Result<String, Refusal> {
        let mut first = Vec::new();
        let mut start = Vec::new();
        let mut period = Vec::new();
        let mut lines = Vec::new();
        for k in 1..=limits.k {
            let mut solver = Solver::new(Rules::named(game, k)?, budget);
            let folded = solver.period(Sequence::Moves)?;
            if lines.len() as u64 + folded.end() > MAX_ROWS {
                invalid!(
                    OutOfRange,
                    "the table for k up to {} has over {MAX_ROWS} lines; the largest k that fits is {}",
                    limits.k,
                    k - 1
                );
            }
            first.push(lines.len().to_string());
            start.push(folded.start.to_string());
            period.push(folded.length.to_string());
            for pile in (0..folded.end()).map(Pile::fresh) {
                lines.push(answer_line(&solver.winning_takes(&pile)?));
            }
        }
        let array = |items: &[String]| indented(wrapped(items, ", ").map(|row| row + ","));
        let lines = match self.name {
            // Java limits the size of an array literal, so there a row of the source is one string.
            "java" => indented(wrapped(&lines, ",").map(|row| format!("\"{row}\","))),
            _ => array(&Vec::from_iter(lines.iter().map(|line| format!("\"{line}\"")))),
        };
        let source = filled(
            self.table,
            &[
                ("header", &self.header(include_str!("templates/table/method.in"))),
                ("first", &array(&first)),
                ("start", &array(&start)),
                ("period", &array(&period)),
                ("lines", &lines),
            ],
        );
        self.particular(&source, game, limits)
    }

    /// The plain dynamic program.
    pub fn dp(self, game: Game, limits: Limits) -> Result<String, Refusal> {
        let rows = limits.n.max(limits.q);
        if rows.saturating_mul(limits.k + 1) > MAX_ENTRIES {
            invalid!(
                OutOfRange,
                "the dynamic program would go through {rows} rows of {} entries; it is written for at most {MAX_ENTRIES} entries",
                limits.k + 1
            );
        }
        let header = self.header(include_str!("templates/dp/method.in"));
        self.particular(&filled(self.dp, &[("header", &header)]), game, limits)
    }

    /// What a solver should know of the dynamic program for these limits.
    pub fn dp_note(self, limits: Limits) -> Option<String> {
        // Python has a list for each pile, and the others a byte for each entry.
        let row = if self.name == "python" { 8 * limits.k + 72 } else { limits.k + 1 };
        let size = limits.n.saturating_mul(row) >> 20;
        (size > 64).then(|| format!("its table takes {size} MB; --method table needs next to none"))
    }

    fn header(self, method: &str) -> String {
        let comment = if self.name == "python" { "#" } else { "//" };
        let lines = include_str!("templates/header.in").lines().chain(method.lines());
        Vec::from_iter(lines.map(|line| format!("{comment} {line}").trim_end().to_string()))
            .join("\n")
    }

    /// Fills in the game and the limits.
    pub(super) fn particular(
        self,
        template: &str,
        game: Game,
        limits: Limits,
    ) -> Result<String, Refusal> {
        let rules = Rules::named(game, 1)?;
        let truth = if self.name == "python" { ["False", "True"] } else { ["false", "true"] };
        let ban = if game.is_no_repeat() { ", but never the amount just taken" } else { "" };
        Ok(filled(
            template,
            &[
                ("ban", &ban),
                ("pieces", &rules.piece()[1]),
                ("end", &rules.ending_in_words()),
                ("no_repeat", &truth[usize::from(game.is_no_repeat())]),
                ("misere", &truth[usize::from(game.is_misere())]),
                ("max_k", &limits.k),
                ("max_q", &limits.q),
                ("max_n", &limits.n),
            ],
        ))
    }
}

/// The items, as many to a row as fit the width.
fn wrapped(items: &[String], separator: &str) -> impl Iterator<Item = String> {
    let mut rows = Vec::<String>::new();
    for item in items {
        match rows.last_mut() {
            Some(row) if row.len() + separator.len() + item.len() <= WIDTH => {
                row.extend([separator, item])
            }
            _ => rows.push(item.clone()),
        }
    }
    rows.into_iter()
}

fn indented(rows: impl Iterator<Item = String>) -> String {
    rows.map(|row| format!("\n    {row}")).chain(["\n".into()]).collect()
}
