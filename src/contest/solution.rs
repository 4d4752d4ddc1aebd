//! A whole program that solves the problem from a folded table.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::emit::filled;
use crate::lookup::Game;
use crate::pile::{Pile, Rules, Sequence, Solver};
use crate::report::text::words::answer_line;
use crate::search::{Budget, Refusal, invalid};

/// The most lines in the table. That is about a megabyte, which is more than any judge accepts.
const MAX_ROWS: u64 = 150_000;
const WIDTH: usize = 92;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
}

/// The source of a program for every k up to `max_k`, and piles below 2^63.
pub fn solution(
    game: Game,
    max_k: u64,
    language: Language,
    budget: Budget,
) -> Result<String, Refusal> {
    let (mut first, mut start, mut period, mut lines) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for k in 1..=max_k {
        let mut solver = Solver::new(Rules::named(game, k)?, budget);
        let folded = solver.period(Sequence::Moves)?;
        if lines.len() as u64 + folded.end() > MAX_ROWS {
            invalid!(
                OutOfRange,
                "the table for k up to {max_k} has over {MAX_ROWS} lines; the largest k that fits is {}",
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
    let template = match language {
        Language::C => include_str!("templates/c.in"),
        Language::Cpp => include_str!("templates/cpp.in"),
        Language::Python => include_str!("templates/python.in"),
        Language::Java => include_str!("templates/java.in"),
        Language::JavaScript => include_str!("templates/javascript.in"),
        Language::Rust => include_str!("templates/rust.in"),
    };
    let array = |items: &[String]| indented(wrapped(items, ", ").map(|row| row + ","));
    let lines = match language {
        // Java limits the size of an array literal, so there a row of the source is one string.
        Language::Java => indented(wrapped(&lines, ",").map(|row| format!("\"{row}\","))),
        _ => array(&Vec::from_iter(lines.iter().map(|line| format!("\"{line}\"")))),
    };
    let comment = if language == Language::Python { "#" } else { "//" };
    let header = include_str!("templates/header.in")
        .lines()
        .map(|line| format!("{comment} {line}").trim_end().to_string());
    let rules = Rules::named(game, 1)?;
    let ban = if game.is_no_repeat() { ", but never the amount just taken" } else { "" };
    Ok(filled(
        template,
        &[
            ("header", &Vec::from_iter(header).join("\n")),
            ("ban", &ban),
            ("pieces", &rules.piece()[1]),
            ("end", &rules.ending_in_words()),
            ("max_k", &max_k),
            ("first", &array(&first)),
            ("start", &array(&start)),
            ("period", &array(&period)),
            ("lines", &lines),
        ],
    ))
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
