//! A short Python program that proves a game's periods from its rules, for someone who does not trust us.

mod automaton;
mod condition;
mod rehearsal;
mod sets;
mod window;

use std::fmt::Display;

pub use automaton::automaton_certificate;
use sets::Sets;

use super::filled;
use crate::ask::Periods;
use crate::engine::{AnyGame, ExactPeriod, Sequence};
use crate::families::heaps::Code;
use crate::support::words::joined;
use crate::support::{Budget, Refusal, invalid};

/// The most moves that a certificate may have to try: some hours of Python.
const MAX_TRIED: f64 = 5e10;

type Known = (Sequence, ExactPeriod);

/// A Python program of about 50 lines that checks the periods of a one-pile game from its rules alone.
///
/// It exits with 0 only if each start and period in it is right, and is the least.
///
/// ```
/// let program = marbles_lab::emit::certificate("kayles", Default::default())?;
/// assert!(program.contains(r#""grundy": (71, 12)"#));
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
///
/// # Errors
/// If no period is proven within the budget, or if Python would need many hours.
pub fn certificate(game: &str, budget: Budget) -> Result<String, Refusal> {
    let game = &mut *crate::families::game(game, budget)?;
    let periods = Periods::of(game, &[])?;
    certificate_of(game, &periods)
}

/// The same for those of these periods that are known.
#[doc(hidden)]
pub fn certificate_of(game: &mut dyn AnyGame, periods: &Periods) -> Result<String, Refusal> {
    let about = &periods.game;
    let known = periods.found.iter().filter_map(|(it, found)| Some((*it, found.clone().ok()?)));
    let mut known = Vec::from_iter(known);
    if known.is_empty() {
        periods.status()?;
    }
    let code = game.code().cloned();
    let splits = code.as_ref().is_some_and(|code| code.takes(Code::TWO).next().is_some());
    if splits && known.iter().all(|it| it.0 != Sequence::Grundy) {
        known.push((Sequence::Grundy, game.period(Sequence::Grundy)?));
    }
    let mut sets = Sets::default();
    let proof = match code {
        Some(code) if splits => {
            let heaps = end(&known);
            admit(heaps * heaps * code.takes(Code::TWO).count() as f64, &about.name)?;
            filled(include_str!("splits.py.in"), &[("digits", &joined(&code.digits, ", "))])
        }
        Some(code) => window::of_code(&code, about, &known)?,
        None => window::of_takes(game, about, &known, &mut sets)?,
    };
    let written = |(name, it): &Known| format!("\"{name}\": ({}, {})", it.start, it.length);
    let fields: [(&str, &dyn Display); 6] = [
        ("imports", &sets.imports()),
        ("sets", &sets.definitions()),
        ("proof", &proof),
        ("periods", &joined(known.iter().map(written), ", ")),
        ("rules", &about.name),
        ("words", &about.in_words),
    ];
    Ok(filled(include_str!("frame.py.in"), &fields))
}

/// The pile by which each of these has been through its period once.
fn end(known: &[Known]) -> f64 {
    let end = |(_, it): &Known| it.start as f64 + it.length.to_u64().unwrap_or(u64::MAX) as f64;
    known.iter().map(end).fold(0.0, f64::max)
}

/// Refuses a program that would try about so many moves, if they are too many.
fn admit(tried: f64, game: &str) -> Result<(), Refusal> {
    if tried > MAX_TRIED {
        invalid!(
            OutOfRange,
            "a certificate for {game} would try {tried:.0e} moves or more, which is too many for Python"
        );
    }
    Ok(())
}
